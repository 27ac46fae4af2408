"""Descriptions of the targets."""
