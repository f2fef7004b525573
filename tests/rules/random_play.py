"""Plays random moves and undos, filling each form as a person might, and checks the table after every one."""

import random
from collections import Counter
from dataclasses import replace

from campaigns.wording import say
from rules.core.asking import Hint
from rules.core.engine import Step
from rules.core.phrases import dump_words, load_words
from rules.core.refusal import Refusal
from rules.core.shapes import shape_of
from rules.core.state import GM, Order, Seat
from rules.core.turn import Note, Turn
from rules.core.undo import Overtaken, with_change
from rules.core.validation import validate
from rules.mechanics import mechanic_named, replay
from rules.shared.plans import WHEN, held

WAYS_OUT = {"withdraw", "settle"}
WORDS = ["Night", "Sand", "Stealth", "<b>&", "Ñu"]


def play_at_random(tabletop, *, seed, turns, favouring=(), early=0.0):
    """Gives how often each move was made, as `kind move` on an action and by its name otherwise.

    Table moves in `favouring` come up more often, and `early` is the share of declarations that are posted early.
    """
    rng, made = random.Random(seed), Counter()
    tabletop.any_die = lambda sides: rng.randint(1, sides)
    for _turn in range(turns):
        before = tabletop.stored
        if tabletop.requests and rng.random() < 0.06:
            try:
                changes = tabletop.undo(rng.choice([-1, -1, -min(3, len(tabletop.requests))]))
            except Overtaken:
                continue
            made["undo"] += 1
        else:
            try:
                step = _random_step(tabletop, rng, favouring)
                if early and step.move in tabletop.system.declarations and not step.action and rng.random() < early:
                    step = held(step, rng.choice(list(WHEN)))
                events = tabletop.request(step)
            except Refusal as refusal:
                assert say(refusal.detail)
                assert tabletop.stored == before
                continue
            for event in events:
                kind = tabletop.stored.actions[event.action].kind if event.action else ""
                made[f"{kind} {event.move}".strip()] += 1
                _check_story(event)
            changes = [change for event in events for change in event.changes]
        _check_journal(tabletop, before, changes)
        _check_table(tabletop, {change.key for change in changes if change.subject == "action"})
    return made


def every_move(system):
    """The game's own, without those that the site adds to every game."""
    game = type(system)
    on_table = [*game.table_moves, *(procedure.declaration for procedure in game.procedures if procedure.declaration)]
    on_actions = {f"{procedure.kind} {move.name}" for procedure in game.procedures for move in procedure.moves}
    return {move.name for move in on_table} | on_actions


def _random_step(tabletop, rng, favouring):
    table = tabletop.table
    actions = table.open_actions()
    if rng.random() < 0.1 and tabletop.stored.actions:  # some moves are still possible once an action is over
        actions = [*actions, table.action(list(tabletop.stored.actions)[-1])]
    options = [
        (0.1 if move.name in WAYS_OUT else 4 if move.is_main(action.state) else 1.5, action, move, movers)
        for action in actions
        for move in action.procedure.moves
        if (movers := move.movers(action.state, table))
    ]
    options += [
        ((4 if move.name in favouring else 1) / (1 + len(actions)), None, move, movers)
        for move in table.system.moves.values()
        if (movers := move.movers(None, table))
    ]
    _weight, action, move, movers = rng.choices(options, [option[0] for option in options])[0]
    who = rng.choice(list(movers))
    turn = Turn(tabletop.view(GM if table.run_by_gm(who) else who, action.id) if action else None, table, who)
    data = _fill(shape_of(move.input), "", move.hints(turn, None), rng)
    given = validate(move.input, data)
    try:  # a form redraws itself once it is partly filled
        hints = move.hints(turn, given)
        data = {**_fill(shape_of(move.input), "", hints, rng), **{k: v for k, v in data.items() if rng.random() < 0.8}}
        given = validate(move.input, data)
        move.check(turn, given)
    except Refusal:
        pass
    else:
        if prospect := move.prospect(turn, given):
            assert 0 <= (prospect.chance or 0) <= 1
    ordered = move.name == table.system.procedures[0].kind and rng.random() < 0.2
    order = Order(min_chance=rng.choice([0, 50]), ticket=tabletop.ticket(who)) if ordered else None
    return Step(move.name, who, data, action.id if action else None, order)


def _fill(shape, path, hints, rng):
    hint = hints.get(path, Hint())
    if shape.kind == "group":
        values = {name: _fill(field, f"{path}.{name}".lstrip("."), hints, rng) for name, field in shape.fields.items()}
        return {name: value for name, value in values.items() if value is not None}
    if hint.hidden or (hint.value is not None and rng.random() < 0.6):
        return hint.value
    if shape.ask and shape.ask.folded and rng.random() < 0.7:
        return None
    if shape.kind == "rows":
        count = rng.randint(shape.limits.get("min_length", 0), min(3, shape.limits.get("max_length", 3)))
        return [_fill(replace(shape, kind="group"), f"{path}.*", hints, rng) for _row in range(count)]
    choices = [choice.value for choice in hint.choices] if hint.choices is not None else list(shape.choices or ())
    if hint.choices is not None or choices:
        if shape.kind == "list":
            return rng.sample(choices, rng.randint(0, min(3, len(choices))))
        return rng.choice(choices) if choices and not (shape.optional and rng.random() < 0.15) else None
    if shape.kind == "int":
        low, high = shape.limits.get("ge", 0), shape.limits.get("le", 9)
        return rng.choice(
            [shape.default, shape.default, rng.randint(low, high), min(high, max(low, rng.randint(1, 3)))]
        )
    if shape.kind == "bool":
        return rng.random() < 0.3
    words = [say(words) for words in hint.suggestions] or WORDS
    return rng.sample(WORDS, rng.randint(0, 2)) if shape.kind == "list" else rng.choice(words)


def _check_story(event):
    for item in event.story:
        if isinstance(item, Note):
            assert say(load_words(dump_words(item.words))) == say(item.words)
        else:
            faces, mechanic = [face for _sides, face in item.dice], mechanic_named(item.mechanic)
            assert replay(item.mechanic, item.spec, faces) == item.result
            assert say(mechanic.read(mechanic.spec.model_validate(item.spec), faces).headline)


def _check_journal(tabletop, before, changes):
    """The old table and the journal's lines add up to the new table."""
    after = tabletop.stored
    unborn = {id: replace(action, state={}) for id, action in after.actions.items() if id not in before.actions}
    replayed = replace(before, actions={**before.actions, **unborn})
    for change in changes:
        replayed = with_change(tabletop.system, replayed, change)
    assert replayed == after


def _check_table(tabletop, touched):
    table, system = tabletop.table, tabletop.system
    seats = [Seat(gm=True), Seat(), *(tabletop.reader(character.id) for character in table.party[:1])]
    panels = [system.summary(character, table) for character in table.characters.values()]
    for seat in seats:
        panels += [*system.panels(table, seat), *system.boards(table, seat), *system.party_panels(table, seat)]
        system.view_scene(table.scene.model_copy(deep=True), table, seat)
    for meter in system.meters(table):
        assert 0 <= meter.value <= (meter.limit or meter.value)

    for action in {a.id: a for a in [*table.open_actions(), *map(table.action, touched)]}.values():
        procedure, state = action.procedure, action.state
        for seat in seats:
            panels.append(procedure.card(procedure.view(state.model_copy(deep=True), table, seat), table, seat))
        if state.is_open:
            assert state.step in procedure.steps
            assert procedure.waits(state) or procedure.waits_on_other_actions(state), (
                f"{procedure.kind} waits on nobody at {state.step}"
            )
            for wait in procedure.waits(state):
                moves = {move.name for move in procedure.moves if wait.who in move.movers(state, table)}
                assert moves - WAYS_OUT, f"{wait.who} cannot move {procedure.kind} at {wait.step}"
                assert wait.step in procedure.steps
    for panel in panels:
        say([panel.title, *panel.lines, *panel.warnings, *(chip.text for chip in panel.chips)])
    assert not list(table.take_changes()), "looking at the table changed it"
