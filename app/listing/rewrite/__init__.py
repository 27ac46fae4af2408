"""Puts the edited listing of a whole function back into its file."""
