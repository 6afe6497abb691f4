"""Running the simulations of each game for the commands."""
