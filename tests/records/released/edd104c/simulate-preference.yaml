---
game: preference
format: 1
note: "Simulated with seed 8"
players: [simple-1, simple-2, simple-3, simple-4]
rules: classic
deals:
  - hands:
      simple-1: 7S 9S AS JC QC 7D JD KD 10H AH
      simple-2: 8S 8C 9C 8D 10D AD 7H 8H 9H JH
      simple-3: 10S JS QS KS 7C 10C KC 9D QD QH
    talon: AC KH
    auction: pass pass pass
    contract: all-pass
    plays:
      - QC 9C KC
      - 10H JH QH
      - 7S 8S KS
      - 7C JC 8C
      - 9S AD QS
      - JS AS 8D
      - 7D 10D 9D
      - 9H QD AH
      - KD 7H 10S
      - JD 8H 10C
expect: {balance: [-25, 15, 5, 5]}
---
game: preference
format: 1
note: "Simulated with seed 8"
players: [simple-4, simple-1, simple-2, simple-3]
rules: classic
deals:
  - hands:
      simple-4: 7S 9S AS JC QC 7D JD KD 10H AH
      simple-1: 8S 8C 9C 8D 10D AD 7H 8H 9H JH
      simple-2: 10S JS QS KS 7C 10C KC 9D QD QH
    talon: AC KH
    auction: pass pass pass
    contract: all-pass
    plays:
      - QC 9C KC
      - 10H JH QH
      - 7S 8S KS
      - 7C JC 8C
      - 9S AD QS
      - JS AS 8D
      - 7D 10D 9D
      - 9H QD AH
      - KD 7H 10S
      - JD 8H 10C
expect: {balance: [-25, 15, 5, 5]}
