"""Scopone: the deck, the play of a deal, its points and the match."""
