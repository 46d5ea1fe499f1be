# Does Tit For Tat win Axelrod's first tournament of 1980 when it is played again from the published
# descriptions of its 15 entrants? docs/reference/classics.md has the answer.
game: prisoners-dilemma
rounds: 200
repetitions: 1000 # Axelrod played five.
reveal: [rounds] # The entrants knew the length.
self_play: shown # Axelrod counted each entrant's match with its twin: `ranked` does that.
players:
  - tag: axelrod-first
