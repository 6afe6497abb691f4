"""A person at a table of Scopone."""
