"""Where plugins are found, and what is said about those that will not load."""

import shutil

import pytest


def patched(library, offset, data):
    return library[:offset] + data + library[offset + len(data) :]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda library: library[: len(library) // 2], "truncated"),
        (lambda library: library[:20], "truncated"),
        (lambda library: b"", "truncated"),
        (lambda library: b"int main() {}\n" * 9, "not a shared library"),
        (lambda library: patched(library, 18, b"\x15\0"), "another processor architecture"),
        (lambda library: patched(library, 4, b"\1"), "another processor architecture"),
        (lambda library: library.replace(b"plugin_entry", b"plugin_other"), "not a tourney plugin"),
    ],
)
def test_a_damaged_library_gets_its_own_message(tourney, damage, cause):
    library = tourney.plugin("steady_cooperating").read_bytes()
    (tourney.folder / "my plugin.so").write_bytes(damage(library))
    stderr = tourney.run({"plugins": ["my plugin.so"], "players": ["steady"]}, status=2).stderr
    assert "my plugin.so: " in stderr
    assert cause in stderr


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("steady_future_abi", "ABI version 99"),
        ("steady_crashing", "while loading, it crashed"),
        ("absent", ""),
    ],
)
def test_a_named_library_that_will_not_load_stops_the_run(tourney, name, cause):
    results = tourney.run({"plugins": [tourney.plugin(name)], "players": ["random"]}, status=2)
    assert f"{name}.so" in results.stderr
    assert cause in results.stderr
    assert not results.folder.exists()


def test_the_plugin_path_is_searched_and_its_broken_files_are_passed_over(tourney):
    shelf = tourney.folder / "shelf"
    shelf.mkdir()
    for name in ("steady_crashing", "steady_defecting", "steady_future_abi"):
        shutil.copy(tourney.plugin(name), shelf)
    env = {"TOURNEY_PLUGIN_PATH": f"/nowhere::{shelf}:{shelf}"}
    results = tourney.run({"players": ["steady", "cooperator"]}, env=env)
    assert float(results.pairing("steady", "cooperator")["avg_payoff"]) == 5
    assert results.stderr.count("passing over") == 2


def test_two_builds_of_one_strategy_can_meet(tourney):
    kind, mean = tourney.plugin("steady_cooperating"), tourney.plugin("steady_defecting")
    stderr = tourney.run({"plugins": [kind, mean], "players": ["steady"]}, status=2).stderr
    assert kind.name in stderr
    assert mean.name in stderr
    players = [{"strategy": "steady", "name": file.stem, "plugin": file} for file in (kind, mean)]
    row = tourney.run({"players": players}).pairing(mean.stem, kind.stem)
    assert float(row["avg_payoff"]) == 5


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda folder: (folder / "basic.so").write_text("homework"), "bundled plugin"),
        (lambda folder: (folder / "basic.so").unlink(), "basic.so: cannot read"),
        (shutil.rmtree, "folder of bundled plugins is missing"),
    ],
)
def test_a_damaged_installation_is_an_error(tourney, damage, cause):
    (tourney.folder / "bin").mkdir()
    tourney.program = shutil.copy(tourney.program, tourney.folder / "bin")
    bundled = "lib/tourney/plugins"
    damage(shutil.copytree(tourney.build / bundled, tourney.folder / bundled))
    assert cause in tourney.run({"players": [{"tag": "axelrod-first"}]}, status=2).stderr
    assert cause in tourney("list", status=2).stderr
