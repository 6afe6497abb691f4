"""Views of Scopone."""
