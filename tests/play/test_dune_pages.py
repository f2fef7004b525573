import re
from html import unescape

import pytest

from rpw.demo.dune import play
from tests.party import client_of

FORM_LINK = re.compile(r'href="([^"]*/moves?/[^"]*)"')


@pytest.mark.rule("D23")
def test_the_sample_conflict_opens_a_form_behind_every_link_and_keeps_the_lamps_owner_secret(db):
    stage = play()
    sefa = stage.campaign.characters.get(name="Sefa")
    for member, knows in ((stage.gm, True), (sefa.owner, False)):
        client = client_of(member)
        page = client.get(stage.scene.get_absolute_url()).text
        assert ("Oren Dace" in re.search(r"A shuttered lamp</b>.*?</small>", page, re.S)[0]) == knows
        links = {url.partition("?")[0]: unescape(url) for url in FORM_LINK.findall(page)}
        assert len(links) >= 5
        assert {url: code for url in links.values() if (code := client.get(url).status_code) != 200} == {}
