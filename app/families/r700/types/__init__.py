"""Operand types of R700."""
