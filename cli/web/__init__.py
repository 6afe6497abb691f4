"""The page of `serve`, which is a second front to the keeper."""
