"""A plugin's hash covers the modules and the data that it reads, and little else."""

import shutil

import pytest

PLUGIN = """
import importlib, json, os, sys
from pathlib import Path
from tourney import Strategy, parameter
HERE = Path(__file__).parent
{start}

class Mine(Strategy):
    table = parameter("")

    def act(self, turn):
        {play}
        return 0
"""
SPEC = {"plugins": ["entry/mine.py"], "players": ["mine"], "rounds": 3}


def hash_of(tourney, spec=SPEC):
    (plugin,) = (p for p in tourney.run(spec).manifest()["plugins"] if "mine" in p["strategies"])
    return plugin["hash"]


@pytest.mark.parametrize(
    ("file", "start", "play"),
    [
        ("entry/helper.py", "", "import os, \\\n helper"),
        ("entry/helper.py", "", "importlib.import_module('helper')"),
        ("entry/lib/helper.py", "sys.path.insert(0, str(HERE / 'lib'))", "import helper"),
        ("entry/lib/helper.py", "", "sys.path.append(f'{HERE}/lib'); import helper"),
        ("common/helper.py", "sys.path.append(str(HERE.parent / 'common')); import helper", ""),
        ("entry/moves.txt", "(HERE / 'txt.sevom'[::-1]).read_text()", ""),
        ("entry/moves.txt", "", "(HERE / 'moves.txt').read_text()"),
        ("entry/mine.json", "", "json.load(open(Path(__file__).with_suffix('.json')))"),
        ("entry/round2.txt", "", "turn == 2 and open(HERE / f'round{turn}.txt').read()"),
        ("entry/data/a", "", "[file.read_text() for file in (HERE / 'data').iterdir()]"),
        ("moves.txt", "", "open('moves.txt').read()"),
    ],
)
def test_a_changed_file_changes_the_hash(tourney, write, file, start, play):
    write("entry/mine.py", PLUGIN.format(start=start, play=play))
    write(file, "1")
    before = hash_of(tourney)
    write(file, "2")
    assert hash_of(tourney) != before


def test_logs_other_files_and_the_folders_name_leave_it_alone(tourney, write):
    play = "print((HERE / 'moves.txt').read_text(), file=open(LOG, 'a'))"
    write("entry/mine.py", PLUGIN.format(start="LOG = HERE / 'log.txt'", play=play))
    write("entry/moves.txt", "1")
    before = hash_of(tourney)
    write("entry/notes.txt", "")
    shutil.move(tourney.folder / "entry", tourney.folder / "moved")
    assert hash_of(tourney, SPEC | {"plugins": ["moved/mine.py"]}) == before


def test_a_file_that_the_hash_cannot_foresee_turns_the_entrant_away(tourney, write):
    write("entry/mine.py", PLUGIN.format(start="", play="open(os.environ['TABLE']).read()"))
    write("moves.txt", "1")
    spec = SPEC | {"players": ["mine", "cooperator"]}
    said = tourney.run(spec, env={"TABLE": "moves.txt"}, status=3).stderr
    assert "moves.txt in play" in said and "Read the file at import" in said


def test_shards_do_not_merge_across_a_change_to_a_file_that_a_parameter_names(tourney, write):
    write("entry/mine.py", PLUGIN.format(start="", play="open(self.table).read()"))
    mine = {"strategy": "mine", "params": {"table": "moves.txt"}}
    spec = tourney.spec(SPEC | {"players": [mine, "random"]})
    for shard in (0, 1):
        write("moves.txt", str(shard))
        tourney("run", spec, "--shard", f"{shard}/2", "--out", f"shard{shard}")
    assert (
        "different plugin builds"
        in tourney("merge", "shard0", "shard1", "--out", "out", status=2).stderr
    )
