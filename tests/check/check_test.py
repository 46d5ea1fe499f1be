import re

import pytest


def check(tourney, strategy, *settings, status=0):
    flags = [word for setting in settings for word in ("--set", setting)]
    plugin = tourney.plugin("flawed")
    return tourney("check", plugin, "--strategy", strategy, *flags, status=status).stdout


@pytest.mark.parametrize(
    ("strategy", "parameter", "fault"),
    [
        ("static-grudge", None, "state leaks between matches"),
        ("reset-static", None, "state leaks between lanes"),
        ("calls-rand", None, "private random generator"),
        ("fixed-seed", None, "private random generator"),
        ("draws-once", None, "private random generator"),
        ("meddling-probe", None, "reading its probes changes"),
        ("sudden", "by=crash", "it crashes\n      In round 8 against"),
        ("sudden", "in=9000", "it crashes\n      In round 9000 against"),
        ("sudden", "by=illegal", "it plays an illegal move"),
        ("sudden", "by=throw", "out of ideas"),
        ("sudden", "by=exit", "it ends the process"),
        ("sudden", "by=hang", "it hangs"),
        ("counter", "flaw=width", "When 131 matches shared a batch"),
        ("counter", "flaw=move", "when a match moves to another lane"),
        ("counter", "flaw=parameter", "two values of `limit`"),
        ("counter", "flaw=promise", "repeating rounds are skipped"),
        ("counter", "flaw=table", "the table rules out the D that it played"),
        ("counter", "flaw=odds", "less often than the table expects"),
    ],
)
def test_each_fault_is_found_and_has_a_remedy(tourney, strategy, parameter, fault):
    settings = [f"players.{strategy}.{parameter}"] if parameter else []
    output = check(tourney, strategy, *settings, "budget.seconds=0.5", status=1)
    assert output.startswith(f"FAIL  {strategy}")
    assert fault in output
    assert "To mend: " in output


@pytest.mark.parametrize("strategy", ["counter", "thue-morse", "triangular"])
def test_a_sound_strategy_passes_with_its_cost(tourney, strategy):
    output = check(tourney, strategy)
    assert float(re.match(rf"ok +{strategy} +([\d.]+) ns a move.*\n\n", output)[1]) > 0


def test_it_says_when_a_strategy_ignores_its_opponents(tourney):
    assert "played every opponent alike" in check(tourney, "deaf")
    assert "alike" not in check(tourney, "counter")
    learners = tourney.build / "lib/tourney/plugins/learners.so"
    # In the dilemma it defects against everybody.
    assert "alike" not in tourney("check", learners, "--strategy", "fictitious-play").stdout


def test_a_fault_in_a_game_that_it_was_not_meant_for_is_a_warning(tourney):
    output = check(tourney, "copycat")
    assert (
        "warn  copycat  it throws an exception or reports an error, in a game of three players"
        in output
    )
    assert "`two_players`" in output


PICKY = """
import tourney
class Picky(tourney.Strategy):
    def __init__(self):
        self.played = 0
        self.meant = None
    def act(self):
        self.played += 1
        self.meant = 0
        return {act}
    def observe(self, last):
        {observe}
"""


@pytest.mark.parametrize(
    ("act", "observe", "setting"),
    [
        ("[0, 0, 1, 0, 1][self.played - 1]", "pass", "rounds=5"),
        ("[0, 0, 1, 0, 1][self.played - 1]", "pass", "rounds=[2, 5]"),
        ("[0, 0, 1, 0, 1][self.played - 1]", "pass", "sweep.rounds=[1, 5]"),
        ("[0][self.played - 1]", "pass", "end_probability=1"),
        ("0", "assert self.meant is None or last.own == 0", "noise=0"),
        ("0", "assert self.meant is not None", "random_opening=0"),
    ],
)
def test_the_trials_keep_to_the_rules_that_are_set(tourney, act, observe, setting):
    (tourney.folder / "picky.py").write_text(PICKY.format(act=act, observe=observe))
    tourney("check", "picky.py", status=1)
    assert "warn" not in tourney("check", "picky.py", "--set", setting).stdout


def test_the_given_length_is_played_to_its_end(tourney):
    check(tourney, "sudden", "players.sudden.in=7", "rounds=5")
    assert "round 5 " in check(tourney, "sudden", "players.sudden.in=5", "rounds=5", status=1)
    late = check(tourney, "sudden", "players.sudden.in=20000", "rounds=20000", status=1)
    assert "round 20000 " in late


def test_one_failure_leaves_the_other_strategies_checked(tourney):
    assert "6 passed, 7 failed" in tourney("check", tourney.plugin("flawed"), status=1).stdout


def test_a_wrong_abi_version_fails(tourney):
    output = tourney("check", tourney.plugin("abi_unknown"), status=1).stdout
    assert "ABI version 999" in output
    assert "build it again" in output


def test_a_source_file_is_not_read_as_a_spec(tourney):
    assert "build it" in tourney("check", "strategy.cpp", status=2).stderr


def test_a_required_parameter_is_asked_for(tourney):
    basic = tourney.build / "lib/tourney/plugins/basic.so"
    assert "it needs --set players.script.moves=VALUE" in tourney("check", basic).stdout
    tourney("check", basic, "--strategy", "script", status=2)
    assert "movez" in tourney("check", basic, "--set", "players.script.movez=C", status=2).stderr


# For the bundled strategies that have required parameters, by library.
SETTINGS = {
    "neural": ["neural-network.hidden=1", f"neural-network.weights={[1, -1, 0.5] * 5}"],
    "basic": ["script.moves=CCD"],
    "classics": [
        "lookup-table.table=[C, 0.3, C, D]",
        "finite-state-machine.states={calm: [C, calm, D, cross], cross: [D, calm, D, cross]}",
    ],
}


def test_every_bundled_plugin_passes(tourney):
    plugins = sorted((tourney.build / "lib/tourney/plugins").glob("*.so"))
    assert plugins
    for plugin in plugins:
        flags = [f"--set=players.{setting}" for setting in SETTINGS.get(plugin.stem, [])]
        *verdicts, _, _ = tourney("check", plugin, *flags).stdout.splitlines()
        assert [line for line in verdicts if not line.startswith("ok ")] == []


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ({}, "600 matches and 120,000 rounds"),
        ({"self_play": "off", "sweep": {"rounds": [10, 1]}}, "600 matches and 3,300 rounds"),
        ({"end_probability": 0.1}, "600 matches and about 6,000 rounds"),
        ({"end_probability": 0.5, "rounds": 2}, "600 matches and about 900 rounds"),
        ({"end_probability": 1}, "600 matches and about 600 rounds"),
        ({"rounds": 10**12, "repetitions": 10**9}, "6,000,000,000 matches and 6e+21 rounds"),
    ],
)
def test_a_spec_is_counted_and_not_played(tourney, spec, expected):
    file = tourney.spec(spec | {"players": ["cooperator", "defector", "random"]})
    assert expected in tourney("check", file).stdout
    assert list(tourney.folder.iterdir()) == [file]


def test_a_spec_that_a_strategy_refuses_is_bad(tourney):
    file = tourney.spec("players:\n  - {strategy: script, params: {moves: CXD}}\n  - defector\n")
    assert "spec.yaml:2" in tourney("check", file, status=2).stderr
