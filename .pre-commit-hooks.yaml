- id: tallyhand-check
  name: tallyhand check
  description: Check records of Scopone and Preference against the rules and their own figures.
  entry: tallyhand check
  language: python
  types: [yaml]
  exclude: (^|/)\.
