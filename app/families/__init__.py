"""All that is particular to one family of targets. Other folders reach it only through `codec/registry.py`."""
