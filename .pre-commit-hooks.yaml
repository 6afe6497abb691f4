- id: tallyhand-check
  name: tallyhand check
  description: Check records of Scopone and Preference against the rules and their own figures.
  entry: tallyhand check --allow-empty
  language: python
  # The names are told by `exclude`, since users narrow `files` and pre-commit has no type for JSON Lines in gzip.
  exclude: (?i)(^|/)\.|^(?!.*\.(ya?ml|json|jsonl|ndjson)(\.gz)?$)
