"""From pasted text to bytes, and the choice among its interpretations."""
