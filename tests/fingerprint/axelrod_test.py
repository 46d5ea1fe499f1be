"""The probes and the fingerprints, against Axelrod-Python's."""

import math

import axelrod
import pytest
from axelrod.fingerprint import AshlockFingerprint

ROUNDS, THEIR_REPETITIONS, REPETITIONS = 20, 30, 3000


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [("win-stay-lose-shift", axelrod.WinStayLoseShift), ("tit-for-2-tats", axelrod.TitFor2Tats)],
)
def test_every_point_agrees(tourney, ours, theirs):
    expected = AshlockFingerprint(theirs).fingerprint(
        turns=ROUNDS, repetitions=THEIR_REPETITIONS, step=0.25, progress_bar=False, seed=1
    )
    spec = {"players": [ours], "rounds": ROUNDS, "repetitions": REPETITIONS}
    rows = tourney.run(spec, "--step=0.25", command="fingerprint").rows("fingerprint.csv")
    assert len(rows) == len(expected)
    for row in rows:
        error = float(row["avg_payoff_se"]) * math.sqrt(1 + REPETITIONS / THEIR_REPETITIONS)
        gap = float(row["avg_payoff"]) - expected[float(row["x"]), float(row["y"])]
        assert abs(gap) < 4.5 * error + 1e-9, row
