"""Runs the examples of docs/reference/plugins/python.md.

A block whose first line is a comment with a file's name is written to that file. The other Python
blocks run in order as one script, and the lines of shell blocks that start with `tourney` run too.
"""

import re
import shlex

import pytest


def test_the_examples_work(package, tourney, write, monkeypatch):
    monkeypatch.syspath_prepend(tourney.folder)
    names, ran = {}, 0
    for language, block in tourney.examples("docs/reference/plugins/python.md"):
        if file := re.match(r"# (\S+\.(py|yaml))\n", block):
            write(file[1], block)
        elif language == "python":
            exec(block, names)
            ran += 1
        elif language == "sh":
            for line in re.findall(r"(?m)^tourney .*", block):
                tourney(*shlex.split(line, comments=True)[1:])
                ran += 1
        else:
            pytest.fail(f"this block is not tested:\n{block}")
    assert ran >= 6
