"""Runs isaview and the vendors' tools in turn on the same inputs."""
