"""The stylesheet and scripts."""
