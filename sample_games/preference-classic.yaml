# A whole game of 1971, with bombs, a misere and an invited dealer.
# The game is made up. Try: tallyhand score FILE --svg pulka.svg
title: The whole game of 1971
game: preference
players: [Anna, Boris, Vera, Gleb]
rules: classic
target: 16
stake: 0.01

# Eldest declares and the first defender whists. Each player owes a six, seven, eight, nine, ten and misere.
first-half:
  - {contract: 6H, tricks: 6, talon: 10C QH}
  - {contract: 10D, tricks: 7, talon: AD 10D}
  - {contract: 9C, tricks: 5, talon: QD 10H}
  - {contract: 10D, tricks: 7, talon: JH QH, talon-refused: true}
  - {contract: 7H, tricks: 5, talon: 10S 7H}
  - {contract: 6H, tricks: 7, talon: AH QC}
  - {contract: misere, tricks: 1}
  - {contract: misere, tricks: 0}
  - {contract: 8S, tricks: 6, talon: 8S 8C}
  - {contract: 7S, tricks: 7, talon: AS 9S}
  - {contract: 10C, tricks: 6, talon: 10H 9S}
  - {contract: 7H, tricks: 8, talon: QH KH}
  - {contract: 9S, tricks: 6, talon: 9S AD}
  - {contract: 8S, tricks: 5, talon: KH 7D}
  - {contract: 7C, tricks: 5, talon: QH 9D}
  - {contract: 6C, tricks: 4, talon: 8H QC}
  - {contract: misere, tricks: 1}
  - {contract: misere, tricks: 0}
  - {contract: 6D, tricks: 6, talon: QD 10S}
  - {contract: 9D, tricks: 6, talon: AC 8C}
  - {contract: 10D, tricks: 8, talon: QC JD}
  - {contract: 9S, tricks: 8, talon: JD QH, misdeals: 1}
  - {contract: 8S, tricks: 7, talon: 8S KH}
  - {contract: 8D, tricks: 7, talon: AH AS}

# Two laps of all-passes. Passing blind doubles the price and earns a bomb.
half-time:
  - {tricks: [6, 1, 2, 1]}
  - {tricks: [1, 2, 6, 1]}
  - {tricks: [0, 0, 2, 8]}
  - {tricks: [5, 1, 1, 3], blind-pass: Gleb}
  - {tricks: [0, 7, 1, 2]}
  - {tricks: [2, 0, 6, 2]}
  - {tricks: [4, 1, 2, 3]}
  - {tricks: [4, 2, 0, 4]}

deals:
  # Gleb deals twice more, because the deal stays after an all-pass.
  - {auction: blind pass pass pass, tricks: [2, 4, 4, 0]}
  - {auction: blind pass blind pass pass, tricks: [3, 2, 4, 1]}
  - {auction: 6S pass 6C here pass, contract: 7H, whisters: Vera, tricks: 7, talon: AH 9C, note: on her first bomb}
  - {declarer: Gleb, contract: 8S, whisters: Boris, tricks: 8, talon: KS QS}
  - {declarer: Vera, contract: misere, tricks: 0, invited: true, note: Boris deals and goes halves}
  - {auction: blind 6S pass pass, contract: 7S, tricks: [2, 2, 0, 6], talon: 7C 10D, note: both must whist}
  - {declarer: Boris, contract: 6D, whisters: Anna, tricks: 6, talon: JD 8H, last-lap: true}
  - {declarer: Vera, contract: 6S, tricks: [0, 3, 6, 1], talon: AS 7D}
  - {contract: all-pass, tricks: [5, 0, 2, 3]}
  - {declarer: Gleb, contract: 7D, whisters: none, talon: KD AD}
  - {declarer: Anna, contract: 6NT, whisters: Boris, tricks: 5, talon: 9S QC}
