"""The pages of Scopone."""
