"""Advice on one decision of Preference, from a view alone. docs/advice.md explains the method."""
