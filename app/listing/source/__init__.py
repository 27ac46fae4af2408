"""Assembles a disassembler's listing, with the addresses and words beside its text."""
