# Made-up records that use every key of format 1. Later versions must open them as they stand, so never edit them.
game: scopone
format: 1
title: Every key of Scopone
date: 2026-01-02
place: Naples
source: made up
note: never edit
x-own: {any: [thing]}
players: [Anna, Bruno, Carla, Dario]
notation: standard
rules: {layout: 9+4, sums: any, last-card-sweep: false, primiera: any-suits, napola: true, rebello: true}
target: 21
deals:
  - dealer: Dario
    table: 6S 4H 3C AC
    hands:
      Anna: KD JS 6H 5S 5D 4S 3H AS AH
      Bruno: KC QC QD JH 7H 7D 4C 4D 3S
      Carla: KS QS JC 7C 5C 5H 2C 2S 2D
      Dario: KH QH JD 7S 6C 6D 3D 2H AD
    plays:
      - AH x AC, 7D x 4H 3C, JC, 6D x 6S, JS x JC, 4C, QS, 2H, 4S x 4C, 3S, 2D x 2H, KH
      - KD x KH, JH, 2S, 3D x 3S, 3H, QD x QS, KS x JH 2S, QH, 5S, KC, 5H x 5S, 6C
      - 6H x 6C, QC x QH, 2C, JD, 5D x 3H 2C, 4D, 5C, AD, AS x AD, 7H, 7C x 7H, 7S
    expect: {points: [5, 1]}
  - {piles: {Anna: 7S 7H 6D 5C AD 2D 3D 4D KD}, sweeps: {Anna: 1}}
  - counts: {cards: [22, 18], diamonds: [5, 5], settebello: Bruno, primiera: tie, napola: {Anna: 3}, rebello: Bruno}
expect: {points: [16, 6]}
---
game: preference
players: [Anna, Boris, Vera, Gleb]
rules: {preset: classic, convention: predator}
stake: 0.1
sheet: {pool: [1, 0, 0, 0], hill: [9, 9, 9, 9], whists: {Anna: {Boris: 4}}, bombs: {Vera: [1]}}
first-half:
  - {contract: 6H, tricks: 6, talon-tricks: 1, misdeals: 1, table-talk: [Boris], penalties: {Vera: 2}}
half-time:
  - {tricks: [1, 3, 3, 3], blind-pass: Boris}
deals:
  - {auction: blind 6S pass pass, contract: 7H, whisters: Anna, tricks: 7, blind: true, open: true, all-to-pool: true}
  - {declarer: Anna, contract: 9H, whisters: none, no-talon: true, invited: true}
  - {declarer: Anna, contract: 8H, whisters: none, talon: AS AD, talon-refused: true}
  - {declarer: Boris, contract: 6H, conceded: true}
  - {declarer: Vera, contract: 6H, no-discard: true}
  - {declarer: Boris, contract: 6H, revoke: Anna, last-lap: true}
expect:
  pool: [7, 0, 18, 0]
  hill: [20, 28, 21, 22]
  whists: {Anna: {Boris: 4}}
  bombs: [[], [1], [], []]
---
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
    whisters: Vera
    plays: [AC 7C 8C, KC 10H 9C, QC JH 10C, 7D JD 8D]
    tricks: 5
  - {declarer: Anna, contract: 6H, half-whist: Vera}
expect: {balance: [-18, 2, 16]}
