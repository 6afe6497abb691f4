"""Search, bots and simulation for Scopone."""
