"""A declaration posted before its moment: for the character's turn, after another passes, or as a fallback."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal, TypeAlias

from rules.core.common_moves import AnyPlay, Unlisted, Withdraw
from rules.core.display import Panel
from rules.core.documents import Input, Json
from rules.core.engine import Step, find_move, prepare, rehearsal, why_not
from rules.core.move import Move
from rules.core.phrases import Words, _, dump_words, load_words
from rules.core.procedure import Automatic, Procedure
from rules.core.refusal import Refusal
from rules.core.rounds import NOT_YOUR_TURN
from rules.core.state import DONE, GM, WITHDRAWN, Seat, State, Ticket, Wait, Who
from rules.core.table import Action, AnyTable
from rules.core.turn import Play, Sequel, Turn
from rules.core.validation import validate

KIND = "plan"
When: TypeAlias = Literal["my_turn", "if_passed", "fallback"]
WHEN: dict[When, Words] = {
    "my_turn": _("When its turn comes"),
    "if_passed": _("Only if the action before it passes"),
    "fallback": _("Only if the action before it cannot be made"),
}


class Intent(Input):
    kind: str
    input: Json = {}
    when: When


class Plan(State):
    kind: str
    input: Json
    when: When
    title: Any
    previous: str | None = None  # the action that it depends on
    ticket: Ticket | None = None


def held(step: Step, when: str) -> Step:
    """The step that keeps a declaration for later."""
    return Step(
        Hold(), step.who, {"kind": step.move, "input": step.input, "when": when}, None, step.order, step.private
    )


def action_before(table: AnyTable, who: Who) -> Action | None:
    recent = [a for a in table.actions() if a.state.character == who and (a.state.is_open or table.is_new(a))]
    return recent[-1] if recent else None


class Hold(Unlisted[Intent]):
    name = KIND
    label = _("Posted early")
    input = Intent

    def check(self, turn: Turn[None, AnyTable], given: Intent) -> None:
        table = turn.table
        if given.kind not in table.system.declarations or turn.who not in table.characters:
            raise Refusal("cannot_wait", _("Only a character's action can be posted early."), field="when")
        move, _state = find_move(table, given.kind, None)
        if turn.who not in move.movers(None, table):
            raise why_not(move, None, table)
        declared = validate(move.input, given.input)
        if given.when != "my_turn":
            if action_before(table, turn.who) is None:
                raise Refusal("nothing_before", _("This character has no action for it to follow."), field="when")
            return  # the table will have changed by then, so the rest is checked when it starts
        try:
            move.check(turn, declared)
        except Refusal as refusal:
            if refusal.code != NOT_YOUR_TURN:
                raise

    def apply(self, play: AnyPlay, given: Intent) -> None:
        previous = None if given.when == "my_turn" else action_before(play.table, play.who)
        plan = Plan(
            step="before" if previous else "turn",
            character=play.who,
            title=dump_words(_title(play.table, play.who, given)),
            previous=previous.id if previous else None,
            ticket=play.ticket,
            **given.model_dump(),
        )
        play.open(KIND, plan)


def _title(table: AnyTable, who: Who, intent: Intent) -> Words:
    """The heading that its card will have, if that can be told yet."""
    trial = rehearsal(table)
    with suppress(Refusal):
        trial.apply(Step(GiveTurn(), who))
        for id in trial.apply(Step(intent.kind, who, intent.input)).opened:
            action = trial.table.action(id)
            return action.procedure.card(
                action.procedure.view(action.state, trial.table, Seat()), trial.table, Seat()
            ).title
    return table.system.declarations[intent.kind].label


class GiveTurn(Unlisted[Input]):
    name = "give_turn"
    label = _("Posted early")
    input = Input

    def apply(self, play: AnyPlay, given: Input) -> None:
        if play.who in play.table.system.yet_to_act(play.table):
            play.table.system.give_turn(play, play.who)


class Start(Unlisted[Input]):
    name = "start"
    label = _("Posted early")
    input = Input

    def apply(self, play: Play[Plan, AnyTable], given: Input) -> None:
        plan, order = play.state, play.state.order
        try:
            prepare(play.table, Step(plan.kind, plan.actor, plan.input))
        except Refusal as refusal:
            if refusal.code == NOT_YOUR_TURN:
                plan.step = "turn"
            else:
                plan.step = WITHDRAWN
                play.tell(_("It can no longer be done: {why}", why=refusal.detail))
            return
        plan.step, plan.order = DONE, None
        ticket = plan.ticket if plan.ticket and play.table.honours(plan.ticket, plan.actor) else None
        play.then(Sequel(plan.kind, plan.actor, plan.input, ticket=ticket, order=order))


class Run(Move[Plan, AnyTable, Input]):
    name = "run"
    label = _("Run it now")
    input = Input
    by = "gm"
    at = ("turn", "before")
    place = "button"

    def apply(self, play: Play[Plan, AnyTable], given: Input) -> None:
        play.then(Sequel(GiveTurn(), play.state.actor, action=play.event.action))
        play.then(Sequel(Start(), GM, action=play.event.action))


def _waiting_for_turn(table: AnyTable) -> list[Action]:
    """In the order of the fight; those who have no place in it, last."""
    order = list(table.system.yet_to_act(table))
    plans = [a for a in table.open_actions() if isinstance(a.state, Plan) and a.state.step == "turn"]
    return sorted(plans, key=lambda a: order.index(a.state.actor) if a.state.actor in order else len(order))


class RunNext(Move[None, AnyTable, Input]):
    name = "run_next"
    label = _("Run the next action")
    input = Input
    place = "main"

    def movers(self, state: None, table: AnyTable) -> Sequence[Who]:
        return [GM] if _waiting_for_turn(table) else []

    def apply(self, play: Play[None, AnyTable], given: Input) -> None:
        play.then(Sequel("run", GM, action=_waiting_for_turn(play.table)[0].id))


class Follow(Unlisted[Input]):
    """Acts on what has become of the action before."""

    name = "follow"
    label = _("Posted early")
    input = Input

    def apply(self, play: Play[Plan, AnyTable], given: Input) -> None:
        plan, verdict = play.state, _verdict(play.state, play.table)
        if isinstance(verdict, Action):
            plan.previous = verdict.id
        elif verdict:
            plan.step = "turn"
            play.then(Sequel(Start(), GM, action=play.event.action))
        else:
            plan.step = WITHDRAWN
            play.tell(_("It is not needed.") if plan.when == "fallback" else _("The action before it did not pass."))


def _verdict(plan: Plan, table: AnyTable) -> Action | bool | None:
    """Whether to start; or the action to watch instead; or None while it cannot be told."""
    previous = next((action for action in table.actions() if action.id == plan.previous), None)
    if previous is None or previous.state.step == WITHDRAWN:
        return plan.when == "fallback"
    state = previous.state
    if isinstance(state, Plan):
        sequels = [action for action in table.actions() if action.state.origin == previous.id]
        return None if state.is_open else sequels[-1] if sequels else False
    if plan.when == "fallback":
        return False if state.step in ("resolve", DONE) else None
    # A failure is not final until the GM has resolved it.
    return True if state.passed and state.step in ("resolve", DONE) else False if state.step == DONE else None


class Planned(Procedure[Plan, AnyTable]):
    kind = KIND
    label = _("Posted early")
    state = Plan
    steps = {"before": _("The action before it"), "turn": _("Its turn")}
    usual_steps = ()
    moves = (Run(), Withdraw(before_dice=("turn", "before")))

    def waits(self, state: Plan) -> Sequence[Wait]:
        return [Wait(GM, "turn")] if state.step == "turn" else []

    def waits_on_other_actions(self, state: Plan) -> bool:
        return state.step == "before"

    def automatic(self, state: Plan, table: AnyTable) -> Sequence[Automatic]:
        return [Automatic(Follow(), GM)] if state.step == "before" and _verdict(state, table) is not None else []

    def view(self, state: Plan, table: AnyTable, seat: Seat) -> Plan:
        if not seat.knows(state.actor):
            state.input, state.ticket, state.previous = {}, None, None
        return super().view(state, table, seat)

    def card(self, state: Plan, table: AnyTable, seat: Seat) -> Panel:
        lines: list[Words] = [WHEN[state.when]]
        if state.step == "turn" and list(table.system.yet_to_act(table))[:1] == [state.actor]:
            lines.append(_("next in the order"))
        return Panel(load_words(state.title), lines)
