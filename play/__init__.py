"""Finding good moves: solvers, bots and simulation."""
