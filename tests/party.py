"""A campaign in the database, set up and played through the real commands."""

import itertools
from contextlib import contextmanager
from unittest import mock

from django.test import Client

from campaigns.commands import campaigns, characters, members, scenes, signing
from campaigns.commands.playing import submit
from campaigns.commands.requests import Asked, Writing
from campaigns.prose.markup import from_text
from campaigns.visibility import Reader
from rpw.accounts.models import User

PASSWORD = "a long walk in the sand"
_numbers = itertools.count(1)


def new_user(name):
    return User.objects.create_user(f"{name}{next(_numbers)}", password=PASSWORD)


def client_of(member_or_user):
    client = Client()
    if member_or_user:
        client.force_login(getattr(member_or_user, "user", member_or_user))
    return client


@contextmanager
def loaded_dice(*faces):
    """The next dice show these faces. The ledger of such rolls does not verify."""
    left = list(faces)
    with mock.patch.object(signing, "dice_of", lambda _signature: lambda _sides: left.pop(0)):
        yield
    assert not left, f"{left} were never rolled"


class Party:
    """`gm`, `ana` and `ben` are members. Ana plays `ilse`, and Ben plays `tome`."""

    def __init__(self, system, *, public=False, sheet=None):
        details = campaigns.NewCampaign(name="The Salt Ledger", system=system, public=public)
        self.gm = campaigns.create_campaign(user=new_user("gm"), details=details)
        self.ana, self.ben = self.join("ana"), self.join("ben")
        self.ilse = self.character(self.ana, "Ilse Varr", sheet)
        self.tome = self.character(self.ben, "Tomé Rask", sheet)
        self.scene = self.open_scene("The cistern")

    @property
    def campaign(self):
        self.gm.campaign.refresh_from_db()
        return self.gm.campaign

    def reader(self, member):
        return Reader(self.campaign, member)

    def join(self, name, role="player"):
        invitation = members.invite(member=self.gm, details=members.NewInvitation(role=role))
        return members.accept_invitation(user=new_user(name), invitation=invitation)

    def character(self, member, name, sheet=None, kind=None):
        casting = characters.Casting(kind=kind) if kind else None
        identity = characters.Identity(name=name)
        return characters.create_character(member=member, identity=identity, sheet=sheet, casting=casting)

    def open_scene(self, title, only=None):
        limits = {} if only is None else {"limited": True, "characters": [str(c.id) for c in only]}
        return scenes.open_scene(member=self.gm, details=scenes.SceneDetails(title=title, **limits))

    def set_pools(self, **values):
        base = {key: value for key, value in self.campaign.pools.items() if key != "v"}
        campaigns.set_by_hand(member=self.gm, subject="pools", base=base, edited=values)

    def post(self, member, text, *, voice=None, to=None, scene=None, moves=(), **more):
        writing = Writing(
            from_text(text), str(getattr(voice, "id", voice)) if voice else None, to and [str(c.id) for c in to]
        )
        return submit(member=member, scene=scene or self.scene, writing=writing, moves=moves, **more).post

    def declare(self, member, character, input, *, text="I try.", kind=None, to=None, scene=None, **asked):
        kind = kind or f"{self.gm.campaign.system}.test"
        moves = [Asked(kind, input, who=str(character.id) if character else "gm", **asked)]
        writing = Writing(from_text(text), audience=to and [str(c.id) for c in to])
        return submit(member=member, scene=scene or self.scene, writing=writing, moves=moves).action

    def move(self, member, action, name, input=None, *, text="", nonce=None, **asked):
        moves = [Asked(name, input or {}, action=str(action.id), **asked)]
        receipt = submit(member=member, scene=action.scene, writing=Writing(from_text(text)), moves=moves, nonce=nonce)
        action.refresh_from_db()
        return receipt

    def table_move(self, member, name, input=None, *, on_post=None, scene=None, **asked):
        return submit(
            member=member, scene=scene or self.scene, moves=[Asked(name, input or {}, **asked)], on_post=on_post
        )
