"""MkDocs hooks that let the manual stay plain files which link into the checkout."""

import os
import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

ROOT = Path(__file__).resolve().parent.parent
DOCS = ROOT / "docs"
LINK = re.compile(r"(?<=\]\()\.\./[^)#\s]+")


def on_config(config: MkDocsConfig) -> None:
    """The menu has a section for each heading of the first page, and a page for each table row."""
    config.nav = [{"Contents": "README.md"}]
    for section in (DOCS / "README.md").read_text(encoding="utf-8").split("\n## ")[1:]:
        rows = re.findall(r"(?m)^\| \[([^]]+)\]\(([^)]+)\)", section)
        config.nav.append({section.partition("\n")[0]: [{title: page} for title, page in rows]})


def place_in_site(target: Path) -> str:
    """Where a file or folder of the checkout is copied to. A folder becomes a list of its files."""
    place = "source/" + target.relative_to(ROOT).as_posix().removeprefix(".")
    return f"{place}/index.md" if target.is_dir() else place + ".txt" * (target.suffix == ".md")


def outside_target(page: File, link: str) -> Path | None:
    target = (DOCS / page.src_uri).parent.joinpath(link).resolve()
    return None if target.is_relative_to(DOCS) else target


def on_files(files: Files, config: MkDocsConfig) -> None:
    wanted = {
        target
        for page in files.documentation_pages()
        for link in LINK.findall(page.content_string)
        if (target := outside_target(page, link))
    }
    unlisted = InclusionLevel.NOT_IN_NAV
    for folder in [target for target in wanted if target.is_dir()]:
        held = sorted(f for f in folder.rglob("*") if f.is_file() and "__pycache__" not in f.parts)
        wanted |= set(held)
        place = place_in_site(folder)
        links = [os.path.relpath(place_in_site(file), os.path.dirname(place)) for file in held]
        listing = "".join(f"- [{link}]({link})\n" for link in links)
        content = f"# {folder.relative_to(ROOT)}\n\n{listing}"
        files.append(File.generated(config, place, content=content, inclusion=unlisted))
    for file in filter(Path.is_file, wanted):
        files.append(File.generated(config, place_in_site(file), abs_src_path=str(file)))


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    def moved(link: re.Match[str]) -> str:
        target = outside_target(page.file, link[0])
        folder = os.path.dirname(page.file.src_uri) or "."
        return os.path.relpath(place_in_site(target), folder) if target else link[0]

    return LINK.sub(moved, markdown)
