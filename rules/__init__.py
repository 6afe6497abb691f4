"""The games themselves: pure and typed, with no YAML, no click and no printing."""
