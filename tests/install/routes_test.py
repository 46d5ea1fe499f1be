"""Which route .ci/install takes, on systems that are made of stand-ins for apt, sudo and conda."""

import shutil
import subprocess

import pytest

TOOLS = ["bash", "env", "dirname", "grep", "sed", "awk", "head", "cmp", "cp", "rm", "touch", "id"]
APT = {
    "sudo": '[ "$1" != -n ] || shift; [ "$1" = true ] || "$@"',
    "apt-get": 'echo "$*" >>apt-calls',
    "apt-cache": "echo '  Candidate: 99'",
    "dpkg-query": "exit 1",
    "dpkg": '[ "$2" = 99 ]',
}
OLD_HIGHWAY = {"apt-cache": '[ "$2" = libhwy-dev ] && v=0.16 || v=99; echo "  Candidate: $v"'}
CONDA = {"micromamba": f"{shutil.which('mkdir')} .conda; echo >>conda-calls"}


@pytest.fixture
def install(tourney):
    (tourney.folder / "bin").mkdir()
    for tool in TOOLS:
        (tourney.folder / "bin" / tool).symlink_to(shutil.which(tool))
    shutil.copytree(tourney.source / ".ci", tourney.folder / ".ci")
    shutil.copy(tourney.source / "environment.yml", tourney.folder)

    def call(programs, *words, **variables):
        for name, script in programs.items():
            (tourney.folder / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
            (tourney.folder / "bin" / name).chmod(0o755)
        return subprocess.run(
            words or [".ci/install", "build"],
            cwd=tourney.folder,
            env={"PATH": str(tourney.folder / "bin"), **variables},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )

    return call


def uses_conda(install):
    return ".conda/bin" in install({}, ".ci/env", "env").stdout


def test_apt_comes_first(install, tmp_path):
    assert install(APT | CONDA).returncode == 0
    assert " libhwy-dev " in (tmp_path / "apt-calls").read_text()
    assert not uses_conda(install)


@pytest.mark.parametrize("system", [{}, APT | OLD_HIGHWAY, APT | {"apt-get": "exit 100"}])
def test_conda_forge_stands_in_for_apt_and_is_installed_once(install, tmp_path, system):
    assert install(system | CONDA).returncode == 0
    assert install(APT).returncode == 0
    assert uses_conda(install)
    assert (tmp_path / "conda-calls").read_text() == "\n"

    assert install(APT, FROM="apt").returncode == 0
    assert not uses_conda(install)


def test_building_the_wheel_does_not_change_the_route(install, tmp_path):
    assert install(APT | CONDA, ".ci/install", "wheel").returncode == 0
    assert (tmp_path / ".conda").exists() and not uses_conda(install)


@pytest.mark.parametrize(("system", "cause"), [({}, "no apt"), (APT | OLD_HIGHWAY, "libhwy-dev")])
def test_with_neither_one_message_says_what_to_install(install, system, cause):
    done = install(system)
    assert done.returncode == 1
    assert cause in done.stderr and "install micromamba" in done.stderr
    assert len(done.stderr.splitlines()) == 3
