game: preference
players: [Player, Boris, Vera]
rules: classic
x-play: {seat: 1, bots: [simple, simple], seed: 7}
first-half:
  - hands:
      Player: 10C AC 8D 9D JD QD AD 8H 10H QH
      Boris: 7S AS 7C 8C JC QC 7D 7H 9H KH
      Vera: 8S JS QS KS 9C KC 10D KD JH AH
    talon: 9S 10S
    discard: 9S 10S
    contract: 6S
    whisters: [Boris]
    plays:
      - AC 7C 9C
      - 10C JC KC
      - AH QH 7H
      - JH 10H 9H
      - 10D AD 7D
      - QD 7S KD
      - KH 8S 8H
      - JS JD AS
      - 8C QS 9D
      - KS 8D QC
  - hands:
      Boris: 7S 9S 10S AC 10D JD QD AD JH KH
      Vera: JS QS AS 7C 8C JC KC KD 10H AH
      Player: 8S KS 10C QC 7D 8D 9D 7H 9H QH
    talon: 9C 8H
    contract: 9D
    whisters: [Vera]
    talon-refused: true
    plays:
      - AD KD 7D
      - QD 10H 8D
      - JD 7C 9D
      - 7S JS 8S
      - QS KS 9S
      - 7H JH AH
      - AS 9H 10S
      - 8C 10C AC
      - KH JC QH
      - 10D KC QC
  - hands:
      Vera: JS AS JC QC KC 7D AD 7H QH KH
      Player: 10S KS 9C 10C AC 8D 9D 10D QD KD
      Boris: 7S 8S 9S QS 7C 8C JD 9H JH AH
    talon: 8H 10H
    discard: JS 7D
    contract: 8H
    whisters: [Player]
    plays:
      - KH KS AH
      - QS AS
