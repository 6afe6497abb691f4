"""Views of Preference."""
