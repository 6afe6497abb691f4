"""What Python programs call. `tallyhand`, `tallyhand.preference` and `tallyhand.scopone` give its public names."""
