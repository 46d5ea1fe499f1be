# Can a general learner beat the 43 RoShamBo bots by more than the best of them, Greenberg, does?
# This is the benchmark of Lanctot and others (2023), whose score is 1,000 times `aggregate`. It
# needs `pip install open_spiel`.
game: rock-paper-scissors
rounds: 1000
repetitions: 100
rank_by: aggregate
players:
  - forecaster
  - {strategy: openspiel:greenberg, name: greenberg}
  - openspiel:all
pairings:
  rows: [forecaster, greenberg]
  # They are listed, since `openspiel:all` would here stand for the row `greenberg` too.
  columns: [
    # The bots that the forecaster was designed on.
    openspiel:actr_lag2_decay, openspiel:adddriftbot2, openspiel:antiflatbot,
    openspiel:antirotnbot, openspiel:boom, openspiel:copybot, openspiel:driftbot,
    openspiel:flatbot3, openspiel:freqbot2, openspiel:granite, openspiel:halbot,
    openspiel:inocencio, openspiel:marble, openspiel:markov5, openspiel:mixed_strategy,
    openspiel:mod1bot, openspiel:peterbot, openspiel:phasenbott, openspiel:piedra,
    openspiel:predbot, openspiel:randbot, openspiel:robertot, openspiel:rotatebot,
    openspiel:russrocker4, openspiel:sunCrazybot, openspiel:sunNervebot, openspiel:switchalot,
    openspiel:switchbot, openspiel:zq_move,
    # Those that were held out.
    openspiel:addshiftbot3, openspiel:biopic, openspiel:debruijn81, openspiel:foxtrotbot,
    openspiel:greenberg, openspiel:iocainebot, openspiel:markovbails, openspiel:multibot,
    openspiel:pibot, openspiel:r226bot, openspiel:rockbot, openspiel:shofar, openspiel:sweetrock,
    openspiel:textbot]
