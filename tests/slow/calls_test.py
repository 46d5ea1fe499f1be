"""Many calls at once, retries, and moves that never come, against a stand-in for a chat server."""

import shlex
import threading
from collections import Counter

import pytest
from chat_server import tit_for_tat


def cooperators(count):
    return [{"strategy": "cooperator", "name": f"c{i}"} for i in range(count)]


def hold_first_replies(server, count):
    """No reply goes out until that many calls have been under way together."""

    def reply(messages):
        with server.changed:
            server.changed.wait_for(lambda: server.most_at_once >= count, timeout=30)
        return "C"

    server.reply = reply


def test_a_model_that_copies_scores_as_tit_for_tat(tourney, server, chat_spec):
    spec = chat_spec("random", "defector", "grudger", repetitions=3, noise=0.1, rounds=6)
    spec["record"] = {"moves": True, "curves": True, "matches": True}
    slow = tourney.run(spec)
    spec["players"][0] = {"strategy": "tit-for-tat", "name": "chat"}
    plain = tourney.run(spec)
    for table in ("moves.csv", "matches.csv", "pairings.csv", "curves.csv"):
        assert slow.rows(table) == plain.rows(table)
    assert len(server.requests) == 54
    assert slow.manifest()["slow_players"] == {"chat": {"moves": 54, "missed": 0, "calls": 54}}
    assert slow.manifest()["irreproducible"] == ["chat"]
    assert "made 54 moves in 54 calls, and missed none" in slow.stdout
    assert not (plain.folder / "kept-moves.txt").exists()


@pytest.mark.parametrize(
    ("opponents", "rules", "limit"),
    [
        (40, {}, 32),
        (1, {"repetitions": 50}, 32),
        (4, {"sweep": {"players.chat.temperature": {"from": 0.1, "to": 1, "step": 0.1}}}, 32),
        (1, {"repetitions": 16, "pairings": [["chat", "chat"]]}, 32),
        (12, {"slow": {"at_once": 5}}, 5),
    ],
)
def test_the_limit_is_reached_and_kept(tourney, server, chat_spec, opponents, rules, limit):
    hold_first_replies(server, limit)
    tourney.run(chat_spec(*cooperators(opponents), rounds=1, **rules), "--jobs", 3)
    assert server.most_at_once == limit


def test_a_match_does_not_wait_for_another(tourney, server, chat_spec):
    def reply(messages):
        if "the other D" in messages[-1]["content"]:
            with server.changed:
                done = lambda: any(len(m) == 8 for m in server.requests)  # noqa: E731
                return "D" if server.changed.wait_for(done, timeout=30) else 500
        return "C"

    server.reply = reply
    tourney.run(chat_spec("defector", "cooperator", slow={"retries": 0}))


def test_a_failed_call_is_undone_and_repeated(tourney, server, chat_spec):
    tries, over = Counter(), threading.Event()

    def reply(messages):
        tries[len(messages)] += 1
        if len(messages) == 4 and tries[4] == 1:
            over.wait(30)
        failures = {1: 500, 2: "I like turtles", 3: "C or D?"}
        return failures.get(tries[len(messages)]) or tit_for_tat(messages)

    server.reply = reply
    results = tourney.run(chat_spec("defector", slow={"seconds": 2, "retries": 9}))
    over.set()
    assert float(results.pairing("chat", "defector")["avg_payoff"]) == 0.75
    assert [m["content"] for m in server.requests[-1] if m["role"] == "assistant"] == list("CDD")
    assert results.manifest()["slow_players"]["chat"]["calls"] == len(server.requests) >= 16


def test_a_move_that_never_comes_disqualifies_once(tourney, run_again, server, chat_spec):
    server.reply = lambda messages: 503 if len(messages) > 4 else "C"
    spec = chat_spec("defector")
    spec["pairings"].append(["defector", "defector"])
    (fault,) = run_again(spec, status=3).manifest()["disqualified"]
    assert (fault["entrant"], fault["round"]) == ("chat", 3)
    assert "did not come in 4 calls" in fault["cause"] and "503" in fault["cause"]
    assert "503" in tourney(*shlex.split(fault["replay"])[1:], status=3).stderr
    assert len(server.requests) == 2 + 4

    server.reply = tit_for_tat
    run_again(spec)
    assert len(server.requests) == 2 + 4 + 2


@pytest.mark.parametrize(("rule", "moves"), [("C", "DCCD"), ("repeat", "DDDD")])
def test_a_rule_replaces_it_and_is_counted(run_again, server, chat_spec, rule, moves):
    server.reply = lambda messages: "D" if len(server.requests) in (1, 6) else "Pass."
    spec = chat_spec("defector", slow={"missed": rule, "retries": 1}, record={"moves": True})
    for _ in range(2):
        results = run_again(spec)
        assert (
            "".join(row["moves"] for row in results.rows("moves.csv") if row["player"] == "chat")
            == moves
        )
        assert results.manifest()["slow_players"]["chat"] == {"moves": 4, "missed": 2, "calls": 6}
        assert "chat missed 2 of its 4 moves" in results.stderr
        assert "chat missed 2" in (results.folder / "report.html").read_text()
        assert len(server.requests) == 6


def test_missed_moves_are_tried_again_once_their_lines_are_gone(run_again, server, chat_spec):
    server.reply = lambda messages: 503 if len(server.requests) > 2 else "C"
    spec = chat_spec("defector", slow={"missed": "D", "retries": 0})
    store = run_again(spec).folder / "kept-moves.txt"
    lines = store.read_text().splitlines(keepends=True)
    store.write_text("".join(line for line in lines if not line.startswith("missed")))
    server.reply = tit_for_tat
    assert run_again(spec).manifest()["slow_players"]["chat"]["missed"] == 0
    assert len(server.requests) == 4 + 2


def test_a_random_replacement_is_uniform(tourney, plugin):
    plugin.write("class Mine(Strategy):\n    async def act(self): return None")
    spec = plugin.spec("cooperator", rounds=400, slow={"missed": "random", "retries": 0})
    assert 0.4 < float(tourney.run(spec).pairing("mine", "cooperator")["cooperation"]) < 0.6


def test_the_key_reaches_only_the_server(tourney, server, chat_spec):
    key = "sk-stand-in-0123456789"
    server.reply = lambda messages: f"C, {key}" if len(messages) == 2 else f"Bad key {key}"
    spec = chat_spec("defector")
    spec["pairings"].append(["defector", "defector"])
    results = tourney.run(spec, status=3)
    assert server.keys == {f"Bearer {key}"}
    assert "Bad key $OPENAI_API_KEY" in results.stderr and key not in results.stderr
    files = [file for file in results.folder.rglob("*") if file.is_file()]
    assert len(files) > 3 and not any(key.encode() in file.read_bytes() for file in files)


@pytest.mark.parametrize(
    ("slow", "words"),
    [
        ({"at_once": 0}, "slow.at_once"),
        ({"retry": 1}, "retries"),
        ({"missed": "randon"}, "did you mean 'random'"),
        ({"max_calls": -1}, "slow.max_calls"),
    ],
)
def test_bad_settings_are_named(tourney, slow, words):
    assert words in tourney.run({"players": ["defector"], "slow": slow}, status=2).stderr


def test_only_the_rule_for_a_missed_move_identifies_a_run(tourney):
    def resolved(**more):
        return tourney.run({"players": ["defector"], **more}).manifest()["spec"]

    assert resolved(slow={"max_calls": 5, "missed": "disqualify"}) == resolved()
    assert resolved(slow={"max_calls": 5, "missed": "C"})["slow"] == {"missed": "C"}


def test_the_recipe_works(tourney, server):
    folder = tourney.source / "docs/recipes/language-models"
    blocks = tourney.examples("docs/recipes/language-models.md")
    for language, file in (("python", "chat.py"), ("yaml", "chat.yaml")):
        text = (folder / file).read_text().replace("ADDRESS", server.url)
        assert (language, (folder / file).read_text()) in blocks
        (tourney.folder / file).write_text(text)
    lines = [line for kind, text in blocks if kind == "sh" for line in text.splitlines()]
    commands = [shlex.split(line, comments=True) for line in lines if line.startswith("tourney ")]
    for command in commands:
        tourney(*command[1:])
    assert len(commands) >= 4 and len(server.requests) == 150 + 150


def test_what_an_entrys_calls_print_goes_to_its_own_page(tourney):
    (tourney.folder / "entries").mkdir()
    for name in ("ann", "bob"):
        (tourney.folder / f"entries/{name}.py").write_text(
            "import asyncio, tourney\nclass Mine(tourney.Strategy):\n    async def act(self):\n"
            f"        await asyncio.sleep(0.001)\n        print('said by', '{name}')\n"
            "        return 0\n"
        )
    results = tourney.run({"players": [{"files": "entries/*.py"}], "rounds": 2, "repetitions": 2})
    (page,) = (file.read_text() for file in results.folder.rglob("ann*.html"))
    assert "said by ann" in page and "said by bob" not in page
    assert "said by" not in results.stderr
