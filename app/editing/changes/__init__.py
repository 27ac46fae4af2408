"""What differs between two targets. The definitions say where to look, and a word that shows it proves each change."""
