"""The prompts of `keep` and `play`."""
