import sys
import textwrap

import pytest


@pytest.fixture
def write(tmp_path):
    """Writes a file in the scratch folder, from indented text."""

    def write_file(name, text):
        file = tmp_path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return file

    return write_file


@pytest.fixture
def package(tourney, monkeypatch, tmp_path_factory):
    """The package of the build tree, with the scratch folder as the working directory."""
    monkeypatch.syspath_prepend(tourney.build / "lib/tourney/python")
    monkeypatch.chdir(tourney.folder)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))
    import tourney.testing as testing

    return sys.modules[testing.__package__]
