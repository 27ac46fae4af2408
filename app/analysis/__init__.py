"""A whole function: blocks, loops, registers and waits. It knows only operands and effects."""
