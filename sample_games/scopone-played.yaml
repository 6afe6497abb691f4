# One deal, card by card, in which one side makes three sweeps.
# The deal is made up. Try: tallyhand replay FILE --hands --review
title: Card by card
game: scopone
players: [Anna, Bruno, Carla, Dario]
deals:
  - hands:
      Anna: KC QH QD 7S 6S 5H 3H 2D AS
      Bruno: 7D 5C 4D 3C 3S 2C 2S 2H AC
      Carla: KH JH JD 7C 6D 5D 4H AH AD
      Dario: KS QC QS JC 7H 5S 4C 4S 3D
    table: KD JS 6C 6H
    plays:
      - 6S x 6H, 2H, 6D x 6C, JC x JS
      - 3H, 2S x 2H, 4H, 3D x 3H
      - QH, 4D x 4H, JH, KS x KD
      - QD x QH, 3S, JD x JH, QS
      - KC, 3C x 3S, AH, QC x QS
      - AS x AH, 2C, KH x KC, 4S
      - 2D x 2C, 5C, 5D x 5C, 4C x 4S
      - 5H, AC, AD x AC, 5S x 5H
      - 7S, 7D x 7S, 7C, 7H x 7C
    expect: {points: [1, 6]}
