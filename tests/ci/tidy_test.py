""".ci/tidy.py passes over a file only if nothing that decides its findings has changed."""

import json
import shutil

import pytest


def database(flags=""):
    command = f"c++ -I@ROOT@/include {flags} -o main.o -c @ROOT@/main.cpp"
    return json.dumps(
        [{"directory": "@ROOT@/build", "command": command, "file": "@ROOT@/main.cpp"}]
    )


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
