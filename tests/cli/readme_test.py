import re


def test_the_readme_spec_ranks_its_players(tourney):
    blocks = dict(tourney.examples("README.md"))
    assert blocks["text"] in tourney("run", tourney.spec(blocks["yaml"])).stdout
    folder = tourney.folder / "results/runs/spec"
    assert len((folder / "leaderboard.csv").read_text().splitlines()) == 6
    assert (folder / "report.html").exists()


def test_every_link_in_the_manual_leads_somewhere(tourney):
    for page in [tourney.source / "README.md", *tourney.source.glob("docs/**/*.md")]:
        text = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
