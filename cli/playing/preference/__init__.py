"""A person at a table of Preference."""
