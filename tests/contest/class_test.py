"""One run of a class whose files are as students hand them in."""

import os
import re
import sys

import pytest
from contest_form import function

COPY = "return (history[1, -1] if history.shape[1] else 1), None"
CLASS = """
import tourney
class {}(tourney.Strategy):
    def act(self, history):
        return history[-1].other if history else 0
"""
DEFECTS = """
class {}({}):
    def act(self):
        return 1
"""


TIT_FOR_TATS = {
    "plain.py": function(COPY),
    "Zoë Müller.py": b"\xef\xbb\xbf" + function(COPY).replace("\n", "\r\n").encode(),
    "<img src=x>&.py": function(COPY, before="print('<script>alert(1)</script>')"),
    "bools.py": function("return history.shape[1] == 0 or history[1, -1] == 1, None"),
    "words.py": function("return 'Defect' if 0 in history[1, -1:] else 'cooperate', None"),
    "vandal.py": function(
        "last = history[1, -1:].tolist()", "history[:] = 0", "return [*last, 1][0], 0"
    ),
    "named_class.py": CLASS.format("Defector"),
    "private.py": CLASS.format("_Mine"),
    "picked.py": CLASS.format("Picked") + DEFECTS.format("Sparring", "tourney.Strategy"),
    "statistics.py": function("statistics.mean([1])", COPY, before="import statistics"),
    "streams.py": function(
        COPY,
        before="import io, os, sys\nos.chdir('/')\n"
        "sys.stdout = io.TextIOWrapper(sys.stdout.buffer)",
    ),
    "loud.py": function("print('loud line', history.shape[1], 'x' * 300)", COPY),
    "low_level.py": function("os.write(2, b'past sys.stderr\\n')", COPY, before="import os"),
}
DEFECTORS = {
    "tit-for-tat.py": function("return 0, None"),
    "random.py": function("return 0.0 * random.randrange(1), None", before="import random"),
    "derived.py": CLASS.format("Base") + DEFECTS.format("TitForTat", "Base"),
}
OTHERS = {
    "memory.py": function("return int(memory is None), 'played'"),
    "module_state.py": function(
        "calls.append(1)", "return len(calls) == 1, 0", before="calls = []"
    ),
    "own_row.py": function("return int(1 not in history[0]), None"),
    "dice.py": function("return random.random() < 0.5, None", before="import random"),
    "dice_copy.py": function("return 0.5 > r(), None", before="from random import random as r"),
    "other_dice.py": function("return numpy.random.randint(2), None", before="import numpy"),
}
BROKEN = {
    "syntax.py": ("def strategy(history, memory)\n    return 1, None", "SyntaxError"),
    "missing.py": ("import secret_module_name", "No module named 'secret_module_name'"),
    "asks.py": ("name = input('Your name? ')", "EOFError"),
    "quits.py": ("exit()", "SystemExit"),
    "leaves.py": ("import os\nprint('last words')\nos._exit(0)", "ended the process"),
    "crashes.py": ("import os\nos.kill(os.getpid(), 11)", "Segmentation fault"),
    "endless.py": ("while True: print('forever ' * 100)", "budget.seconds"),
    "empty.py": ("", "defines no strategy"),
    "two.py": (CLASS.format("First") + CLASS.format("Second"), "defines 2 strategies"),
    "borrows.py": ("from plain import strategy", "No module named 'plain'"),
    "refuses.py": (CLASS.format("A") + "    def __init__(self): raise tourney.Refusal('no')", "no"),
    "needy.py": (CLASS.format("A") + "    needs = tourney.Needs.OPPONENT_PAYOFFS", "reveal"),
    "essay.docx": ("", "neither Python"),
    "raises.py": (function("print('about to')", "open(__file__ + '.secret')"), "FileNotFoundError"),
    "no_memory.py": (function("return 1"), "the move and the new memory"),
    "illegal.py": (function("return 2, None"), "illegal move"),
    "verbose.py": ("raise ValueError('y' * 10**6)", "bytes left out"),
}


def stems(files):
    return [name.rpartition(".")[0] for name in files]


@pytest.fixture(scope="module")
def marked(module_entries):
    entries = module_entries
    entries.add(
        TIT_FOR_TATS | DEFECTORS | OTHERS | {name: text for name, (text, _) in BROKEN.items()}
    )
    entries.add({"compiled.so": entries.tourney.plugin("chatty").read_bytes(), "._mac.py": "?"})
    spec = entries.spec("tit-for-tat", "cooperator", "defector", budget={"seconds": 1.5})
    worker = {"TOURNEY_PYTHON": os.environ.get("TOURNEY_TEST_WORKER", sys.executable)}
    worker["ASAN_OPTIONS"] = os.environ.get("ASAN_OPTIONS", "") + ":handle_segv=0"
    return entries.tourney.run(spec, "--jobs", 2, status=3, env=worker)


def payoffs(marked, name):
    return [
        float(marked.pairing(name, other)["avg_payoff"]) for other in ("cooperator", "defector")
    ]


def test_each_file_plays_as_it_is_written(marked):
    for name in [*stems(TIT_FOR_TATS), "tit-for-tat"]:
        assert payoffs(marked, name) == [3, 0.9], name
    for name in ("tit-for-tat.py", "random", "derived", "compiled"):
        assert payoffs(marked, name) == [5, 1], name
    for name in ("memory", "module_state", "own_row"):
        assert payoffs(marked, name) == [4.8, 0.9], name


def test_every_broken_file_is_disqualified_with_its_cause(marked, entries):
    faults = entries.faults(marked)
    assert sorted(faults) == sorted(stems(BROKEN))
    for name, (_, cause) in zip(stems(BROKEN), BROKEN.values(), strict=True):
        assert cause in faults[name]
        assert cause in entries.page(marked, name)
        assert name in marked.stderr
    assert not {row["player"] for row in marked.rows("leaderboard.csv")} & faults.keys()


def test_the_terminal_is_spared(marked):
    assert (
        "hand ins/syntax.py: while loading, it raised an exception at line 1: Syntax"
        in marked.stderr
    )
    assert len(marked.stderr.splitlines()) < 2 * len(BROKEN)
    assert len(marked.stderr) < 5000
    assert not re.search(
        "loud line|forever|said in|past sys|Traceback", marked.stderr + marked.stdout
    )


@pytest.mark.parametrize(
    "text, owner",
    [
        ("loud line", "loud"),
        ("past sys.stderr", "low_level"),
        ("said in C++", "compiled"),
        ("last words", "leaves"),
        ("forever", "endless"),
        ("about to", "raises"),
        ("raises.py.secret", "raises"),
        ("secret_module_name", "missing"),
    ],
)
def test_output_and_tracebacks_are_on_their_own_page_alone(marked, text, owner):
    pages = marked.folder.rglob("*.html")
    assert [page.stem for page in pages if text in page.read_text(encoding="utf-8")] == [owner]


def test_pages_are_small_and_hold_no_path_or_markup_of_an_entry(marked, module_tourney):
    pages = list((marked.folder / "entrant-pages").iterdir())
    assert len(pages) == len(TIT_FOR_TATS | DEFECTORS | OTHERS | BROKEN) + 2
    for page in [*pages, marked.folder / "report.html"]:
        text = page.read_text(encoding="utf-8")
        for folder in (module_tourney.folder.name, module_tourney.build, sys.prefix, "hand ins"):
            assert str(folder) not in text, page
        assert page not in pages or (len(text) < 30_000 and not re.search("<script|<img", text))


def test_a_page_has_the_figures_of_the_tables(marked, entries):
    page = entries.page(marked, "memory")
    board = {row["player"]: row for row in marked.rows("leaderboard.csv")}
    rank, best, worst = (board["memory"][key] for key in ("rank", "best_rank", "worst_rank"))
    shown = rank if best == worst else f"{rank} ({best}–{worst})"
    assert f"Rank {shown} of {len(board)}" in page
    best, worst = page.split("Where it did best")[1].split("Where it did worst")
    assert best.splitlines()[2] == "cooperator4.8000.300"
    assert worst.splitlines()[2] == "compiled0.9001.400"
    assert "A match against compiled" in page and "1CDDDDDDDDDDDDDDDDDDD" in page
    assert "s a move" in page and "It printed nothing" in page
    assert entries.page(marked, "_img src=x_&").count("<script>alert(1)</script>") == 1


def test_entries_that_play_alike_are_flagged(marked):
    groups = {}
    for row in marked.rows("alike.csv"):
        groups.setdefault(row["group"], set()).add(row["player"])
    assert sorted(groups.values(), key=len) == [
        {"dice", "dice_copy"},
        {"memory", "module_state", "own_row"},
        {"tit-for-tat.py", "random", "derived", "compiled"},
        set(stems(TIT_FOR_TATS)),
    ]
    assert "dice, dice_copy" in marked.stdout
