"""Many games together: who is who, when they played, and how they stand."""
