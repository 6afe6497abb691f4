game: scopone
players: [Noi, Loro]
rules: scopone
deals:
  - {points: [3, 2]}
  - {counts: {cards: {Noi: 22}, diamonds: {Noi: 6}, settebello: Noi, primiera: Loro}, sweeps: [1, 0]}
  - {adjust: {points: {Loro: -1}}}
