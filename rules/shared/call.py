"""The state of a called test, and the moves that keep its tally."""

from typing import Any

from rules.core.common_moves import AnyPlay, Unlisted
from rules.core.documents import Input, Json, Part
from rules.core.phrases import Mention, _
from rules.core.state import DONE, GM, WITHDRAWN, State
from rules.core.table import Action, AnyTable
from rules.core.turn import Sequel

KIND = "call"


class Called(Part):
    character: str
    answered: bool = False
    finished: bool = False
    passed: bool | None = None
    private: bool = False  # they answered in a whisper


class Call(State):
    id: str = ""
    called: list[Called]
    any_pass: bool = False
    skill: Json = {}
    skill_words: list[Any] = []
    difficulty: Json = {}
    if_passed: str = ""
    if_failed: str = ""

    def of(self, character: str) -> Called:
        return next(called for called in self.called if called.character == character)

    def outcome(self, passed: bool) -> str:
        return self.if_passed if passed else self.if_failed

    def untallied(self, table: AnyTable) -> Action | None:
        """A test that answered this call, and whose dice now stand."""
        unfinished = {called.character for called in self.called if called.answered and not called.finished}
        tests = {a.state.character: a for a in table.actions() if a.state.origin == self.id}  # the latest of each
        standing = ("resolve", DONE, WITHDRAWN)
        return next((a for who, a in tests.items() if who in unfinished and a.state.step in standing), None)


def end_if_over(play: AnyPlay) -> None:
    call: Call = play.state
    somebody_passed = any(called.passed for called in call.called)
    if not (all(called.finished for called in call.called) or (call.any_pass and somebody_passed)):
        return
    call.step = DONE
    if call.any_pass:
        call.passed = somebody_passed
        play.tell(_("One pass was enough.") if somebody_passed else _("Nobody passed."))
        if text := call.outcome(somebody_passed):
            play.tell(text, only=tuple(called.character for called in call.called))


class Tally(Unlisted[Input]):
    name = "tally"
    label = _("Called test")
    input = Input

    def apply(self, play: AnyPlay, given: Input) -> None:
        call: Call = play.state
        test = call.untallied(play.table)
        assert test
        called = call.of(test.state.character)
        called.finished, called.private = True, test.private
        called.passed = None if test.state.step == WITHDRAWN else test.state.passed
        if called.passed is not None and (text := call.outcome(called.passed)):
            if not call.any_pass:
                play.then(Sequel(Reveal(text), GM, action=test.id))
            if test.state.step == "resolve":
                play.then(Sequel("resolve", GM, action=test.id))
        end_if_over(play)


class Reveal(Unlisted[Input]):
    name = "reveal_outcome"
    label = _("Called test")
    input = Input

    def __init__(self, text: str) -> None:
        self.text = text

    def apply(self, play: AnyPlay, given: Input) -> None:
        play.tell(self.text, only=(play.state.actor,))


def skip(play: AnyPlay, characters: list[str]) -> None:
    for character in characters:
        play.state.of(character).finished = True
    play.tell(_("The GM goes on without {names}.", names=[Mention(character) for character in characters]))
    end_if_over(play)
