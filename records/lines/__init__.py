"""A line as it is typed at the table: its words, every way to read them, and the choice among those."""
