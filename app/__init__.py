"""A viewer and encoding explorer for GPU machine code."""
