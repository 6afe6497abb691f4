---
game: scopone
format: 1
note: "Simulated with seed 7: South and North greedy, East and West greedy"
players: [South, East, North, West]
rules: scopone
deals:
  - hands:
      South: KD JS 6H 5S 5D 4S 3H AS AH
      East: KC QC QD JH 7H 7D 4C 4D 3S
      North: KS QS JC 7C 5C 5H 2C 2S 2D
      West: KH QH JD 7S 6C 6D 3D 2H AD
    table: 6S 4H 3C AC
    plays:
      - AH x AC, 7D x 4H 3C, JC, 6D x 6S
      - JS x JC, 4C, QS, 2H
      - 4S x 4C, 3S, 2D x 2H, KH
      - KD x KH, JH, 2S, 3D x 3S
      - 3H, QD x QS, KS x JH 2S, QH
      - 5S, KC, 5H x 5S, 6C
      - 6H x 6C, QC x QH, 2C, JD
      - 5D x 3H 2C, 4D, 5C, AD
      - AS x AD, 7H, 7C x 7H, 7S
    expect: {points: [4, 1]}
---
game: scopone
format: 1
note: "Simulated with seed 7: South and North greedy, East and West greedy"
players: [South, East, North, West]
rules: scopone
deals:
  - hands:
      South: KD JS 6H 5S 5D 4S 3H AS AH
      East: KC QC QD JH 7H 7D 4C 4D 3S
      North: KS QS JC 7C 5C 5H 2C 2S 2D
      West: KH QH JD 7S 6C 6D 3D 2H AD
    table: 6S 4H 3C AC
    plays:
      - AH x AC, 7D x 4H 3C, JC, 6D x 6S
      - JS x JC, 4C, QS, 2H
      - 4S x 4C, 3S, 2D x 2H, KH
      - KD x KH, JH, 2S, 3D x 3S
      - 3H, QD x QS, KS x JH 2S, QH
      - 5S, KC, 5H x 5S, 6C
      - 6H x 6C, QC x QH, 2C, JD
      - 5D x 3H 2C, 4D, 5C, AD
      - AS x AD, 7H, 7C x 7H, 7S
    expect: {points: [4, 1]}
