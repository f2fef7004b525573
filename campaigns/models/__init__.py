import pkgutil
from importlib import import_module

from campaigns.models.action import Action, Wait
from campaigns.models.campaign import Campaign
from campaigns.models.character import Character, Experience
from campaigns.models.journal import Change, Move, Submission
from campaigns.models.ledger import Entry, Roll
from campaigns.models.member import Invitation, Member, Role
from campaigns.models.post import Post, Voice
from campaigns.models.scene import Presence, Scene

__all__ = [
    "Action",
    "Campaign",
    "Change",
    "Character",
    "Entry",
    "Experience",
    "Invitation",
    "Member",
    "Move",
    "Post",
    "Presence",
    "Role",
    "Roll",
    "Scene",
    "Submission",
    "Voice",
    "Wait",
]

for _module in pkgutil.iter_modules(__path__, f"{__name__}."):
    import_module(_module.name)
