"""The SQLite cache that browse pages and search read."""
