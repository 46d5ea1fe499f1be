"""The wheel, made by the real pyproject.toml and install rules from the tree already built."""

import json
import os
import re
import shutil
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


@pytest.fixture(scope="module")
def wheel(pytestconfig, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    build = os.environ.get("TOURNEY_BUILD", pytestconfig.rootpath / "build")
    call(
        *(*MAKE_WHEEL, pytestconfig.rootpath),
        "--config-settings=cmake.source-dir=tests/python/prebuilt",
        env=os.environ | {"TOURNEY_BUILD": str(build)},
        cwd=folder,
    )
    (made,) = folder.glob("tourney_games-*-cp39-abi3-*.whl")
    return made


@pytest.mark.usefixtures("package")
def test_the_wheel_gives_the_command_and_the_package(wheel, tourney, write, monkeypatch):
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


# Cells after the notebook's own, for what only a kernel shows.
SLOW_RUN = """
import time
class Slow(tourney.Strategy):
    def act(self):
        time.sleep(0.004)
        return 0
tourney.run({"players": [Slow, *field], "rounds": 40, "repetitions": 1}, jobs=1)
"""


@pytest.mark.usefixtures("package")
def test_the_notebook_installs_the_wheel_and_ranks_its_idea(wheel, tourney, write, monkeypatch):
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    home = tourney.folder / "env"
    call(sys.executable, "-m", "venv", "--without-pip", home)
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    kernel = [str(home / "bin/python"), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    write("jupyter/kernels/new/kernel.json", json.dumps({"argv": kernel, "display_name": "new"}))
    for name, value in {"JUPYTER_PATH": "jupyter", "IPYTHONDIR": "ipython"}.items():
        monkeypatch.setenv(name, str(tourney.folder / value))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    for name in ("MPLBACKEND", "PYTHONPATH"):
        monkeypatch.delenv(name, raising=False)
    shutil.copytree(wheel.parent, "dist")
    os.mkdir("docs")

    notebook = nbformat.read(tourney.source / "docs/first-idea.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(SLOW_RUN))
    start = {"metadata": {"path": "docs"}}
    nbclient.NotebookClient(notebook, kernel_name="new", resources=start).execute()

    assert (packages / "tourney/py.typed").exists() and os.listdir("docs") == ["ledger.pdf"]
    *outputs, bar, _ = (one for cell in notebook.cells for one in cell.get("outputs", ()))
    assert bar.output_type == "display_data" and bar.data["text/html"] == ""
    assert sum("image/png" in one.get("data", ()) for one in outputs) == 4
    assert any("<td>ledger</td>" in one.get("data", {}).get("text/html", "") for one in outputs)
    assert any(re.match(r"The ledger ranks \d+ of 10", one.get("text", "")) for one in outputs)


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
