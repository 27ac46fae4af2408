"""Coverage-guided fuzzing of the parsers. See docs/fuzzing.md."""
