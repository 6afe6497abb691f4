game: scopone
players: [Player, Bruno, Carla, Dario]
rules: scopone
x-play: {seat: 1, bots: [greedy, greedy, greedy], seed: 7}
deals:
  - hands:
      Player: KC QH QD 7S 6S 5H 3H 2D AS
      Bruno: 7D 5C 4D 3C 3S 2C 2S 2H AC
      Carla: KH JH JD 7C 6D 5D 4H AH AD
      Dario: KS QC QS JC 7H 5S 4C 4S 3D
    table: KD JS 6C 6H
    plays:
      - QD, 2H, 6D x 6H, QS x QD
      - 2D x 2H, 2S, JD x JS, KS x KD
      - QH, 2C x 2S, 4H, 4S x 4H
      - 5H, 5C x 5H, JH, JC x JH
      - 3H, 3S x 3H, KH, QC x QH
      - 7S, 7D x 7S, AH, 7H x 6C AH
      - 6S, 3C, 5D, 5S x 5D
      - AS, 4D x 3C AS, AD, 4C
      - KC x KH, AC x AD, 7C, 3D
  - hands:
      Player: QD 7H 6H 4C 3C 3S 3H AS AH
      Bruno: KS KH 7S 6C 6S 5D 4S 2S 2D
      Carla: KC QH JD 7C 6D 5C 5H 4H 4D
      Dario: KD QC QS JC JH 7D 5S 3D 2C
    table: JS 2H AC AD
    plays:
      - KH x JS AC AD, QH, JH, QD x QH
      - KS x JH 2H, KC, KD x KC, 7H
      - 7S x 7H, 4H, JC, 6H
      - 6S x 6H, 4D x 4H, 2C
