"""The parts of `advise`, and the hints of `play`."""
