"""The wheel, made by the real pyproject.toml and install rules from the tree already built."""

import os
import re
import site
import subprocess
import sys

import pytest

PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-index"]
MAKE_WHEEL = [*PIP, "wheel", *OFFLINE, "--no-build-isolation"]


def call(*words, status=0, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.mark.usefixtures("package")
def test_the_wheel_gives_the_command_and_the_package(tourney, write, monkeypatch):
    call(
        *(*MAKE_WHEEL, tourney.source),
        "--config-settings=cmake.source-dir=tests/python/prebuilt",
        env=os.environ | {"TOURNEY_BUILD": str(tourney.build)},
    )
    (wheel,) = tourney.folder.glob("tourney_games-*-cp39-abi3-*.whl")
    assert wheel.name.split("-")[1] == tourney("--version").stdout.split()[1]

    home = tourney.folder / "an env"
    call(sys.executable, "-m", "venv", "--without-pip", home)
    python, command = home / "bin/python", home / "bin/tourney"
    call(*PIP, "--python", python, "install", *OFFLINE, wheel)
    (packages,) = home.glob("lib/*/site-packages")
    assert (packages / "tourney/py.typed").exists()

    # The environment is not active, and still it plays the strategies.
    monkeypatch.setenv("TOURNEY_PYTHON", "/not/this/one")
    said = call(command, "new", "idea", "--language", "python")
    assert f"\n  '{command}' run idea/" in said and "PYTHONPATH" not in said
    call(python, "idea/strategy_test.py")
    assert "idea" in call(command, "run", "idea/tournament.yaml")

    active = os.environ | {"PATH": str(home / "bin")}
    for number, typed in enumerate(["tourney", "python -m tourney"]):
        said = call(*typed.split(), "new", f"idea-{number}", env=active)
        assert f"\n  {typed} run idea-{number}/" in said

    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    script = "import tourney; print(*tourney.run('idea/tournament.yaml').leaderboard.player)"
    assert "idea" in call(python, "-c", script).split()


def test_a_missing_library_names_the_packages_to_install(tourney):
    hidden = "--config-settings=cmake.define.CMAKE_DISABLE_FIND_PACKAGE_hwy=ON"
    said = call(*MAKE_WHEEL, tourney.source, hidden, status=1, cwd=tourney.folder)
    needed = re.search(r'\[build\]="([^"]*)"', (tourney.source / ".ci/install").read_text())[1]
    # pip fetches the build tools itself.
    assert set(re.sub(r">=\S+", "", needed).split()) - set(
        said.split("apt install")[1].split()
    ) <= {
        "cmake",
        "ninja-build",
    }


def test_the_axelrod_extra_is_the_version_that_is_tested(tourney):
    tested = re.search("axelrod==.*", (tourney.source / ".ci/requirements-test.txt").read_text())[0]
    assert f'axelrod = ["{tested}"]' in (tourney.source / "pyproject.toml").read_text()
