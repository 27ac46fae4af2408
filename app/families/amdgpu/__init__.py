"""AMD GFX9: words of one or two dwords, on targets that are close relatives of each other."""
