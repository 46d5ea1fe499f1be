"""Patterns, names and budgets, and contests with the other commands."""

import re
import resource
import shlex
import shutil
import subprocess

import pytest
from contest_form import function

NICE = "import tourney\nclass Nice(tourney.Strategy):\n    def act(self): return 0\n"
DICE = NICE.replace("(self): return 0", "(self, random): print('rolled'); return random.below(2)")


def ranked(results):
    return sorted(row["player"] for row in results.rows("leaderboard.csv"))


@pytest.mark.parametrize(
    "item, names",
    [
        ({"files": "hand ins"}, ["a", "b[1]"]),
        ({"files": "hand ins/*/main.py"}, ["x/main", "y/main"]),
        ({"files": "hand ins/**/*.py", "except": ["b*", "hand ins/y/*"]}, ["a", "deep", "main"]),
        ({"files": ["hand ins/b[1].py", "hand ins/*.py"], "except": "a"}, ["b[1]"]),
    ],
)
def test_patterns_and_names(tourney, entries, item, names):
    files = ["a.py", "b[1].py", "x/main.py", "y/main.py", "x/z/deep.py", ".hidden.py"]
    entries.add(dict.fromkeys(files, NICE))
    assert ranked(tourney.run({"players": [item, "zd-extort-2"], "rounds": 2}))[:-1] == names


def test_mistakes_in_the_item_are_named(tourney, entries):
    entries.add({"a.py": "?"})
    for item, cause in [
        ({"files": "nowhere/*.py"}, "no file matches"),
        ({"files": "hand ins", "exept": "a"}, "did you mean 'except'"),
        ({"file": "hand ins"}, "did you mean 'files'"),
        ("hand ins/a.py", "enter a file as {files: PATH}"),
        ({"files": "hand ins"}, "a.py: while loading"),
    ]:
        assert cause in tourney("run", tourney.spec({"players": [item]}), status=2).stderr


def test_an_entry_neither_hides_a_member_of_a_group_nor_joins_one(tourney, entries):
    entries.add({"grudger.py": NICE + "    tags = ['axelrod-first']\n    aliases = ['tft']\n"})
    pairings = {"rows": "entries", "columns": "axelrod-first"}
    results = tourney.run(entries.spec("axelrod-first", pairings=pairings))
    pools = {row["player"]: row["pool"] for row in results.rows("leaderboard.csv")}
    assert [name for name, pool in pools.items() if pool == "rows"] == ["grudger.py"]
    assert pools["grudger"] == "columns"


def test_a_helper_that_is_left_out_can_be_imported(tourney, entries):
    user = NICE.replace("return 0", "import helper, tools.moves; return helper.D * tools.moves.D")
    entries.add({"a.py": user, "helper.py": "D = 1", "tools/moves.py": "D = 1"})
    spec = tourney.spec({"players": [{"files": "hand ins", "except": "helper"}, "cooperator"]})
    assert tourney.run(spec).pairing("a", "cooperator")["avg_payoff"] == "5"
    assert "1 passed, 0 failed" in tourney("check", "hand ins", spec).stdout


def test_the_history_of_a_function_is_the_match_so_far(tourney, entries):
    """Past the length at which it stops being a copy, and with an opening and noise."""
    body = [
        "assert history.dtype == 'int64' and history.shape[0] == 2",
        "if history.shape[1] == 9002: print(*(''.join(map(str, row[-900:])) for row in history))",
        "return history.shape[1] % 3 > 0, None",
    ]
    entries.add({"a.py": function(*body)})
    spec = entries.spec("random", rounds=9000, random_opening=3, noise=0.1, self_play="off")
    results = tourney.run(spec | {"record": {"moves": True}})
    moves = {row["player"]: row["moves"] for row in results.rows("moves.csv")}
    rows = [moves[name][-901:-1].translate(str.maketrans("CD", "10")) for name in ("a", "random")]
    assert " ".join(rows) in entries.page(results, "a")


def test_a_difference_that_only_a_rival_brings_out_is_not_flagged(tourney, entries):
    picky = "return int(history[1].tolist() != [0, 0, 1, 1, 1, 0, 1, 0, 0, 0, 1, 1]), None"
    entries.add({"a.py": NICE, "b.py": NICE, "picky.py": function(picky)})
    rival = {"strategy": "script", "params": {"moves": "D D C C C D C D D D C C"}}
    results = tourney.run(entries.spec(rival, rounds=13))
    assert [row["player"] for row in results.rows("alike.csv")] == ["a", "b"]


def test_a_budget_covers_a_match(tourney, entries):
    napper = "import time\n" + NICE.replace("return 0", "time.sleep({}); return 0")
    entries.add({"quick.py": NICE, "slow.py": napper.format(0.1), "stuck.py": napper.format(999)})
    results = tourney.run(entries.spec("defector", budget={"match_seconds": 0.25}), status=3)
    cause = "took more than 0.25 s over one match (budget.match_seconds)"
    assert entries.faults(results) == {"slow": cause, "stuck": cause}


def test_jobs_shards_and_sweeps_give_the_same_tables_and_all_pages(tourney, entries, csv_bytes):
    entries.add({"a.py": DICE, "b.py": DICE, "c.py": NICE, "broken.py": "?"})
    spec = tourney.spec(entries.spec("random", repetitions=4, sweep={"noise": [0, 0.1]}))
    whole = tourney.run(spec, "--jobs", 1, status=3)
    for shard in (0, 1):
        tourney("run", spec, "--shard", f"{shard}/2", "--out", shard, "--jobs", 2, status=3)
    merged = tourney.run(tourney.folder / "0", "1", command="merge", status=3)
    assert merged.csv_bytes() == whole.csv_bytes()
    assert [row["noise"] for row in whole.rows("alike.csv")] == ["0", "0", "0.1", "0.1"]
    shown = [entries.page(run, "a").partition("Time")[0] for run in (whole, merged)]
    assert shown[0] == shown[1] and shown[0].count("A match against") == 2

    shutil.rmtree(entries.folder)
    bare = tourney.run(tourney.folder / "0", "1", command="merge", status=3)
    assert bare.rows("leaderboard.csv") == whole.rows("leaderboard.csv")
    assert "rolled" in entries.page(bare, "a") and "SyntaxError" in entries.page(bare, "broken")


def test_a_second_run_replaces_the_pages(tourney, entries):
    entries.add({"a.py": NICE, "b.py": NICE, "index.py": NICE})
    spec = tourney.spec(entries.spec("random"))
    for _ in range(2):
        tourney("run", spec, "--out", "out")
    (entries.folder / "b.py").unlink()
    tourney("run", spec, "--out", "out")
    pages = sorted(page.name for page in (tourney.folder / "out/entrant-pages").iterdir())
    assert pages == ["a.html", "index-2.html", "index.html"]


def test_replay_shows_what_its_own_players_print(tourney, entries):
    entries.add({"a.py": DICE, "b.py": "print('loading b')\n" + NICE, "c.py": "1 / 0"})
    printed = tourney("replay", tourney.spec(entries.spec("random")), "a", "random").stderr
    assert printed.count("rolled") == 10 and "loading b" not in printed
    assert "ZeroDivisionError" in tourney("replay", "spec.yaml", "a", "c", status=2).stderr


def test_check_plays_by_the_rules_of_the_spec(tourney, entries):
    late = NICE.replace("(self): return 0", "(self, turn): return [0] [turn // 300]")
    entries.add({"it's late.py": late, "fine.py": NICE})
    assert "2 passed" in tourney("check", "hand ins").stdout
    spec = tourney.spec(entries.spec(files="not handed in yet/*.py", rounds=400))
    assert re.search(
        "FAIL.*late.py.*round 301.*IndexError", tourney("check", "hand ins", spec, status=1).stdout
    )
    assert "Traceback" in tourney("check", "hand ins/it's late.py", spec, status=1).stdout


def test_more_entries_than_descriptors(tourney, entries):
    entries.add({f"{number}.py": NICE for number in range(100)})
    spec = entries.spec("defector", pairings={"rows": "entries", "columns": "defector"})
    subprocess.run(
        [tourney.program, "run", tourney.spec(spec), "--out", "out", "--quiet", "--jobs", "2"],
        cwd=tourney.folder,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)),
        check=True,
    )
    assert len(list((tourney.folder / "out/entrant-pages").iterdir())) == 101


def test_one_line_enters_axelrod_python_beside_a_player_of_its_kind(tourney, entries):
    entries.add({"mine.py": "from axelrod import *\nclass TitForTat(Defector): pass\n"})
    group = {"tag": "axelrod:short-running", "except": ["axelrod:Bully"]}
    pairings = {"rows": "entries", "columns": "axelrod:short-running"}
    results = tourney.run(entries.spec(group, "axelrod:Grudger", pairings=pairings), "--jobs", 1)
    names = ranked(results)
    assert len(names) == 222 and "axelrod:Bully" not in names and "axelrod:Grudger" in names
    assert results.pairing("mine", "axelrod:TitForTat")["avg_payoff"] == "1.4"


def test_an_interrupted_run_keeps_what_was_printed(tourney, entries, start):
    nap = "if 'MISCHIEF_NAPS' in os.environ: print('before'); time.sleep(0.01)"
    once = function(nap, "return 1, None", before="import os, time")
    entries.add({"a.py": once, "broken.py": "?"})
    spec = tourney.spec(entries.spec("random", repetitions=1000))
    running = start(tourney.program, "run", spec, out=tourney.folder / "out").wait_for_commit()
    running.terminate()
    running.finish()
    assert "resuming" in tourney("run", spec, "--out", "out", status=3).stderr
    assert "before" in entries.page(tourney.results("out"), "a")


def test_the_recipe_works(tourney):
    for language, block in tourney.examples("docs/recipes/run-a-class.md"):
        if file := re.match(r"# (\S+\.(py|yaml))\n", block):
            (tourney.folder / file[1]).parent.mkdir(exist_ok=True)
            (tourney.folder / file[1]).write_text(block, encoding="utf-8")
        elif language == "sh":
            status = re.search(r"# exits (\d)", block)
            tourney(*shlex.split(block, comments=True)[1:], status=int(status[1]) if status else 0)
    assert (tourney.folder / "marks/alike.csv").read_text() == "group,player\n1,ada\n1,ben\n"
    assert (tourney.folder / "sample/entrant-pages/chloe.html").exists()
