"""Preference: the auction, the play, what a deal writes on the sheet, and the course of a game."""
