"""The players of a simulation: `random`, `simple`, `expert`, and other programs."""
