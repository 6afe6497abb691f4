---
game: preference
format: 1
note: "Simulated with seed 7"
players: [simple-1, simple-2, simple-3, simple-4]
rules: classic
deals:
  - hands:
      simple-1: QS KS 10C 9D JD 7H 10H JH QH KH
      simple-2: 7S 8S JS 7C JC 7D 10D QD KD AD
      simple-3: 9S AS 8C 9C QC KC AC 8D 8H 9H
    talon: AH 10S
    auction: 6S 6C 6D 6D pass 6H 6H 6NT pass
    discard: 8H 9H
    contract: 7C
    whisters: [simple-1, simple-2]
    plays:
      - KS 7S AS
      - AC 10C 7C
      - KC 9D JC
      - AH 7H 8S
      - 8D JD 7D
      - 10H JS 8C
      - 9S QS 10D
      - JH QD 9C
      - 10S QH KD
      - QC KH AD
expect: {balance: [-2, -10, 18, -6]}
---
game: preference
format: 1
note: "Simulated with seed 7"
players: [simple-4, simple-1, simple-2, simple-3]
rules: classic
deals:
  - hands:
      simple-4: QS KS 10C 9D JD 7H 10H JH QH KH
      simple-1: 7S 8S JS 7C JC 7D 10D QD KD AD
      simple-2: 9S AS 8C 9C QC KC AC 8D 8H 9H
    talon: AH 10S
    auction: 6S 6C 6D 6D pass 6H 6H 6NT pass
    discard: 8H 9H
    contract: 7C
    whisters: [simple-4, simple-1]
    plays:
      - KS 7S AS
      - AC 10C 7C
      - KC 9D JC
      - AH 7H 8S
      - 8D JD 7D
      - 10H JS 8C
      - 9S QS 10D
      - JH QD 9C
      - 10S QH KD
      - QC KH AD
expect: {balance: [-2, -10, 18, -6]}
---
game: preference
format: 1
note: "Simulated with seed 7"
players: [simple-3, simple-4, simple-1, simple-2]
rules: classic
deals:
  - hands:
      simple-3: QS KS 10C 9D JD 7H 10H JH QH KH
      simple-4: 7S 8S JS 7C JC 7D 10D QD KD AD
      simple-1: 9S AS 8C 9C QC KC AC 8D 8H 9H
    talon: AH 10S
    auction: 6S 6C 6D 6D pass 6H 6H 6NT pass
    discard: 8H 9H
    contract: 7C
    whisters: [simple-3, simple-4]
    plays:
      - KS 7S AS
      - AC 10C 7C
      - KC 9D JC
      - AH 7H 8S
      - 8D JD 7D
      - 10H JS 8C
      - 9S QS 10D
      - JH QD 9C
      - 10S QH KD
      - QC KH AD
expect: {balance: [-2, -10, 18, -6]}
