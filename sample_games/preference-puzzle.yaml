# A deal with no discard on record: was there more in it?
# The deal is made up. Try: tallyhand solve FILE --table
title: Could it have been an eight?
game: preference
players: [Anna, Boris, Vera]
rules: sochi
deals:
  - hands:
      Anna: QS KS AS 10C JC QC AC 9D 10H KH
      Boris: 7S 8S 9S 10S 9C 10D JD KD 9H AH
      Vera: 7C 8C KC 7D 8D QD 7H 8H JH QH
    talon: JS AD
    auction: 6S pass pass
    contract: 7S
    whisters: Boris, Vera
    tricks: [7, 2, 1]
