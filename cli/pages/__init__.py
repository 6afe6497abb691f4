"""What each command shows, in a shape that every output format can print."""
