"""Editing, repairing, completing, comparing and explaining one word."""
