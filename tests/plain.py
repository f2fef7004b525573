"""The plain test of each game, as outside programs play it."""

from typing import NamedTuple

import pytest


class Plain(NamedTuple):
    system: str
    declare: dict
    other_skill: dict
    difficulty: dict
    hopeless: dict


GAMES = [
    Plain(
        "dune", {"skill": "communicate", "drive": "faith"}, {"skill": "battle"}, {"difficulty": 1}, {"difficulty": 5}
    ),
    Plain(
        "exalted",
        {"attribute": "perception", "ability": "awareness"},
        {"ability": "occult"},
        {"difficulty": 1},
        {"difficulty": 9},
    ),
    Plain("d100", {"skill": "Stealth"}, {"skill": "Drive"}, {"modifier": 20}, {"modifier": -60}),
]
DUNE = GAMES[0]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.system)
