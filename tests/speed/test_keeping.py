"""What is kept of a scene's page never shows in place of what is true now."""

import random
import re

import pytest
from django.test import Client

from campaigns.commands import bookmarks, characters, members, posts, uploads
from campaigns.commands.characters import Casting, Identity
from campaigns.web.keeping import EDITIONS, SETTLED
from campaigns.web.shelf import Shelf
from tests.party import client_of
from tests.plain import DUNE
from tests.writing.test_images import picture

CHANGES = {
    "a post": lambda party: party.post(party.gm, "More."),
    "an edit": lambda party: posts.edit_post(member=party.ben, post=party.said, html="<p>He runs.</p>"),
    "a deletion": lambda party: posts.delete_post(member=party.ben, post=party.said),
    "a whisper made of it": lambda party: posts.amend_audience(member=party.gm, post=party.said, audience=[]),
    "a bookmark": lambda party: bookmarks.bookmark(member=party.ana, post=party.said),
    "a portrait": lambda party: uploads.set_portrait(member=party.ben, character=party.tome, file=picture()),
    "a new name": lambda party: characters.edit_character(
        member=party.ben, character=party.tome, identity=Identity(name="Rask")
    ),
    "a hidden character": lambda party: characters.edit_character(
        member=party.gm, character=party.tome, casting=Casting(kind="hidden")
    ),
    "a move": lambda party: party.move(party.gm, party.action, "set_difficulty", DUNE.difficulty),
    "a pool": lambda party: party.set_pools(threat=9),
    "a new role": lambda party: members.change_role(
        member=party.gm, id=party.ana.id, details=members.Seating(role="spectator")
    ),
}


def read(client, party, **headers):
    """Without what is different each time."""
    client.get(party.scene.get_absolute_url())
    page = client.get(party.scene.get_absolute_url(), headers=headers).text
    return re.sub(r'(csrfmiddlewaretoken" value|fallback" value|data-token)="[^"]*"|\d+ min', "", page)


def read_afresh(client, party, **headers):
    EDITIONS.clear()
    SETTLED.clear()
    return read(client, party, **headers)


@pytest.fixture
def party(party):
    party.said = party.post(party.ben, "He waits.", voice=party.tome)
    party.action = party.declare(party.ana, party.ilse, DUNE.declare, text="She counts.")
    return party


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_shows_at_once(party, change):
    ana = client_of(party.ana)
    before = read(ana, party)
    CHANGES[change](party)
    assert before != read(ana, party) == read_afresh(ana, party)


def test_a_page_is_kept_for_one_language_and_one_zone(party):
    ana = client_of(party.ana)
    english = read(ana, party)
    assert english != read(ana, party, accept_language="es") == read_afresh(ana, party, accept_language="es")
    assert read(ana, party) == english
    ana.cookies["zone"] = "Asia/Tokyo"
    assert english != read(ana, party) == read_afresh(ana, party)


def test_a_kept_form_works_in_each_of_a_members_browsers(party):
    party.move(party.gm, party.action, "set_difficulty", DUNE.difficulty)
    phone, desk = Client(enforce_csrf_checks=True), Client(enforce_csrf_checks=True)
    for client in (phone, desk):
        client.force_login(party.ana.user)
        read(client, party)
    page = desk.get(party.scene.get_absolute_url()).text
    address, token = re.search(
        r'action="(/actions/[^"]+/roll/)".*?csrfmiddlewaretoken" value="(\w+)"', page, re.S
    ).groups()
    assert desk.post(address, {"csrfmiddlewaretoken": token, "refresh": 1}).status_code == 200


def test_a_shelf_is_bounded_in_bytes_and_one_long_page_pushes_nothing_out():
    shelf, chance = Shelf(most_bytes=100_000, seconds=60), random.Random(1)
    pages = {b"%d" % n: "ñ" + chance.randbytes(5000).hex() for n in range(40)}
    pages[b"long"] = chance.randbytes(60_000).hex()
    for key, page in pages.items():
        assert shelf.get(key, lambda page=page: page) == page
    newest_first = list(pages)[::-1]
    still = [key for key in newest_first if shelf.get(key, lambda: pages[b"long"] + "!") == pages[key]]
    assert 12 < len(still) < 20 and still == newest_first[1 : len(still) + 1]
