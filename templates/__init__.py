"""Jinja pages and partials."""
