"""What a family of targets needs beyond its descriptions."""
