"""From bytes to nodes: finding files, cutting them into records, and parsing each."""
