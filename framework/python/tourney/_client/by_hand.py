"""`tourney play`, with its questions asked through `input`, which a notebook shows as a box."""

from __future__ import annotations

import os
import select
import subprocess
import tempfile
from typing import Any

from tourney._client.folders import scratch_folder
from tourney._client.program import Finished
from tourney._client.spec import Player, Prepared
from tourney._tree import PROGRAM, environment

_END_OF_QUESTION = b"]: "


def play(*opponents: Player, hidden: bool = False, player: int = 1, **rules: Any) -> None:
    """Lets you play a match by hand, as `tourney play` does. Type a move each round, or `quit`.

    opponents: One for all the other seats, or one for each, as `match` takes them.
    hidden: Draws the opponent from those given, or from the classics, and reveals it at the end.
    player: Which player you are, from 1.
    rules: Keys of a spec, such as `game`. By default there are 20 rounds.
    """
    if not opponents and not hidden:
        raise TypeError("name an opponent, or pass hidden=True")
    keys: dict[str, Any] = {"players": opponents or [{"tag": "classic"}], "pairings": []}
    keys |= {"reveal": ["opponent-payoffs"]} | (
        {} if "end_probability" in rules else {"rounds": 20}
    )
    # The program draws a new seed unless a flag sets one.
    seed = {"seed": rules.pop("seed")} if "seed" in rules else {}
    file, settings = Prepared(keys | rules, seed).write(scratch_folder())
    words = [PROGRAM, "play", f"--spec={file}", f"--player={player}", *["--hidden"] * hidden]
    words += settings
    pipe = subprocess.PIPE
    with tempfile.TemporaryFile("w+", errors="backslashreplace") as messages:
        with subprocess.Popen(
            words, env=environment(), stdin=pipe, stdout=pipe, stderr=messages
        ) as process:
            _converse(process)
        messages.seek(0)
        Finished(process.returncode, "", messages.read()).checked()


def _converse(process: Any) -> None:
    said, answered = b"", False
    while True:
        more = os.read(process.stdout.fileno(), 1 << 16)
        said += more
        if more and (not said.endswith(_END_OF_QUESTION) or _says_more(process)):
            continue
        text = said.decode(errors="backslashreplace")
        # The program repeats each answer, which `input` has shown already.
        news, newline, question = (text.partition("\n")[2] if answered else text).rpartition("\n")
        print(news + newline, end="")
        if not more:
            return
        try:
            answer = input(question)
        except EOFError:
            answer = "quit"
        os.write(process.stdin.fileno(), answer.encode() + b"\n")
        said, answered = b"", True


def _says_more(process: Any) -> bool:
    """After a line of several moves, the program answers its next questions itself."""
    return bool(select.select([process.stdout], [], [], 0.05)[0])
