"""The programs that make every tuned number. See README.md."""
