"""The programs that make every tuned number. See docs/tuning.md."""
