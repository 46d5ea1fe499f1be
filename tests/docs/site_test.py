import json
import subprocess
import sys


def test_the_manual_builds_into_a_site_that_can_be_searched(tourney):
    """MkDocs is strict: a page that the contents leave out fails, as does a link to no heading."""
    site = tourney.folder / "site"
    command = [sys.executable, "-m", "mkdocs", "build", "--site-dir", site]
    built = subprocess.run(command, cwd=tourney.source, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    index = json.loads((site / "search/search_index.json").read_text(encoding="utf-8"))
    assert any("until_stable" in entry["text"] for entry in index["docs"])
    assert (site / "source/results/collusion/impulse-response.png").exists()
