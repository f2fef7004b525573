"""The plain test (D3 to D8, D19)."""

from typing import Annotated, Any

from pydantic import Field

from rules.core.asking import Ask, Choice, Hint, Hints
from rules.core.common_moves import Answer, AskBack, Resolve, Settle, Withdraw
from rules.core.display import Panel
from rules.core.documents import Input, Label
from rules.core.four_steps import FourSteps, RollDice, SetDifficulty
from rules.core.mechanic import Prospect
from rules.core.move import Move
from rules.core.phrases import Words, _
from rules.core.refusal import Refusal
from rules.core.state import Seat, State
from rules.core.turn import Play, Turn
from rules.systems.dune.mechanic import DUNE_TEST, DuneSpec
from rules.systems.dune.sheet import DRIVES, SKILLS, Drive, Sheet, Skill
from rules.systems.dune.table import MOST_MOMENTUM, DuneTable

DICE_PRICES = (0, 1, 3, 6)
THREAT_PER_DIFFICULTY = 2


class Approach(Input):
    skill: Annotated[Skill | None, Ask(_("Skill"), choices=SKILLS, blank=_("Leave it to the GM"))] = None
    drive: Annotated[Drive | None, Ask(_("Drive"), choices=DRIVES, blank=_("Leave it to the GM"))] = None
    focus: Annotated[Label | None, Ask(_("Focus"))] = None


class Test(State):
    skill: Skill | None = None
    drive: Drive | None = None
    focus: str = ""
    ratings: tuple[int, int] = (0, 0)
    difficulty: int | None = None

    def take(self, approach: Approach, sheet: Sheet) -> None:
        self.skill, self.drive = approach.skill or self.skill, approach.drive or self.drive
        self.focus = self.focus if approach.focus is None else approach.focus
        if self.skill and self.drive:
            self.ratings = sheet.skills[self.skill], sheet.drives[self.drive]

    def spec(self, bought: int = 0) -> DuneSpec:
        skill, drive = self.ratings
        return DuneSpec(
            skill=skill, drive=drive, focus=bool(self.focus), pool=2 + bought, difficulty=self.difficulty or 0
        )

    def title(self) -> Words:
        if not (self.skill and self.drive):
            return _("A test, with the skill left to the GM")
        skill, drive = self.ratings
        return _("{skill} {a} + {drive} {b}", skill=SKILLS[self.skill], a=skill, drive=DRIVES[self.drive], b=drive)


def _choices(sheet: Sheet) -> dict[str, list[Choice]]:
    return {
        "skill": [Choice(key, label, sheet.skills[key]) for key, label in SKILLS.items()],
        "drive": [Choice(key, label, sheet.drives[key]) for key, label in DRIVES.items()],
        "focus": [Choice(focus, focus) for focus in sheet.focuses],
    }


class Declare(Move[None, DuneTable, Approach]):
    name = "dune.test"
    label = _("Test")
    input = Approach
    by = "characters"
    place = "main"

    def hints(self, turn: Turn[None, DuneTable], given: Approach | None) -> Hints:
        return {name: Hint(choices=found) for name, found in _choices(turn.table.characters[turn.who].sheet).items()}

    def apply(self, play: Play[None, DuneTable], given: Approach) -> None:
        test = Test(step="difficulty", character=play.who)
        test.take(given, play.table.characters[play.who].sheet)
        play.open(self.name, test)


class Difficulty(Input):
    difficulty: Annotated[int, Field(ge=0, le=20), Ask(_("Difficulty"), "buttons", {n: n for n in range(6)})] = 1


class Terms(Approach, Difficulty):
    raised: Annotated[int, Field(ge=0, le=5), Ask(_("Raise it with Threat, at 2 a step"), folded=True)] = 0


class SetTerms(SetDifficulty[Test, DuneTable, Terms]):
    input = Terms

    def hints(self, turn: Turn[Test, DuneTable], given: Terms | None) -> Hints:
        test, terms = turn.state, given or Terms()
        levels = [
            Choice(n, n, chance=self.prospect(turn, terms.model_copy(update={"difficulty": n})).chance)
            for n in range(6)
        ]
        choices = _choices(turn.table.characters[test.actor].sheet)
        return {
            "difficulty": Hint(test.difficulty, levels),
            **{name: Hint(getattr(test, name), found, folded=bool(test.skill)) for name, found in choices.items()},
        }

    def prospect(self, turn: Turn[Test, DuneTable], given: Terms) -> Prospect:
        test = turn.state.model_copy(update={"difficulty": given.difficulty + given.raised})
        test.take(given, turn.table.characters[test.actor].sheet)
        return Prospect(DUNE_TEST, test.spec())

    def check(self, turn: Turn[Test, DuneTable], given: Terms) -> None:
        if not ((given.skill or turn.state.skill) and (given.drive or turn.state.drive)):
            raise Refusal("skill_needed", _("Choose the skill and the drive."), field="skill")
        turn.table.pools.require_threat(given.raised * THREAT_PER_DIFFICULTY, "raised")

    def apply(self, play: Play[Test, DuneTable], given: Terms) -> None:
        test = play.state
        test.take(given, play.table.characters[test.actor].sheet)
        test.difficulty, test.step = given.difficulty + given.raised, "roll"
        if cost := given.raised * THREAT_PER_DIFFICULTY:
            play.table.pools.threat -= cost
            play.tell(_("The GM spends {n} Threat to raise the difficulty.", n=cost))


class BuyDice(Input):
    dice: Annotated[int, Field(ge=0, le=3), Ask(_("Extra dice"), "buttons")] = 0
    threat_given: Annotated[int, Field(ge=0, le=6), Ask(_("Of the price, give as Threat"), folded=True)] = 0


class Roll(RollDice[Test, DuneTable, BuyDice]):
    input = BuyDice

    def hints(self, turn: Turn[Test, DuneTable], given: BuyDice | None) -> Hints:
        odds = [Prospect(DUNE_TEST, turn.state.spec(n)).chance for n in range(len(DICE_PRICES))]
        return {"dice": Hint(choices=[Choice(n, f"+{n}", chance=chance) for n, chance in enumerate(odds)])}

    def prospect(self, turn: Turn[Test, DuneTable], given: BuyDice) -> Prospect:
        return Prospect(DUNE_TEST, turn.state.spec(given.dice))

    def check(self, turn: Turn[Test, DuneTable], given: BuyDice) -> None:
        owed, have = DICE_PRICES[given.dice] - given.threat_given, turn.table.pools.momentum
        if owed < 0:
            raise Refusal("overpaid", _("That is more than the price."), field="threat_given")
        if owed > have:
            detail = _("That takes {need} Momentum, and there is {have}.", need=owed, have=have)
            raise Refusal("not_enough_momentum", detail, field="dice")

    def apply(self, play: Play[Test, DuneTable], given: BuyDice) -> None:
        test, pools = play.state, play.table.pools
        pools.momentum -= DICE_PRICES[given.dice] - given.threat_given
        pools.threat += given.threat_given
        result = play.roll(DUNE_TEST, test.spec(given.dice), test.title()).result
        pools.momentum = min(MOST_MOMENTUM, pools.momentum + result.momentum)
        test.passed, test.step = result.passed, "resolve"


class PlainTest(FourSteps[Test, DuneTable]):
    kind = "dune.test"
    label = _("Test")
    state = Test
    declaration = Declare()
    difficulty = Difficulty
    moves = (SetTerms(), Roll(), Resolve(), AskBack(), Answer(), Settle(), Withdraw())

    def attempt(self, state: Test) -> Any:
        return (state.skill, state.drive) if state.skill and state.drive else None

    def terms(self, state: Test) -> Any:
        return state.difficulty, state.focus, state.ratings

    def card(self, state: Test, table: DuneTable, seat: Seat) -> Panel:
        lines: list[Words] = [_("focus {name}", name=state.focus)] if state.focus else []
        if state.difficulty is not None:
            lines.append(_("difficulty {n}", n=state.difficulty))
        return Panel(state.title(), lines)
