# A record to start from: replace its made-up deals with your own.
game: scopone
# In order of play. The first and third are partners; the last deals first.
players: [Anna, Bruno, Carla, Dario]
# 'tallyhand rules scopone' lists the house rules.
rules: {target: 11}
deals:
  # The cards that one side took; the other side has the rest.
  - piles:
      Anna: 7S 7H 6D 5C AD 2D 3D 4D KD KS QS QH JC JH 4S 4H 3C 2C 2S AH AS
    sweeps: {Anna: 1}

  # Or the points as counted at the table, Anna's side first.
  - counts:
      cards: [18, 22]
      diamonds: [5, 5]
      settebello: Bruno
      primiera: Anna      # or the totals, or each side's four cards, or "tie"
    sweeps: [0, 2]

  # Or only the points: '- points: [3, 2]'.
  # Or every card: 'tallyhand new scopone --sample played' shows how.
