"""What an installed tree holds besides the program."""

import re
import shutil
import subprocess


def test_every_link_in_the_installed_manual_leads_somewhere(installed):
    shared = installed / "share/tourney"
    pages = [*shared.glob("*.md"), *shared.glob("docs/**/*.md")]
    assert len(pages) > 10
    for page in pages:
        text = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_it_has_its_own_specs_man_page_completions_and_notices(tourney, installed):
    tourney.program = installed / "bin/tourney"
    assert str(installed) in tourney("specs").stdout
    assert "is valid" in tourney("check", "cjal-vs-classics").stdout
    for file in ["man/man1/tourney.1", "bash-completion/completions/tourney", "tourney/NOTICE"]:
        assert "tourney" in (installed / "share" / file).read_text(encoding="utf-8")


def test_the_citation_is_of_this_version(tourney):
    version = tourney("--version").stdout.split()[1]
    assert f"\nversion: {version}\n" in (tourney.source / "CITATION.cff").read_text()


def test_new_needs_only_a_compiler(tourney):
    (tourney.folder / "bin").mkdir()
    (tourney.folder / "bin/c++").symlink_to(shutil.which("c++"))
    printed = tourney("new", "an idea", "--language", "c", env={"PATH": "bin"}).stdout
    assert "cmake" not in printed
    script = " && ".join(re.findall(r"(?m)^  (.*)", printed))
    said = subprocess.check_output(["sh", "-c", script], cwd=tourney.folder, text=True)
    assert "strategy_test" in script and "1 passed, 0 failed" in said
