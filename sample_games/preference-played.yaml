# Three deals card by card: a six, an all-pass and a misere.
# The game is made up. Try: tallyhand replay FILE --deal 1 --review
title: Card by card
game: preference
players: [Anna, Boris, Vera]
rules: sochi
deals:
  - hands:
      Anna: JC QC KC AC 7D 9D 10D KD QH KH
      Boris: 7S 8S JS QS 7C JD QD AD 10H JH
      Vera: 9S KS AS 8C 9C 10C 8D 7H 8H AH
    talon: 9H 10S
    auction: 6S pass pass
    discard: 10S 9H
    contract: 6C
    whisters: [Vera]
    open: true
    plays:
      - AC 7C 8C
      - KC 10H 9C
      - QC JH 10C
      - 7D JD 8D
      - JS 9S JC
      - 9D QD 7H
      - 7S KS 10D
      - AH QH 8S
      - AS KD QS
      - 8H KH AD

  - hands:
      Boris: 7S 7C QC KC 8D 10D KD 8H JH QH
      Vera: 8S JS QS KS 8C 10C AC 7D JD KH
      Anna: 9S 10S AS 9D QD AD 7H 9H 10H AH
    talon: JC 9C
    auction: pass pass pass
    contract: all-pass
    plays:
      - 7C 8C AS
      - QC 10C QD
      - KC AC AD
      - 7D 9D 8D
      - 7H 8H KH
      - JD 9S 10D
      - 8S 10S 7S
      - 10H JH JS
      - QH QS 9H
      - KD KS AH

  - hands:
      Vera: 10S 10C KC AC 8D 9D KD AD 10H AH
      Anna: KS AS QC 7D 10D JD 8H 9H JH KH
      Boris: 7S 8S 9S JS 7C 8C 9C JC 7H QH
    talon: QD QS
    auction: 6S pass misere pass
    discard: QD QH
    contract: misere
    plays:
      - 8D 7D 7H
      - 10H 8H 7C
      - 10C QC JC
      - 10D 8C AD
      - 10S KS QS
      - JD 9C KD
      - KC AS 7S
      - AC KH 8S
      - 9D JH 9S
      - AH 9H JS
