# When one move in a hundred goes wrong, which of the simple strategies takes over a population,
# and which reigns in the long run as mutants come and go? Run it with `tourney evolve`.
noise: 0.01
players: [cooperator, defector, tit-for-tat, gtft, win-stay-lose-shift, grudger]
evolve:
  selection: 0.1
  population: {cooperator: 10, defector: 10, tit-for-tat: 10, gtft: 10, win-stay-lose-shift: 10, grudger: 10}
