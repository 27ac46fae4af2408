"""Runs words that isaview encoded on a Hopper GPU. See docs/hardware.md."""
