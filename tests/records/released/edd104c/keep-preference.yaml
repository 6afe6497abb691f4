game: preference
players: [Аня, Борис, Вера]
rules: sochi
target: 20
stake: 0.1
deals:
  - {declarer: Аня, contract: 6H, whisters: [Борис], tricks: 5}
  - {contract: all-pass, tricks: {Аня: 4, Борис: 3, Вера: 3}}
  - {joins: Глеб}
  - {declarer: Вера, contract: 7S, whisters: [Аня, Борис], tricks: {Аня: 2, Борис: 1}, note: "made up"}
  - {adjust: {hill: {Вера: 4}}}
  - {leaves: Борис}
