"""Using an asset, and defeat (D28, D29)."""

from dataclasses import replace
from typing import Annotated, Literal, TypeAlias

from rules.core.asking import Ask, Choice, Hint, Hints
from rules.core.display import Panel
from rules.core.documents import Label, Line
from rules.core.phrases import Phrase, Words, _, in_context
from rules.core.refusal import Refusal
from rules.core.state import Seat
from rules.systems.dune.changing_traits import require_name
from rules.systems.dune.conflict.deed import Declared, DeclareDeed, Deed, Deeds, With, mask, roller_for
from rules.systems.dune.conflict.field import SIDES, Conflict, Fighter, Piece, Side
from rules.systems.dune.conflict.layouts import LAYOUTS
from rules.systems.dune.conflict.tokens import (
    Token,
    conflict_of,
    enemy_assets,
    fighters,
    label_of,
    owner_of,
    readers_of,
    require_token,
    token_choices,
)
from rules.systems.dune.momentum import check_room_for_asset, create_asset
from rules.systems.dune.outcome import points
from rules.systems.dune.questions import Question, Questions
from rules.systems.dune.sheet import Asset
from rules.systems.dune.state import Claim, TableTurn, Test, TestPlay
from rules.systems.dune.table import DuneTable, is_hidden, seat_of
from rules.systems.dune.traits import (
    SCENE,
    Held,
    Ref,
    add_trait,
    choices_of,
    find,
    in_play,
    places,
    remove,
    traits_at,
)

LONGEST_NAME = 80

Aim: TypeAlias = Literal["attack", "remove", "trait", "asset", "obstacle", "learn", "clear", "aid"]
AIMS: dict[Aim, Phrase] = {
    "attack": in_context("aim", "Attack"),
    "remove": _("Remove an enemy asset"),
    "trait": _("Create a trait"),
    "asset": _("Create an asset"),
    "obstacle": _("Overcome an obstacle"),
    "learn": _("Learn something"),
    "clear": _("Clear a trait from an ally"),
    "aid": _("Aid a defeated ally"),
}


def defences(table: DuneTable, target: Fighter) -> list[Piece]:
    """The defensive assets of the target's side, in the target's zone."""
    side = {fighter.id for fighter in conflict_of(table).fighters if fighter.side == target.side}
    return [a for a in table.scene.assets if a.defensive and a.zone == target.zone and a.owner in side]


class Use(Deed):
    aim: Aim = "attack"
    target: str = ""  # a fighter, an asset, a place or a trait, as the aim needs
    text: str = ""
    quality: int = 0
    dealt: int | None = None  # the points of a hit

    def heading(self) -> Words:
        return _("{aim}: “{text}”", aim=AIMS[self.aim], text=self.text) if self.text else AIMS[self.aim]

    def can_score(self, table: DuneTable) -> bool:
        return super().can_score(table) or (self.dealt is not None and self.fought_in(table) is not None)

    def on_achieved(self, play: TestPlay) -> None:
        table, conflict = play.table, self.fought_in(play.table)
        if conflict is None:
            return
        fighter = conflict.fighter(self.target)
        if self.aim == "attack" and fighter:
            fighter.requirement, self.dealt = fighter.requirement or self._requirement(table, conflict, fighter), 0
        elif self.aim == "aid" and fighter and fighter.defeated:
            fighter.harm = fighter.requirement - 1
            play.tell(_("{who} is back in the conflict.", who=fighter.label), only=readers_of(table, fighter))
        elif self.aim == "remove" and (asset := table.scene.asset(self.target)):
            table.scene.assets.remove(asset)
            play.tell(_("“{asset}” is out of play.", asset=asset.name), only=readers_of(table, asset))
        elif self.aim == "trait":
            add_trait(traits_at(table, self.target), self.text)
            where = places(table, Seat(gm=True)).get(self.target, _("The scene"))
            play.tell(_("{what}.", what=_("New trait: “{trait}” ({where})", trait=self.text, where=where)))
        elif self.aim == "asset" and fighter:
            create_asset(table, fighter.id, Asset(name=self.text)).owner_hidden = not (self.character or self.name)
            play.tell(_("{what}.", what=_("New asset: “{asset}”", asset=self.text)))
        elif self.aim == "learn" and self.text:
            play.open(Questions.kind, Question(character=self.character, text=self.text))
        elif self.aim == "clear":
            traits = in_play(table, Seat(gm=True), table.characters)
            if held := next((held for held in traits if held.ref == self.target), None):
                remove(table, held)
                play.tell(_("{what}.", what=_("“{trait}” is gone", trait=held.name)))

    def on_recount(self, play: TestPlay) -> None:
        conflict = self.fought_in(play.table)
        target = conflict.fighter(self.target) if conflict else None
        if conflict is None or target is None or self.dealt is None:
            return
        dealt = max(int(target.minor), points(self, self.quality))
        target.harm, self.dealt = max(0, target.harm + dealt - self.dealt), dealt
        told = _("{who} is hit: {n} of {limit}.", who=target.label, n=target.harm, limit=target.requirement)
        play.tell(
            _("{who} is defeated.", who=target.label) if target.defeated else told, only=readers_of(play.table, target)
        )
        if conflict.winner:
            play.tell(_("{side} is the last side standing.", side=SIDES[conflict.winner]))

    def _requirement(self, table: DuneTable, conflict: Conflict, target: Fighter) -> int:
        if target.minor:
            return 1
        if self.rival and self.rival_throw:
            skill = self.rival.ratings[0]
        else:
            skill = target.ratings[0] or table.characters[target.id].sheet.skills[LAYOUTS[conflict.kind].skill]
        return skill + max((asset.quality for asset in defences(table, target)), default=0)


class Purpose(With):
    aim: Annotated[Aim, Ask(_("In order to"), choices=AIMS)] = "attack"
    target: Annotated[Ref | None, Ask(_("Target"))] = None
    text: Annotated[Line, Ask(_("Name"))] = ""


class Usage(Declared, Purpose):
    piece: Annotated[Label | None, Ask(_("Using"))] = None


class DeclareUse(DeclareDeed[Use, Usage]):
    name = "dune.use"
    label = _("Use an asset")
    input = Usage
    deed = Use

    def hints(self, turn: TableTurn, given: Usage | None) -> Hints:
        fighter = owner_of(turn.table, self.token(turn, given))
        assert fighter
        targets = {aim: _targets(turn, fighter.side, aim) for aim in AIMS}
        aims = [aim for aim in AIMS if targets[aim] or aim in ("obstacle", "learn")]
        aim = given.aim if given and given.aim in aims else aims[0]
        asks = {"trait": _("The trait"), "asset": _("Name"), "learn": _("Your question"), "obstacle": _("The obstacle")}
        common = self.common_hints(turn, given)
        return {
            **common,
            "piece": replace(common["piece"], value=_best_weapon(turn.table, self.token(turn, None)).id),
            "aim": Hint(aims[0], [Choice(key, AIMS[key]) for key in aims]),
            "target": Hint(targets[aim][0].value if targets[aim] else None, targets[aim]),
            "text": Hint(label=asks.get(aim), hidden=aim not in asks),
        }

    def plan(self, turn: TableTurn, deed: Use, token: Token, given: Usage) -> None:
        table, deed.aim = turn.table, given.aim
        if isinstance(token, Piece):
            deed.quality, ref = token.quality, f"asset:{token.id}/{token.name}"
            if not token.hidden and all(claim.ref != ref for claim in deed.claims):
                deed.claims.append(Claim(ref=ref, name=token.name, shift=0, quality=token.quality))
        if given.aim in ("trait", "asset", "learn", "obstacle"):
            deed.text = given.text
        if given.aim in ("trait", "asset"):
            require_name(given.text, "text")
            if len(given.text) > LONGEST_NAME:
                raise Refusal(
                    "too_long", _("It can have at most {limit} characters.", limit=LONGEST_NAME), field="text"
                )
        if given.aim == "trait":
            deed.target = given.target or SCENE
            if deed.target not in places(table, seat_of(table, turn.who)):
                raise Refusal("unknown_place", _("Choose where the trait goes."), field="target")
        elif given.aim == "clear":
            deed.target = find(_on_allies(turn, deed.side), given.target, "target").ref
        elif given.aim not in ("learn", "obstacle"):
            wanted = given.target or (deed.fighter if given.aim == "asset" else None)
            self._aim_at(table, deed, require_token(_tokens(turn, deed.side, given.aim), wanted, "target"))

    def _aim_at(self, table: DuneTable, deed: Use, target: Token) -> None:
        deed.target, owner = target.id, owner_of(table, target)
        if deed.aim == "asset":
            check_room_for_asset(table.scene.assets, "text")
        if deed.aim in ("attack", "remove") and owner and owner.id != deed.fighter:
            deed.rival = roller_for(owner)
        if isinstance(target, Fighter):
            deed.extra += len(defences(table, target)) if deed.aim == "attack" else 0
        else:
            deed.text = "" if target.hidden else target.name
            if deed.rival and owner and target.owner_hidden:
                mask(deed.rival, table)


def _best_weapon(table: DuneTable, fighter: Token) -> Token:
    shown = [a for a in table.scene.assets if a.owner == fighter.id and a.zone and not (a.hidden or a.owner_hidden)]
    weapons = [asset for asset in shown if not asset.defensive]
    return max(weapons, key=lambda asset: asset.quality) if weapons else fighter


def _tokens(turn: TableTurn, side: Side, aim: Aim) -> list[Token]:
    if aim == "remove":
        return enemy_assets(turn.table, side, turn.who)
    known = fighters(turn.table, seat_of(turn.table, turn.who))
    return [f for f in known if (f.side != side) == (aim == "attack") and f.defeated == (aim == "aid")]


def _on_allies(turn: TableTurn, side: Side) -> list[Held]:
    allies = [fighter.name or fighter.id for fighter in conflict_of(turn.table).fighters if fighter.side == side]
    borne = [f"{kind}:{ally}" for ally in allies for kind in ("complication", "character", "thing")]
    return [held for held in in_play(turn.table, seat_of(turn.table, turn.who), allies) if held.place in borne]


def _targets(turn: TableTurn, side: Side, aim: Aim) -> list[Choice]:
    if aim == "trait":
        return [Choice(key, label) for key, label in places(turn.table, seat_of(turn.table, turn.who)).items()]
    if aim == "clear":
        return choices_of(sorted(_on_allies(turn, side), key=lambda held: not held.is_complication))
    return [] if aim in ("learn", "obstacle") else token_choices(turn.table, _tokens(turn, side, aim))


class Uses(Deeds):
    kind = DeclareUse.name
    label = DeclareUse.label
    state = Use
    declaration = DeclareUse()

    def view(self, state: Test, table: DuneTable, seat: Seat) -> Test:
        if isinstance(state, Use) and not seat.knows(state.actor):
            is_plain = state.aim in ("attack", "aid") and not is_hidden(table, state.target, seat)
            state.target = state.target if is_plain else ""
        return super().view(state, table, seat)

    def card(self, state: Test, table: DuneTable, seat: Seat) -> Panel:
        assert isinstance(state, Use)
        panel, conflict = super().card(state, table, seat), state.fought_in(table)
        if conflict and not state.rival and (target := conflict.fighter(state.target)):
            return replace(panel, lines=[_("→ {who}", who=label_of(target)), *panel.lines])
        return panel
