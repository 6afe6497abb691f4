"""Reading, judging and writing records of Preference."""
