import re

import pytest

STORMY = {
    "noise": 0.1,
    "random_opening": 2,
    "end_probability": 0.05,
    "repetitions": 3,
    "seed": 5,
    "record": {"moves": True},
}


def listing(output):
    """The cells of each line that starts with a round or a range of rounds."""
    table = re.split(r"\n\n(?! +round )", output)[0]
    lines = (re.split(r"  +", line.strip()) for line in table.splitlines())
    return [cells for cells in lines if re.fullmatch(r"\d+(-\d+)?", cells[0])]


def unfolded(output, seats=2):
    """The executed moves of each round, with the folds written out."""
    rounds = []
    for cells in listing(output):
        first, _, last = cells[0].partition("-")
        assert int(first) == len(rounds) + 1
        cycle = re.match(r"the (\d+) rounds above", cells[-1])
        for _ in range(int(last or first) - len(rounds)):
            moves = [cell.split(" (meant")[0] for cell in cells[1 : 1 + seats]]
            rounds.append(rounds[-int(cycle[1])] if cycle else moves)
    return rounds


def moves_of(output, seat, seats=2):
    return "".join(moves[seat] for moves in unfolded(output, seats))


def test_it_equals_moves_csv_in_a_sweep_with_a_family(tourney):
    family = {"strategy": "memory-k", "name": "m", "params": {"k": 1, "index": {"each": [6]}}}
    spec = STORMY | {"players": ["q-learner", family], "sweep": {"noise": [0.05, 0.2]}}
    rows = tourney.run(spec).rows("moves.csv")
    assert len(rows) >= 18
    for row in rows:
        flags = ["--repetition", row["repetition"], "--set", f"noise={row['noise']}"]
        output = tourney("replay", "spec.yaml", row["player"], row["opponent"], *flags).stdout
        seat = 0 if output.startswith(row["player"]) else 1
        assert moves_of(output, seat) == row["moves"]
        assert moves_of(output, 1 - seat) == row["opponent_moves"]
    assert "noise=0.05" in tourney("replay", "spec.yaml", "q-learner", "Q Learner").stdout


@pytest.mark.parametrize("names", [("random", "cjal"), ("cjal", "random")])
def test_the_order_of_the_names_picks_the_seating(tourney, names):
    game = {"actions": ["C", "D"], "payoffs": [[[3, 1], [0, 0]], [[1, 0], [4, 2]]]}
    results = tourney.run(STORMY | {"game": game, "players": ["random", "cjal"]})
    played = [
        (row["moves"], row["opponent_moves"])
        for row in results.rows("moves.csv")
        if (row["player"], row["opponent"], row["seat"], row["repetition"]) == (*names, "0", "1")
    ]
    output = tourney("replay", "spec.yaml", *names, "--repetition", 1).stdout
    assert played == [(moves_of(output, 0), moves_of(output, 1))]


def test_three_players(tourney):
    names = ["defector", "jal", "random"]
    game = {"name": "public-goods", "players": 3}
    results = tourney.run(STORMY | {"game": game, "players": names, "pairings": [names]})
    output = tourney("replay", "spec.yaml", *names).stdout
    row = next(row for row in results.rows("moves.csv") if row["repetition"] == "0")
    assert [moves_of(output, seat, 3) for seat in range(3)] == [
        row["moves"],
        *row["opponent_moves"].split(" + "),
    ]
    assert "3 players" in tourney("replay", "spec.yaml", *names[:2], status=2).stderr


def test_it_shows_intentions_payoffs_and_the_opening(tourney):
    tourney.spec({"players": ["cooperator", "defector"], "noise": 0.3, "random_opening": 2})
    output = tourney("replay", "spec.yaml", "cooperator", "defector", "--all").stdout
    payoffs = {
        ("C", "D"): "0, 5",
        ("D (meant C)", "D"): "1, 1",
        ("C", "C (meant D)"): "3, 3",
        ("D (meant C)", "C (meant D)"): "5, 0",
    }
    lines = listing(output)
    assert len(lines) == 200
    assert {(own, other): paid for _, own, other, paid in lines} == payoffs
    assert len(re.findall(r"^ +opening ", output, re.MULTILINE)) == 2
    total = sum(int(paid[0]) for *_, paid in lines)
    assert re.search(rf"cooperator +{total} .* {output.count('meant C')}\n", output)


@pytest.mark.parametrize("script", ["C", "CCD", "C" * 40 + "CD" * 30 + "CDD" * 9 + "CCCDDDD" * 9])
def test_folds_lose_no_move(tourney, script):
    players = [{"strategy": "script", "params": {"moves": script}}, "tit-for-tat"]
    tourney.spec({"players": players, "rounds": 400})
    output = tourney("replay", "spec.yaml", "script", "tft").stdout
    assert moves_of(output, 0) == (script * 400)[:400]
    assert len(listing(output)) < 100


def test_a_long_match_fits_two_screens_and_any_part_can_be_listed(tourney):
    spec = {"players": ["q-learner", "tft"], "rounds": 100_000, "noise": 0.05, "repetitions": 1}
    results = tourney.run(spec | {"record": {"moves": True}})
    match = ["replay", "spec.yaml", "q-learner", "tit-for-tat"]
    output = tourney(*match).stdout
    assert len(output.splitlines()) < 80
    assert "50001-100000" in output
    total = float(results.pairing(*match[2:])["avg_payoff"]) * 100_000
    assert re.search(rf"q-learner +{total:.0f} ", output)

    row = next(row for row in results.rows("moves.csv") if [*row.values()][:2] == match[2:])
    part = listing(tourney(*match, "--rounds", "70001-71500").stdout)
    assert "".join(cells[1][0] for cells in part) == row["moves"][70_000:71_500]


def test_probes_can_be_chosen(tourney):
    tourney.spec({"plugins": [tourney.plugin("flawed")], "players": ["meddling-probe", "cjal"]})
    output = tourney("replay", "spec.yaml", "cjal", "meddling-probe", "--probe", "reads").stdout
    readings = [int(cells[4]) for cells in listing(output)[:5]]
    assert readings == list(range(readings[0], readings[0] + 5))


@pytest.mark.parametrize(
    ("by", "fatal", "cause"),
    [("crash", 8, "Abort"), ("crash", 5001, "Abort"), ("illegal", 5001, "illegal")],
)
def test_a_fault_shows_the_play_before_it(tourney, by, fatal, cause):
    players = ["tit-for-tat", {"strategy": "sudden", "params": {"by": by, "in": fatal}}]
    tourney.spec({"plugins": [tourney.plugin("flawed")], "players": players, "rounds": 10_000})
    process = tourney("replay", "spec.yaml", "sudden", "tit-for-tat", status=3)
    assert moves_of(process.stdout, 0) == ("CD" * fatal)[: fatal - 1]
    assert re.search(f"sudden .*round {fatal}: .*{cause}", process.stderr)


def test_in_process_plays_the_same_match_with_no_worker(tourney):
    players = ["cjal", {"strategy": "sudden", "params": {"by": "exit", "in": 30}}, "random"]
    tourney.spec({"plugins": [tourney.plugin("flawed")], "players": players, "noise": 0.1})
    match = ["replay", "spec.yaml", "cjal", "random"]
    assert tourney(*match, "--in-process").stdout == tourney(*match).stdout
    # The plugin's exit(0) ends the program itself.
    tourney("replay", "spec.yaml", "cjal", "sudden", status=3)
    tourney("replay", "spec.yaml", "cjal", "sudden", "--in-process", status=0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["randon", "defector"], "'random'"),
        (["random", "random"], "do not meet"),
        (["random", "defector", "--repetition", "100"], "0 to 99"),
        (["random", "defector", "--rounds", "9-3"], "--rounds"),
        (["random", "defector", "--rounds", "201-"], "--rounds"),
    ],
)
def test_a_match_that_the_tournament_lacks_is_refused(tourney, arguments, message):
    tourney.spec({"players": ["random", "defector"], "self_play": "off"})
    assert message in tourney("replay", "spec.yaml", *arguments, status=2).stderr
