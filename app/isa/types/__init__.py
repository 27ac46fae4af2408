"""Operand types: each one prints and reads the value of a field."""
