"""The hints of `play`."""
