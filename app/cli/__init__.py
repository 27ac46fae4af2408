"""The commands. Each imports only what it runs."""
