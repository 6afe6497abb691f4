"""Scopone for Python programs. `tallyhand.scopone` gives its public names."""
