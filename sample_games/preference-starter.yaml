# A record to start from: replace its made-up deals with your own.
game: preference
players: [Anna, Boris, Vera]   # three or four, clockwise; the last deals first
rules: sochi                   # or classic, leningrad, rostov
target: 20                     # the size of the pool
stake: 0.1                     # money per whist
deals:
  # With one whister, the declarer's tricks are enough.
  - {declarer: Anna, contract: 6H, whisters: Boris, tricks: 6}
  # With two, each counts their own. A list goes in the order of the players.
  - {declarer: Vera, contract: 7, whisters: [Anna, Boris], tricks: [3, 1, 6]}
  # If both pass, the contract is made without play.
  - {declarer: Boris, contract: 8NT, whisters: none}
  - {contract: all-pass, tricks: {Anna: 2, Boris: 5, Vera: 3}}
  - {declarer: Anna, contract: misere, tricks: 0}
  # For every card, see 'tallyhand new preference --sample played'.
