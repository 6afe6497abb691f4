"""The pages of `standings`."""
