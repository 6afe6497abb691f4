"""Advice on one decision of Preference, from a view alone."""
