import os
import subprocess

import pytest


def test_version(tourney):
    assert tourney("--version").stdout.startswith("tourney 0.")


def test_help_has_examples(tourney):
    assert "Examples:" in tourney("--help").stdout


@pytest.mark.parametrize("arguments", [[], ["rnu"]])
def test_bad_usage_exits_2_on_standard_error(tourney, arguments):
    process = tourney(*arguments, status=2)
    assert process.stdout == ""
    assert "--help" in process.stderr


def test_a_mistyped_command_gets_the_nearest(tourney):
    assert "did you mean 'analyse'?" in tourney("analyze", "spec.yaml", status=2).stderr


@pytest.mark.parametrize("file", ["strategy.cpp", "strategy.py", "build/idea.so"])
def test_a_strategy_is_not_read_as_a_spec(tourney, file):
    assert "Give a spec" in tourney("run", file, status=2).stderr


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--job", "2"], "did you mean '--jobs'?"),
        (["-j2"], "unrecognised option '-j2'"),
        (["--out"], "--out needs a value"),
        (["--out", "--quiet"], "--out needs a value"),
        (["--quiet=yes"], "--quiet takes no value"),
        (["--jobs=1", "--jobs", "2"], "--jobs is given twice"),
        (["--", "--quiet"], "unexpected argument '--quiet'"),
    ],
)
def test_a_bad_flag_is_named(tourney, flags, cause):
    assert cause in tourney("run", "spec.yaml", *flags, status=2).stderr


def test_the_man_page_has_the_text_of_every_help(tourney):
    page = (tourney.build / "share/man/man1/tourney.1").read_text(encoding="utf-8")
    plain = {"&": "", "fB": "", "fR": "", "-": "-", "(aq": "'", "(ga": "`", "(ti": "~", "(ha": "^"}
    for escape, text in plain.items():
        page = page.replace("\\" + escape, text)
    page = " ".join(page.replace("\\e", "\\").split())
    listed = tourney("--help").stdout.split("Commands:")[1].split("Examples:")[0]
    commands = [line.split()[0] for line in listed.strip().splitlines()]
    assert "run" in commands
    for command in commands:
        for line in tourney(command, "--help").stdout.splitlines():
            text = " ".join(line.removeprefix("Usage:").split())
            assert text in page or text.startswith(("Flags:", "--help"))


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ru", ["run"]),
        ("wor", []),
        ("run spec.yaml --jo", ["--jobs"]),
        ("run --out ''", []),
        ("run cjal-vs-c", ["cjal-vs-classics"]),
        ("run banerjee-sen/ep", ["banerjee-sen/epsilon"]),
        # With no candidates the shell offers files, and here one is called evolved.yaml.
        ("run evol", []),
        ("completion z", ["zsh"]),
        ("nothing ''", []),
    ],
)
def test_completion_in_bash(tourney, typed, offered):
    tourney.spec("", "evolved.yaml")
    script = f"""source <("$0" completion bash)
        COMP_WORDS=(tourney {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        _tourney "$0"; echo "${{COMPREPLY[@]}}" """
    said = subprocess.check_output(["bash", "-c", script, tourney.program], cwd=tourney.folder)
    assert said.decode().split() == offered


@pytest.mark.parametrize("typed", ["./t", "tourney"])
def test_new_prints_the_command_as_it_was_typed(tourney, typed):
    (tourney.folder / typed).symlink_to(tourney.program)
    said = subprocess.check_output(
        [typed, "new", "idea"], cwd=tourney.folder, env=os.environ | {"PATH": str(tourney.folder)}
    )
    assert f"\n  {typed} run idea/tournament.yaml\n" in said.decode()
