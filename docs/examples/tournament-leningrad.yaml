# Only an example of a club's rules, in the style of tournament Leningrad. It is no federation's code:
# tournaments differ, so check each line against your own.
#
#   tallyhand score friday.yaml --rules tournament-leningrad.yaml
preset: leningrad
all-pass-exit: [7, 8]
all-pass-reset: whisted-contract
dealer-whists: liable
whist-pass-half: true
talon-bonus: true
talon-bonus-for-three: true
concede: "off"
