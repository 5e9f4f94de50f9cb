"""The manual's files: both languages in step, and no link that leads nowhere."""

import re

import pytest

from kinner.gui.help.contents import FOLDER, PAGES, folder_of, follow, headings
from kinner.gui.help.links import TOPICS

CHINESE = folder_of("zh_CN")
FOR_DEVELOPERS = {"benchmarks", "development", "releases"}


def links(page):
    prose = re.sub(r"`[^`\n]*`", "", page.read_text("utf-8"))
    return [it for it in re.findall(r"\]\(([^)]+)\)", prose) if "://" not in it]


def test_every_users_page_is_listed_and_exists_in_chinese():
    assert {it.stem for it in FOLDER.glob("*.md")} - FOR_DEVELOPERS == set(PAGES)
    assert {it.stem for it in CHINESE.glob("*.md")} == set(PAGES)


@pytest.mark.parametrize("name", PAGES)
def test_both_languages_have_the_same_headings(name):
    english, chinese = (headings(folder / f"{name}.md") for folder in (FOLDER, CHINESE))
    assert [it.level for it in chinese] == [it.level for it in english]
    assert re.search("[一-鿿]", " ".join(it.text for it in chinese))


@pytest.mark.parametrize("page", sorted(FOLDER.rglob("*.md")), ids=lambda it: it.as_posix()[-24:])
def test_each_link_and_picture_is_there(page):
    for link in links(page):
        assert (page.parent / link.partition("#")[0]).exists(), link
        if "#" in link:
            follow(link, page)  # a ValueError names a heading that is gone


def test_each_topic_of_the_window_is_there():
    assert {follow(it, FOLDER / "tutorial.md").page.stem for it in TOPICS.values()} <= set(PAGES)


@pytest.mark.parametrize("name", PAGES)
def test_chinese_paragraphs_are_not_wrapped(name):
    """A line break inside one would show as a gap between two characters."""
    text = (CHINESE / f"{name}.md").read_text("utf-8")
    assert re.findall(r".{5}[一-鿿，。；]\n[一-鿿“]", re.sub(r"(?s)```.*?```", "", text)) == []
