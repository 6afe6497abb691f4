# A club's autumn: eight Fridays of Sochi, one of them known only by its result.
# The season is made up, and bots played its deals. Try: tallyhand standings FILE
date: 2026-09-04
game: preference
players: [Anna, Boris, Vera, Gleb]
rules: sochi
target: 10
stake: 0.1
deals:
  - {declarer: Boris, contract: 7D, whisters: both, tricks: {Boris: 7, Vera: 2, Anna: 1}, talon-tricks: 0}
  - {declarer: Boris, contract: 10D, whisters: both, tricks: {Boris: 10, Vera: 0, Gleb: 0}, talon-tricks: 1}
  - {declarer: Vera, contract: 6C, whisters: Anna, tricks: 5, talon-tricks: 0}
  - {declarer: Gleb, contract: 6D, half-whist: Boris, talon-tricks: 0}
  - {contract: all-pass, tricks: {Anna: 1, Boris: 3, Vera: 6}}
  - {contract: all-pass, tricks: {Anna: 2, Boris: 3, Vera: 0, Gleb: 5}}
  - {declarer: Gleb, contract: 6D, whisters: Anna, tricks: 8, talon-tricks: 0}
  - {declarer: Gleb, contract: 6D, whisters: both, tricks: {Gleb: 5, Anna: 1, Boris: 4}, talon-tricks: 0}
  - {declarer: Boris, contract: 6D, whisters: Vera, tricks: 7, talon-tricks: 0}
  - {contract: all-pass, tricks: {Anna: 1, Boris: 7, Vera: 0, Gleb: 2}}
  - {declarer: Anna, contract: 6D, half-whist: Gleb, talon-tricks: 0}
  - {declarer: Anna, contract: 6C, whisters: both, tricks: {Anna: 6, Boris: 2, Gleb: 2}, talon-tricks: 0}
  - {declarer: Vera, contract: 8D, whisters: both, tricks: {Vera: 9, Anna: 1, Boris: 0}, talon-tricks: 1}
  - {declarer: Vera, contract: 7C, whisters: Gleb, tricks: 7, talon-tricks: 0}
  - {declarer: Anna, contract: 6D, whisters: Vera, tricks: 8, talon-tricks: 0}
  - {declarer: Boris, contract: 6S, half-whist: Anna, talon-tricks: 0}
---
date: 2026-09-18
game: preference
players: [Anna, Vera, Dina]
rules: sochi
target: 10
stake: 0.1
deals:
  - {contract: all-pass, tricks: {Anna: 2, Vera: 1, Dina: 7}}
  - {declarer: Anna, contract: 6S, whisters: Vera, tricks: 8}
  - {declarer: Anna, contract: 9S, whisters: Dina, tricks: 9}
  - {contract: all-pass, tricks: {Anna: 2, Vera: 1, Dina: 7}}
  - {contract: all-pass, tricks: {Anna: 4, Vera: 4, Dina: 2}}
  - {declarer: Vera, contract: 6C, half-whist: Anna}
  - {contract: all-pass, tricks: {Anna: 6, Vera: 2, Dina: 2}}
  - {declarer: Vera, contract: 6C, whisters: Dina, tricks: 7}
  - {contract: all-pass, tricks: {Anna: 1, Vera: 2, Dina: 7}}
  - {declarer: Vera, contract: 7D, whisters: both, tricks: {Vera: 7, Dina: 2, Anna: 1}}
  - {declarer: Anna, contract: 6C, whisters: Dina, tricks: 7}
  - {contract: all-pass, tricks: {Anna: 4, Vera: 1, Dina: 5}}
  - {contract: all-pass, tricks: {Anna: 3, Vera: 2, Dina: 5}}
  - {declarer: Vera, contract: 6C, whisters: Dina, tricks: 7}
  - {declarer: Vera, contract: 8S, whisters: both, tricks: {Vera: 8, Dina: 1, Anna: 1}}
  - {declarer: Dina, contract: 6NT, half-whist: Vera}
---
date: 2026-10-02
game: preference
players: [Boris, Gleb, Dina, Anna]
rules: sochi
target: 10
stake: 0.1
deals:
  - {declarer: Gleb, contract: 6C, whisters: Boris, tricks: 7, talon-tricks: 1}
  - {contract: all-pass, tricks: {Boris: 2, Gleb: 5, Dina: 2, Anna: 1}}
  - {contract: all-pass, tricks: {Boris: 4, Dina: 4, Anna: 2}}
  - {declarer: Anna, contract: 6C, whisters: Gleb, tricks: 8, talon-tricks: 0}
  - {declarer: Dina, contract: 6C, half-whist: Gleb, talon-tricks: 1}
  - {declarer: Dina, contract: 6D, whisters: Gleb, tricks: 7, talon-tricks: 0}
  - {declarer: Boris, contract: 6S, whisters: both, tricks: {Boris: 6, Dina: 2, Anna: 2}, talon-tricks: 0}
  - {contract: all-pass, tricks: {Boris: 2, Gleb: 0, Dina: 1, Anna: 7}}
  - {contract: all-pass, tricks: {Boris: 0, Gleb: 3, Dina: 6, Anna: 1}}
  - {declarer: Anna, contract: 8D, whisters: both, tricks: {Anna: 10, Gleb: 0, Dina: 0}, talon-tricks: 0}
  - {declarer: Dina, contract: misere, tricks: 0, talon-tricks: 1}
  - {contract: all-pass, tricks: {Boris: 6, Gleb: 1, Dina: 1, Anna: 2}}
  - {declarer: Boris, contract: 9D, whisters: both, tricks: {Boris: 9, Gleb: 0, Dina: 1}, talon-tricks: 0}
  - {contract: all-pass, tricks: {Boris: 2, Gleb: 4, Dina: 2, Anna: 2}}
  - {declarer: Anna, contract: 6D, whisters: both, tricks: {Anna: 7, Boris: 2, Dina: 1}, talon-tricks: 0}
  - {declarer: Anna, contract: 6D, whisters: Boris, tricks: 6, talon-tricks: 1}
---
date: 2026-10-16
game: preference
players: [Vera, Boris, Gleb]
rules: sochi
target: 10
stake: 0.1
deals:
  - {contract: all-pass, tricks: {Vera: 5, Boris: 3, Gleb: 2}}
  - {declarer: Boris, contract: 7S, whisters: Gleb, tricks: 8}
  - {contract: all-pass, tricks: {Vera: 3, Boris: 3, Gleb: 4}}
  - {contract: all-pass, tricks: {Vera: 0, Boris: 8, Gleb: 2}}
  - {declarer: Boris, contract: 6D, whisters: Gleb, tricks: 8}
  - {declarer: Vera, contract: 6C, whisters: Gleb, tricks: 7}
  - {contract: all-pass, tricks: {Vera: 7, Boris: 2, Gleb: 1}}
  - {declarer: Boris, contract: misere, tricks: 0}
  - {contract: all-pass, tricks: {Vera: 2, Boris: 3, Gleb: 5}}
  - {declarer: Boris, contract: 7C, whisters: Vera, tricks: 6}
  - {declarer: Boris, contract: 6S, whisters: Gleb, tricks: 6}
  - {contract: all-pass, tricks: {Vera: 3, Boris: 2, Gleb: 5}}
  - {declarer: Gleb, contract: 6C, whisters: Boris, tricks: 7}
  - {declarer: Vera, contract: 7S, whisters: both, tricks: {Vera: 8, Boris: 1, Gleb: 1}}
  - {declarer: Gleb, contract: 9S, whisters: both, tricks: {Gleb: 9, Vera: 0, Boris: 1}}
---
date: 2026-11-06
game: preference
players: [Dina, Anna, Boris, Vera]
rules: sochi
target: 10
stake: 0.1
deals:
  - {declarer: Boris, contract: 7C, whisters: both, tricks: {Boris: 8, Dina: 2, Anna: 0}, talon-tricks: 1}
  - {declarer: Anna, contract: 8S, whisters: both, tricks: {Anna: 10, Boris: 0, Vera: 0}, talon-tricks: 3}
  - {declarer: Dina, contract: 6H, whisters: Vera, tricks: 6, talon-tricks: 0}
  - {contract: all-pass, tricks: {Dina: 1, Anna: 6, Boris: 2, Vera: 1}}
  - {declarer: Dina, contract: 6C, whisters: both, tricks: {Dina: 6, Anna: 1, Boris: 3}, talon-tricks: 1}
  - {declarer: Vera, contract: 8D, whisters: Boris, tricks: 8, talon-tricks: 0}
  - {declarer: Dina, contract: 8S, whisters: both, tricks: {Dina: 9, Boris: 0, Vera: 1}, talon-tricks: 1}
  - {contract: all-pass, tricks: {Dina: 7, Anna: 2, Vera: 1}}
  - {declarer: Dina, contract: 6H, whisters: Boris, tricks: 8, talon-tricks: 0}
  - {contract: all-pass, tricks: {Anna: 3, Boris: 4, Vera: 3}}
  - {declarer: Vera, contract: 6S, half-whist: Boris, talon-tricks: 0}
  - {contract: all-pass, tricks: {Dina: 6, Anna: 1, Boris: 1, Vera: 2}}
  - {declarer: Anna, contract: 8H, whisters: Dina, tricks: 10, talon-tricks: 1}
  - {contract: all-pass, tricks: {Anna: 2, Boris: 3, Vera: 5}}
  - {contract: all-pass, tricks: {Dina: 2, Anna: 1, Boris: 2, Vera: 5}}
  - {declarer: Vera, contract: 6H, whisters: both, tricks: {Vera: 7, Dina: 1, Anna: 2}, talon-tricks: 0}
  - {declarer: Boris, contract: 6S, whisters: Dina, tricks: 7, talon-tricks: 0}
---
date: 2026-11-20
title: The sheet was lost
game: preference
rules: sochi
stake: 0.1
balance: {Anna: 46, Dina: 18, Boris: -64}
---
date: 2026-12-04
game: preference
players: [Gleb, Vera, Anna]
rules: sochi
target: 10
stake: 0.1
deals:
  - {declarer: Gleb, contract: 6H, whisters: both, tricks: {Gleb: 8, Vera: 1, Anna: 1}}
  - {contract: all-pass, tricks: {Gleb: 3, Vera: 1, Anna: 6}}
  - {declarer: Gleb, contract: 7H, whisters: both, tricks: {Gleb: 8, Vera: 0, Anna: 2}}
  - {declarer: Gleb, contract: 6D, whisters: both, tricks: {Gleb: 7, Vera: 1, Anna: 2}}
  - {declarer: Gleb, contract: 8S, whisters: both, tricks: {Gleb: 9, Vera: 0, Anna: 1}}
  - {declarer: Vera, contract: 7H, whisters: both, tricks: {Vera: 8, Anna: 1, Gleb: 1}}
  - {contract: all-pass, tricks: {Gleb: 4, Vera: 4, Anna: 2}}
  - {declarer: Gleb, contract: 6D, whisters: both, tricks: {Gleb: 8, Vera: 1, Anna: 1}}
  - {declarer: Gleb, contract: 6D, whisters: Vera, tricks: 5}
  - {declarer: Vera, contract: 6C, whisters: Gleb, tricks: 7}
  - {declarer: Anna, contract: 6S, half-whist: Vera}
  - {contract: all-pass, tricks: {Gleb: 5, Vera: 0, Anna: 5}}
  - {declarer: Anna, contract: 8S, whisters: both, tricks: {Anna: 9, Gleb: 0, Vera: 1}}
---
date: 2026-12-18
game: preference
players: [Boris, Dina, Gleb, Vera]
rules: sochi
target: 10
stake: 0.1
deals:
  - {contract: all-pass, tricks: {Boris: 6, Dina: 1, Gleb: 2, Vera: 1}}
  - {declarer: Dina, contract: 8C, whisters: both, tricks: {Dina: 8, Gleb: 1, Vera: 1}, talon-tricks: 0}
  - {declarer: Vera, contract: 9S, whisters: Gleb, tricks: 9, talon-tricks: 0}
  - {declarer: Dina, contract: 6H, half-whist: Boris, talon-tricks: 0}
  - {contract: all-pass, tricks: {Boris: 2, Dina: 5, Gleb: 3}}
  - {contract: all-pass, tricks: {Boris: 1, Dina: 5, Gleb: 2, Vera: 2}}
  - {declarer: Gleb, contract: 7C, whisters: Vera, tricks: 6, talon-tricks: 1}
  - {declarer: Vera, contract: 6H, whisters: both, tricks: {Vera: 5, Boris: 2, Dina: 3}, talon-tricks: 0}
  - {declarer: Boris, contract: 6D, whisters: Gleb, tricks: 7, talon-tricks: 1}
  - {contract: all-pass, tricks: {Boris: 1, Dina: 1, Gleb: 3, Vera: 5}}
  - {declarer: Boris, contract: 8H, whisters: both, tricks: {Boris: 9, Gleb: 0, Vera: 1}, talon-tricks: 0}
  - {contract: all-pass, tricks: {Boris: 2, Dina: 3, Gleb: 2, Vera: 3}}
  - {declarer: Gleb, contract: 6S, whisters: Boris, tricks: 8, talon-tricks: 1}
  - {contract: all-pass, tricks: {Boris: 2, Dina: 7, Gleb: 0, Vera: 1}}
  - {contract: all-pass, tricks: {Boris: 6, Gleb: 0, Vera: 4}}
  - {declarer: Vera, contract: 7H, whisters: both, tricks: {Vera: 7, Boris: 2, Dina: 1}, talon-tricks: 0}
  - {declarer: Dina, contract: 7C, whisters: both, tricks: {Dina: 7, Gleb: 3, Boris: 0}, talon-tricks: 0}
  - {declarer: Dina, contract: 6H, half-whist: Vera, talon-tricks: 0}
  - {declarer: Vera, contract: 8H, whisters: both, tricks: {Vera: 9, Boris: 0, Gleb: 1}, talon-tricks: 1}
