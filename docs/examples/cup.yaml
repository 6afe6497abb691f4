# A made-up round robin of seven pairs, as 'tallyhand pairings' wrote it, with the results filled in.
game: scopone
round: 1
bye: Alba
players: [Brio, Gala]
rules: {preset: scopone, target: 21}
result: 21-17
---
game: scopone
round: 1
players: [Cima, Faro]
rules: {preset: scopone, target: 21}
result: 20-22
---
game: scopone
round: 1
players: [Duna, Elmo]
rules: {preset: scopone, target: 21}
result: 12-23
---
game: scopone
round: 2
bye: Faro
players: [Gala, Alba]
rules: {preset: scopone, target: 21}
result: 21-14
---
game: scopone
round: 2
players: [Brio, Elmo]
rules: {preset: scopone, target: 21}
result: 23-17
---
game: scopone
round: 2
players: [Cima, Duna]
rules: {preset: scopone, target: 21}
result: 21-20
---
game: scopone
round: 3
bye: Duna
players: [Alba, Faro]
rules: {preset: scopone, target: 21}
result: 21-15
---
game: scopone
round: 3
players: [Gala, Elmo]
rules: {preset: scopone, target: 21}
result: 18-21
---
game: scopone
round: 3
players: [Brio, Cima]
rules: {preset: scopone, target: 21}
result: 9-21
---
game: scopone
round: 4
bye: Brio
players: [Elmo, Alba]
rules: {preset: scopone, target: 21}
result: 12-21
---
game: scopone
round: 4
players: [Faro, Duna]
rules: {preset: scopone, target: 21}
result: 21-13
---
game: scopone
round: 4
players: [Gala, Cima]
rules: {preset: scopone, target: 21}
result: 11-21
---
game: scopone
round: 5
bye: Gala
players: [Alba, Duna]
rules: {preset: scopone, target: 21}
result: 23-13
---
game: scopone
round: 5
players: [Elmo, Cima]
rules: {preset: scopone, target: 21}
result: 21-11
---
game: scopone
round: 5
players: [Faro, Brio]
rules: {preset: scopone, target: 21}
result: 18-22
---
game: scopone
round: 6
bye: Elmo
players: [Cima, Alba]
rules: {preset: scopone, target: 21}
result: 21-13
---
game: scopone
round: 6
players: [Duna, Brio]
rules: {preset: scopone, target: 21}
result: 23-20
---
game: scopone
round: 6
players: [Faro, Gala]
rules: {preset: scopone, target: 21}
result: 23-20
---
game: scopone
round: 7
bye: Cima
players: [Alba, Brio]
rules: {preset: scopone, target: 21}
result: 21-20
---
game: scopone
round: 7
players: [Duna, Gala]
rules: {preset: scopone, target: 21}
result: 17-21
---
game: scopone
round: 7
players: [Elmo, Faro]
rules: {preset: scopone, target: 21}
result: 18-23
