"""NVIDIA SASS: 16-byte words that carry their own scheduling."""
