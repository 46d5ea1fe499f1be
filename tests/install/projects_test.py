"""What a plugin's author does outside the checkout: install, start a project, build and run it."""

import os
import re
import shutil
import subprocess

import pytest

# Without any tourney that the developer has installed.
PATH = os.pathsep.join(p for p in os.get_exec_path() if not shutil.which("tourney", path=p))


def shell(script, folder, *programs):
    """Runs the script with these folders on the PATH, and returns its output."""
    process = subprocess.run(
        ["bash", "-c", script],
        cwd=folder,
        env=os.environ | {"PATH": os.pathsep.join([*map(str, programs), PATH])},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert process.returncode == 0, f"{script}\n{process.stdout}"
    return process.stdout


@pytest.mark.parametrize(
    ("language", "tree"),
    [("cpp", "built"), ("c", "installed"), ("python", "built"), ("python", "installed")],
)
def test_the_printed_commands_work(tourney, request, language, tree):
    prefix = tourney.build if tree == "built" else request.getfixturevalue("installed")
    new = f"'{prefix}/bin/tourney' new 'some place/My Idea' --language {language}"
    commands = re.findall(r"^  (.*)", shell(new, tourney.folder), re.MULTILINE)
    outputs = [shell(command, tourney.folder) for command in commands]

    ranked = tourney.results("results/runs/tournament").rows("leaderboard.csv")
    assert "my-idea" in [row["player"] for row in ranked]
    assert re.search("100% tests passed|The moves are as expected", outputs[-2])
    assert "1 passed, 0 failed" in outputs[-1]
    if language != "python":
        build = tourney.folder / "some place/My Idea/build"
        assert "-O3" in (build / "CMakeFiles/strategy.dir/flags.make").read_text()
        cache = (build / "CMakeCache.txt").read_text()
        assert f"tourney_DIR:PATH={prefix.resolve()}/lib/cmake/tourney" in cache


def test_the_tutorial(tourney, installed):
    for language, text in tourney.examples("docs/tutorial.md"):
        if language != "sh":
            (tourney.folder / text.split()[1]).write_text(text)
            continue
        for command in [text] if "<<" in text else text.splitlines():
            shell(command, tourney.folder, installed / "bin")

    def earnings(folder, player):
        return [
            float(row["final_avg_payoff"])
            for row in tourney.results(f"pupil/{folder}").rows("pairings.csv")
            if (row["player"], row["opponent"]) == (player, "tit-for-tat")
        ]

    # With one move in forty a stray D, cooperation earns 2.97 and defection 1.07.
    assert earnings("results", "pupil")[0] > 2.9
    assert earnings("results", "myopic")[0] < 1.2
    # Taking turns at D earns 2.5.
    assert earnings("sweep", "pupil") == pytest.approx([1.07, 2.5, 2.5, 2.97], abs=0.05)


def test_the_reference_examples_need_only_the_headers(tourney, installed):
    """Two builds of one id meet, one of them from a project that knows only C."""
    page = (tourney.source / "docs/reference/plugins/sdk.md").read_text()
    blocks = dict(tourney.examples("docs/reference/plugins/sdk.md"))
    assert dict(tourney.examples("README.md"))["cpp"] == blocks["cpp"]
    (tourney.folder / "grudger.cpp").write_text(blocks["cpp"])
    (tourney.folder / "grudger.c").write_text(blocks["c"])
    in_c = blocks["cmake"].replace("CXX", "C").replace(".cpp", ".c")
    (tourney.folder / "CMakeLists.txt").write_text(in_c)
    by_hand = re.search(r"g\+\+ .*", page)[0].replace("PREFIX", f"'{installed}'")
    shell(f"cmake -B build && cmake --build build && {by_hand}", tourney.folder, installed / "bin")
    assert not re.search("lib(boost|tourney|fmt)", shell("ldd grudger.so", tourney.folder))

    files = {"in-cpp": "grudger.so", "in-c": "build/grudger.so"}
    players = [{"strategy": "my-grudger", "name": name, "plugin": files[name]} for name in files]
    results = tourney.run({"players": [*players, "defector"], "rounds": 10})
    assert results.pairing("in-cpp", "in-c")["avg_payoff"] == "3"
    assert [results.pairing(name, "defector")["avg_payoff"] for name in files] == ["0.9", "0.9"]

    spec = tourney.spec({"players": ["my-grudger"], "plugins": list(files.values())})
    error = tourney("check", spec, status=2).stderr
    assert all(str(tourney.folder / file) in error for file in files.values())


def check_unpacked(tourney, prefix):
    assert (tourney.folder / prefix / "lib/cmake/tourney/tourneyConfig.cmake").exists()
    assert (tourney.folder / prefix / "include/tourney/strategy.hpp").exists()
    shared = re.search("are in (.*)[.]", shell(f"{prefix}/bin/tourney --help", tourney.folder))
    assert not os.path.exists(f"{shared[1]}/results/runs")
    spec = f"{shared[1]}/tournaments/cjal-vs-classics.yaml"
    played = shell(f"{prefix}/bin/tourney run {spec} --set rounds=20", tourney.folder)
    assert "cjal" in played


def test_the_packages(tourney):
    config = tourney.build / "CPackConfig.cmake"
    shell(f"cpack --config '{config}' -B dist", tourney.folder)
    (archive,) = (tourney.folder / "dist").glob("*.tar.gz")
    shell(f"tar xf '{archive}'", tourney.folder)
    check_unpacked(tourney, archive.name.removesuffix(".tar.gz"))
    if "DEB" not in re.search("CPACK_GENERATOR .*", config.read_text())[0]:
        pytest.skip("there is no .deb, since the libraries are not Debian's")

    (deb,) = (tourney.folder / "dist").glob("tourney_*.deb")
    depends = shell(f"dpkg-deb --field '{deb}' Depends", tourney.folder)
    assert "libyaml-cpp" in depends and "mpi" not in depends
    with_mpi = (tourney.build / "bin/tourney-mpi").exists()
    assert len(list(deb.parent.glob("tourney-mpi_*.deb"))) == with_mpi

    shell(f"dpkg-deb --extract '{deb}' root", tourney.folder)
    check_unpacked(tourney, "root/usr")
    debian = "PYTHONPATH=root/usr/lib/python3/dist-packages"
    assert "tourney 0." in shell(f"{debian} python3 -m tourney --version", tourney.folder)
