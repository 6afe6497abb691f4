"""Text to typed records and back, with a position for every problem."""
