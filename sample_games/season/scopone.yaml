# Four pairs meet in three rounds, with the same cards at both tables.
# The season is made up, and bots played its deals. Try: tallyhand standings FILE --by board
date: 2026-10-04
title: Round 1, table 1
game: scopone
players: [Anna, Bruno, Carla, Dario]
rules: {length: 4}
deals:
  - board: 1
    counts: {cards: [18, 22], diamonds: [3, 7], settebello: Bruno, primiera: [70, 84]}
    sweeps: [0, 1]
  - board: 2
    counts: {cards: [28, 12], diamonds: [7, 3], settebello: Bruno, primiera: [78, 68]}
  - board: 3
    counts: {cards: [14, 26], diamonds: [4, 6], settebello: Bruno, primiera: [70, 81]}
    sweeps: [0, 1]
  - board: 4
    counts: {cards: [13, 27], diamonds: [3, 7], settebello: Bruno, primiera: [61, 79]}
---
date: 2026-10-04
title: Round 1, table 2
game: scopone
players: [Elena, Fabio, Gina, Ivo]
rules: {length: 4}
deals:
  - board: 1
    counts: {cards: [21, 19], diamonds: [4, 6], settebello: Fabio, primiera: [68, 84]}
    sweeps: [1, 0]
  - board: 2
    counts: {cards: [21, 19], diamonds: [5, 5], settebello: Fabio, primiera: [76, 70]}
  - board: 3
    counts: {cards: [14, 26], diamonds: [3, 7], settebello: Fabio, primiera: [78, 74]}
    sweeps: [1, 0]
  - board: 4
    counts: {cards: [17, 23], diamonds: [5, 5], settebello: Fabio, primiera: [76, 76]}
    sweeps: [0, 1]
---
date: 2026-11-08
title: Round 2, table 1
game: scopone
players: [Elena, Anna, Gina, Carla]
rules: {length: 4}
deals:
  - board: 5
    counts: {cards: [14, 26], diamonds: [4, 6], settebello: Anna, primiera: [73, 78]}
  - board: 6
    counts: {cards: [27, 13], diamonds: [7, 3], settebello: Anna, primiera: [78, 74]}
    sweeps: [5, 0]
  - board: 7
    counts: {cards: [13, 27], diamonds: [5, 5], settebello: Anna, primiera: [71, 81]}
    sweeps: [0, 2]
  - board: 8
    counts: {cards: [24, 16], diamonds: [6, 4], settebello: Elena, primiera: [84, 68]}
---
date: 2026-11-08
title: Round 2, table 2
game: scopone
players: [Fabio, Bruno, Ivo, Dario]
rules: {length: 4}
deals:
  - board: 5
    counts: {cards: [19, 21], diamonds: [6, 4], settebello: Bruno, primiera: [76, 78]}
    sweeps: [1, 1]
  - board: 6
    counts: {cards: [23, 17], diamonds: [5, 5], settebello: Bruno, primiera: [76, 78]}
    sweeps: [0, 1]
  - board: 7
    counts: {cards: [33, 7], diamonds: [9, 1], settebello: Fabio, primiera: [81, 47]}
  - board: 8
    counts: {cards: [16, 24], diamonds: [5, 5], settebello: Fabio, primiera: [77, 69]}
    sweeps: [0, 3]
---
date: 2026-12-06
title: Round 3, table 1
game: scopone
players: [Anna, Fabio, Carla, Ivo]
rules: {length: 4}
deals:
  - board: 9
    counts: {cards: [16, 24], diamonds: [6, 4], settebello: Anna, primiera: [74, 78]}
    sweeps: [0, 3]
  - board: 10
    counts: {cards: [25, 15], diamonds: [7, 3], settebello: Anna, primiera: [76, 70]}
    sweeps: [2, 0]
  - board: 11
    counts: {cards: [22, 18], diamonds: [7, 3], settebello: Fabio, primiera: [68, 84]}
  - board: 12
    counts: {cards: [24, 16], diamonds: [6, 4], settebello: Fabio, primiera: [73, 78]}
    sweeps: [1, 1]
---
date: 2026-12-06
title: Round 3, table 2
game: scopone
players: [Bruno, Elena, Dario, Gina]
rules: {length: 4}
deals:
  - board: 9
    counts: {cards: [19, 21], diamonds: [5, 5], settebello: Bruno, primiera: [76, 76]}
    sweeps: [1, 0]
  - board: 10
    counts: {cards: [8, 32], diamonds: [3, 7], settebello: Bruno, primiera: [60, 76]}
  - board: 11
    counts: {cards: [18, 22], diamonds: [5, 5], settebello: Elena, primiera: [51, 84]}
    sweeps: [1, 0]
  - board: 12
    counts: {cards: [14, 26], diamonds: [3, 7], settebello: Elena, primiera: [73, 81]}
    sweeps: [0, 2]
