# A short game of Sochi for four, played until the pools are full.
# The game is made up. Try: tallyhand compare FILE
title: A short evening
game: preference
players: [Anna, Boris, Vera, Gleb]
rules: sochi
target: 6
stake: 0.1
deals:
  - {declarer: Anna, contract: 6H, whisters: Boris, tricks: 5}
  - {declarer: Vera, contract: 7S, whisters: [Gleb, Boris], tricks: {Vera: 7, Gleb: 2, Boris: 1}}
  - {contract: all-pass, tricks: {Anna: 3, Vera: 0, Gleb: 7}}
  - {declarer: Gleb, contract: misere, tricks: 0}
  - {declarer: Boris, contract: 6D, half-whist: Anna}
  - {declarer: Boris, contract: 8C, whisters: Vera, tricks: 8}
  - {declarer: Anna, contract: 7NT, whisters: Gleb, tricks: 8}
