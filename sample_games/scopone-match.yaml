# A whole match to 11, kept as piles and as counts.
# The match is made up.
title: Sunday in the kitchen
game: scopone
players: [Anna, Bruno, Carla, Dario]
deals:
  - piles:
      Anna: 7S 7H 6D 5C AD 2D 3D 4D KD KS QS QH JC JH 4S 4H 3C 2C 2S AH AS
    sweeps: {Anna: 1}
    note: two sevens each, and the sixes decide the primiera

  - counts:
      cards: [20, 20]
      diamonds: [4, 6]
      settebello: Carla
      primiera: [7D 7C 6H AS, 7H 7S 6D 6C]
    sweeps: [2, 1]

  - counts: {cards: [17, 23], diamonds: [5, 5], settebello: Dario, primiera: [72, 81]}
    sweeps: [1, 1]

  - counts: {cards: [24, 16], diamonds: [7, 3], settebello: Anna, primiera: Carla}
    sweeps: [0, 1]
expect: {points: [11, 10]}
