"""Made-up records worth reading."""
