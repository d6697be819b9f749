"""Warns of rules that can never act, and of those that act where their writer will not expect it."""

from collections.abc import Iterator

from aoe3.common.faults import Fault
from aoe3.language import types as t
from aoe3.language.statements import (
    Choose,
    DrawTiles,
    For,
    If,
    Keyword,
    MoveTiles,
    OnStandingFigures,
    RunRoutine,
    Statement,
    Statements,
    While,
    walk,
)
from aoe3.language.terms import Constant, Local
from aoe3.ruleset.checked_rules import ENTERED, CheckedRules, Listener, Routine
from aoe3.ruleset.entries import TILE_SECTIONS, Entry
from aoe3.ruleset.happenings import FIGURE_SLOT
from aoe3.ruleset.ties import all_lines


def idle_rules(rules: CheckedRules, plugin_words: set[str]) -> Iterator[Fault]:
    def warn(at: Entry | Statement, message: str, hint: str) -> Fault:
        return Fault(at.location, f"{message}, so it can never act", hint, "warning")

    for routine in rules.all_routines:
        entry, kind = routine.entry, routine.signature.kind
        needs_a_user = kind not in ("box", "phase") and not routine.is_implied
        if needs_a_user and entry.id not in plugin_words and not _is_used(rules, entry):
            hint = "Use it in a rule, or remove it."
            if rules.layers.must_fit(entry.location):
                yield warn(entry, f"no rule uses the {kind} `{entry.id}`", hint)
            for location in (listener.location for listener in routine.all_listeners):
                if rules.layers.layer_of(location):
                    yield Fault(location, f"no rule uses `{entry.id}`, so this can never act", hint, "warning")
        for body in (routine.body, *(listener.body for listener in routine.all_listeners)):
            for statement, cause in _dead_lines(body):
                yield warn(statement, cause, "Mend it, or delete it.")
        for statement, hint in _lines_on_the_removed(routine):
            yield warn(statement, "`figure` has been removed when this line runs", hint)
    for entry in rules.entries:
        if entry.section in TILE_SECTIONS and entry.layer and entry.node.number("copies", 1) == 0:
            yield warn(entry, f"there are no copies of `{entry.id}`", "Raise `copies`.")
        if entry.section == "boxes" and entry.node.text("spaces") == "0" and not entry.parts:
            yield warn(entry, f"`{entry.id}` has no spaces", "Raise `spaces`.")
        only_if = rules.formulas.get((entry, "only_if"))
        if only_if and isinstance(only_if.term, Constant) and only_if.term.value is False:
            yield warn(entry, f"the `only_if` of `{entry.id}` never holds", "Mend it, or remove the entry.")


def _is_used(rules: CheckedRules, entry: Entry) -> bool:
    if entry.id == ENTERED or "offered_at" in entry.node or rules.index.roles_of(entry.symbol) - {"listener"}:
        return True
    return entry.id in rules.index.unchecked_names


def _dead_lines(block: Statements) -> Iterator[tuple[Statement, str]]:
    for index, statement in enumerate(block):
        if index and _is_keyword(block[index - 1], "stop"):
            yield statement, "this line comes after `stop`"
            return
        match statement:
            # A switch that a variant turns off is meant; a literal `no` is not.
            case If(test=Constant(value=False, symbol=None)) | While(test=Constant(value=False, symbol=None)):
                yield statement, "this condition never holds"
        if isinstance(statement, If | While | For | Choose):
            yield from _dead_lines(statement.body)
        if isinstance(statement, If | Choose):
            yield from _dead_lines(statement.otherwise)


def _lines_on_the_removed(routine: Routine) -> Iterator[tuple[Statement, str]]:
    """`move figure to …` in a trigger that hears of the figure's loss."""
    happening = routine.happening
    if happening is None or happening.family != "figure" or happening.verb not in ("lost", "removed"):
        return
    hint = "To bring one back, write `add a figure.kind of player to …`."
    if happening.can_be_replaced:
        hint = f"To act while it still stands, write `instead of {happening.id}`."
    for line in (line for trigger in routine.listeners.get("on", ()) for line in walk(trigger.body)):
        if isinstance(line, OnStandingFigures) and isinstance(line.figures, Local) and line.figures.slot == FIGURE_SLOT:
            yield line, hint


def _is_keyword(statement: Statement, word: str) -> bool:
    return isinstance(statement, Keyword) and statement.word == word


def surprising_rules(rules: CheckedRules) -> Iterator[Fault]:
    for routine in rules.all_routines:
        entry = routine.entry
        for listener in routine.all_listeners:
            if found := _listener_surprise(rules, routine, listener):
                yield Fault(listener.location, *found, "warning")
        for line in (line for trigger in routine.listeners.get("instead", ()) for line in walk(trigger.body)):
            if _runs_again(routine, line):
                message = f"this sets off the trigger `instead of {entry.id}` again"
                yield Fault(line.location, message, f"To let `{entry.id}` itself run, write `as usual`.", "warning")
        earlier = rules.routines.get(entry.node.text("after"))
        if earlier and any(_is_keyword(statement, "end") for statement in earlier.body):
            message = f"`{earlier.entry.id}` ends the game, so `{entry.id}` is not played in the last round"
            hint = f"Write `before: {earlier.entry.id}`."
            yield Fault(entry.node.values["after"].location, message, hint, "warning")


def _runs_again(routine: Routine, line: Statement) -> bool:
    """Whether the line calls this rule with the very things that it was given."""
    if not isinstance(line, RunRoutine) or line.name != routine.entry.id:
        return False
    slots = [arg.slot if isinstance(arg, Local) else None for arg in line.args]
    return routine.signature.kind == "box" or slots == list(range(len(slots)))


def _is_dealt_only_after(rules: CheckedRules, stage: Routine, trigger: Listener) -> bool:
    """Whether it is a tile's trigger after this stage, and only such triggers put the tile where it acts."""
    after = stage.listeners.get("after", ())
    piles = rules.acting_piles(trigger.entry) if trigger in after and trigger.entry.is_tile else []
    if not piles or any(pile.node.flag("starts_full") for pile in piles):
        return False
    acting = {rules.stores[pile] for pile in piles}
    deals = {x for _, x in all_lines(rules) if isinstance(x, MoveTiles | DrawTiles) and x.destination.store in acting}
    return bool(deals) and deals <= {line for each in after for line in walk(each.body)}


def _listener_surprise(rules: CheckedRules, routine: Routine, listener: Listener) -> tuple[str, str] | None:
    entry, name = listener.entry, routine.entry.id
    if listener.applies == "named" and entry.parent and routine.signature.parameters[listener.parameter][1] == t.SPACE:
        box = rules.routines.get(entry.parent.id)
        if box and not any(isinstance(statement, RunRoutine) for statement in walk(box.body)):
            effect = f"  for figure in this.figures:\n    announce {name}(figure.space, figure.owner)"
            hint = f"Give the box `resolve: |` with these lines:\n{effect}"
            return f"`{box.entry.id}` never announces `{name}`, so this can never act", hint
    if name in rules.glossary.changed_numbers.values() and listener.applies == "anyone":
        is_meant = entry.node.mapping("changes").mapping(listener.id).text("whose") == "anyone"
        if not is_meant and any(pile.node.text("of") == "player" for pile in rules.acting_piles(entry)):
            hint = "For its owner alone, change a value or a phrase that takes a player. Or else add `whose: anyone`."
            return f"this changes `{name}` for every player, as soon as anybody has `{entry.id}`", hint
    if routine.entry in rules.start and _is_dealt_only_after(rules, routine, listener):
        hint = "Which triggers apply is settled before any of them runs. Write `this gained`, or `this drawn`."
        return f"`{entry.id}` is dealt only `after {name}` itself, so this comes too late", hint
    is_its_phrase = routine.happening is not None and routine.happening.subject is entry
    if listener.applies == "always" and not is_its_phrase and entry.type in (t.KIND, t.REGION, t.GOOD):
        terms = [listener.term] if listener.term else [term for line in walk(listener.body) for term in line.terms()]
        constants = (part.value for term in terms for part in term.walk() if isinstance(part, Constant))
        is_meant = any(entry.node.mapping(key).mapping(listener.id).text("whose") for key in ("when", "changes"))
        if not is_meant and entry not in constants:
            message = f"`{name}` takes no {entry.type.name}, so this applies always, with or without `{entry.id}`"
            return message, f"Test for `{entry.id}` in it, or move it to an entry under `rules`."
    return None
