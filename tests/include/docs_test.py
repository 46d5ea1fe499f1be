"""Runs the examples of docs/reference/plugins/writing-learners.md."""

import re
import shlex
import subprocess

COMPILERS = {"cpp": ["g++", "-std=c++20"], "c": ["gcc", "-std=c99"]}


def test_the_examples_work(tourney, monkeypatch):
    for folder in (tourney.folder, tourney.build / "lib/tourney/python"):
        monkeypatch.syspath_prepend(folder)
    commands = 0
    for language, block in tourney.examples("docs/reference/plugins/writing-learners.md"):
        if name := re.match(r"(?:#|//) (\S+\.\w+)\n", block):
            file = tourney.folder / name[1]
            file.write_text(block, encoding="utf-8")
            if language in COMPILERS:
                flags = ["-shared", "-fPIC", f"-I{tourney.source}/framework/include", file]
                subprocess.run(
                    [*COMPILERS[language], *flags, "-o", file.with_suffix(".so")], check=True
                )
        elif language == "python":
            exec(block, {})
        else:
            for line in block.splitlines():
                assert "warn" not in tourney(*shlex.split(line)[1:]).stdout
                commands += 1
    assert commands == 5
