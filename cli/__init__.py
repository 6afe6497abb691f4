"""The commands, and the views that they print."""
