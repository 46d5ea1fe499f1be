"""One number for the behaviour of the whole program, under any compiler and instruction set.

A speed-up must leave it alone. Change it only with a deliberate change to play or to the files.
"""

import hashlib

SPEC = """
rounds: 1500
repetitions: 70
random_opening: 1
seed: 2027
record: {curves: true, points: 5}
players:
  - cjal
  - {strategy: cjal, name: lagging, params: {lag: 1, epsilon: 0.01, alpha: 0.5}}
  - jal
  - q-learner
  - {strategy: memory-k, name: leader, params: {k: 2, index: {each: [21845, 4369]}}}
  - planner
  - fictitious-play
  - random
  - tit-for-tat
  - gradual
  - zd-extort-2
sweep: {noise: [0, 0.02], end_probability: [0, 0.004]}
"""


def test_fingerprint(tourney):
    files = tourney.run(SPEC).csv_bytes()
    digest = hashlib.sha256(b"".join(files[name] for name in sorted(files))).hexdigest()
    assert digest[:16] == "f5a96aa253058b88"
