"""The pages of Preference."""
