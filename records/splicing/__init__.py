"""Changing a record within its own text, so that all else stays as it was typed."""
