"""How a page reaches the user: as a table, Markdown, JSON or CSV, on a terminal or in a file."""
