"""Reading, judging and writing records of Scopone."""
