"""What the commands that add up many games share, and the parts of `standings`."""
