import re

import pytest
from django.test import Client

from tools.catalogues import ROOT
from tools.messages import translations

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
GUIDES = [(language, name) for language in ("en", "es") for name in ("player", "gm")]


def guide(language, name):
    return (ROOT / "docs" / "guides" / language / f"{name}.md").read_text()


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\((?!\w+:|/)([^)#]*)#?([^)]*)\)", prose):
        yield (page.parent / target).resolve() if target else page, anchor


def test_every_link_leads_somewhere():
    every = [(page.name, target, anchor) for page in PAGES for target, anchor in links(page)]
    assert [link for link in every if not link[1].exists() or (link[2] and link[2] not in anchors(link[1]))] == []


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) - {target for target, _anchor in links(PAGES[0])} == set()


@pytest.mark.parametrize(("language", "name"), GUIDES)
def test_what_a_guide_has_in_bold_is_a_label_of_the_site(language, name):
    labels = {source.message if language == "en" else spanish[0] for _path, source, spanish in translations()}
    bold = set(re.findall(r"\*\*(.+?)\*\*", guide(language, name)))
    assert len(bold) > 10
    assert bold - labels == set()


@pytest.mark.django_db
@pytest.mark.parametrize(("language", "name"), GUIDES)
def test_the_site_shows_a_guide_in_the_readers_language(language, name):
    first_heading = re.search(r"^## (.+)", guide(language, name), re.MULTILINE)[1]
    assert f"<h2>{first_heading}</h2>" in Client().get(f"/guides/{name}/", headers={"Accept-Language": language}).text
