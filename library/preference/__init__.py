"""Preference for Python programs. `tallyhand.preference` gives its public names."""
