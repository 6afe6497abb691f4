"""Which rules are in force: a record's own, and those given from outside it."""
