# A sheet alone, copied from the paper to be settled.
# The figures are made up.
title: Just the sheet
game: preference
players: [Anna, Boris, Vera]
rules: leningrad
target: 20
stake: 0.05
sheet:
  pool: [24, 16, 20]
  hill: [36, 88, 60]
  whists:
    Anna: {Boris: 148, Vera: 96}
    Boris: {Anna: 124, Vera: 172}
    Vera: {Anna: 80, Boris: 108}
expect:
  balance: [373.33, -306.67, -66.67]
