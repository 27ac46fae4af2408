"""Assembly text of many lines: statements, symbols and layout."""
