"""Derives and checks the GFX9 descriptions, with LLVM as the reference."""
