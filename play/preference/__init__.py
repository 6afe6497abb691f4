"""The open-card solver, bots and simulation for Preference."""
