# Which learner earns most over all the ordinal 2x2 games, in short, middling and long matches? This
# follows Crandall and others (2018), with the twelve of their algorithms that tourney has, and four
# more.
suite: ordinal
reveal: [opponent-payoffs]
self_play: ranked
repetitions: 2
players:
  - {tag: rivals}
  - cjal
  - fictitious-play
  - wolf-phc
  - q-learner
  - planner
  - aspiration
  - exp3
  - littman-stone-bully
sweep:
  rounds: [100, 1000, 50_000]
