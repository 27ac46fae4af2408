"""Derives and checks AMD targets' encoding data, with LLVM as the reference."""
