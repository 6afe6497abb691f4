"""The parts of `play`: a person at a table of bots."""
