""".ci/tidy.py finds what clang-tidy would in each file, though it skips some and joins others."""

import json
import shutil

import pytest


def database(flags="", names=("main.cpp",)):
    files = [f"@ROOT@/{name}" for name in names]
    command = f"c++ -I@ROOT@/include {flags} -o main.o -c "
    return json.dumps([{"command": command + file, "file": file} for file in files])


def settings(check):
    return f"{{Checks: '-*,{check}', WarningsAsErrors: '*', HeaderFilterRegex: include}}"


FLAW = "inline int* none() { return 0; }\n"
PROJECT = {
    ".clang-tidy": settings("modernize-use-nullptr"),
    "build/compile_commands.json": database(),
    "main.cpp": '#include "outer.hpp"\ntypedef int Number;\n',
    "include/outer.hpp": '#include "inner.hpp"\n',
    "include/inner.hpp": f"#ifdef FLAWED\n{FLAW}#endif\n",
}


@pytest.fixture(autouse=True)
def after_a_clean_run(run_script, tmp_path, monkeypatch):
    if not shutil.which("clang-tidy"):
        pytest.skip("clang-tidy is not installed")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    assert "1 clean, 0 unchanged" in run_script("tidy.py", PROJECT, status=0)


def test_another_clone_is_not_checked_again(run_script):
    assert "0 clean, 1 unchanged" in run_script("tidy.py", PROJECT, status=0, clone="other")


@pytest.mark.parametrize(
    "change",
    [
        {"main.cpp": FLAW},
        {"include/inner.hpp": FLAW},
        {"build/compile_commands.json": database("-DFLAWED")},
        {".clang-tidy": settings("modernize-use-using")},
        {"not_built.cpp": FLAW},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_change_is_checked_until_it_passes(run_script, change):
    for _ in range(2):
        assert "[modernize-use-" in run_script("tidy.py", PROJECT | change, status=1)


def several(*texts):
    files = {f"part/{number}.cpp": text for number, text in enumerate(texts)}
    built = {"build/compile_commands.json": database(names=["main.cpp", *files])}
    return PROJECT | files | built | {"part/sibling.hpp": "#pragma once\nusing Whole = int;\n"}


@pytest.mark.parametrize("flawed", range(3))
def test_a_finding_among_joined_files_names_its_own_file_and_line(run_script, flawed):
    texts = [f'#include "sibling.hpp"\nWhole number_{number} = 0;\n' for number in range(3)]
    texts[flawed] += FLAW
    said = run_script("tidy.py", several(*texts), status=1)
    assert f"part/{flawed}.cpp:3:" in said
    assert "2 clean, 1 unchanged, 1 failed" in said
    assert "0 clean, 3 unchanged, 1 failed" in run_script("tidy.py", several(*texts), status=1)


def test_files_that_clash_when_joined_still_pass(run_script):
    text = "namespace { int twice = 0; }\n"
    assert "2 clean, 1 unchanged" in run_script("tidy.py", several(text, text), status=0)


def test_one_files_macro_hides_nothing_in_another(run_script):
    files = several("#define HIDDEN\n", f"#ifndef HIDDEN\n{FLAW}#endif\n")
    assert "part/1.cpp:2:" in run_script("tidy.py", files, status=1)
