- id: tallyhand-check
  name: tallyhand check
  description: Check records of Scopone and Preference against the rules and their own figures.
  entry: tallyhand check --allow-empty
  language: python
  types: [yaml]
  exclude: (^|/)\.
