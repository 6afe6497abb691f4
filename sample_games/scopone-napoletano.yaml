# Italian house rules: ten cards each, napola and rebello.
# The deal is made up.
title: Con la napola
game: scopone
notation: italian  # the suits are denari, coppe, spade, bastoni; the courts fante, cavallo, re
players: [Nunzia, Ciro, Titina, Peppino]
rules: {layout: 10+0, target: 21, napola: true, rebello: true, primiera: four-suits}
deals:
  - piles:
      Nunzia: AD 2D 3D 4D RD 7C 7S 6B 5B 3C 3S FC FB CS CB RS 2B 5S
    sweeps: [0, 2]
    expect: {points: [5, 5]}
