"""Warns of slips with acting piles, phrases, secrets and guest conditions, where a word cannot do what it says."""

from collections.abc import Iterator
from dataclasses import replace

from aoe3.common.faults import Fault
from aoe3.common.source import Location
from aoe3.language.statements import Assign, Choose, Transfer, walk
from aoe3.language.terms import Constant, Local, Stored, Sum, Term
from aoe3.ruleset.audit.trees import quote
from aoe3.ruleset.checked_rules import CheckedRules, Routine
from aoe3.ruleset.happenings import EVENTS, Happening
from aoe3.ruleset.ties import all_lines, causes_of, is_set_off

# Where, the message, and the hint.
_Found = Iterator[tuple[Location, str, str]]


def misplaced_words(rules: CheckedRules) -> Iterator[Fault]:
    for audit in (_acting_supplies, _slips_in_lines, _idle_lasts, _unheard_phrases, _whose_of_conditions):
        yield from (Fault(*found, "warning") for found in audit(rules))


def _acting_supplies(rules: CheckedRules) -> _Found:
    for pile in rules.sections["piles"]:
        if pile.node.flag("acts") and pile.node.flag("face_down") and pile.node.flag("starts_full"):
            message = f"every tile in `{pile.id}` acts from the start, while it still lies face down in the supply"
            yield pile.node.keys["acts"], message, "Move `acts: yes` to the pile that the tiles are drawn to."


def _slips_in_lines(rules: CheckedRules) -> _Found:
    for _, line in all_lines(rules):
        if isinstance(line, Transfer) and line.verb == "loses" and _is_below_zero(line.amount):
            message = f"`{quote(line.amount)}` is below 0, so nothing is lost"
            yield line.location, message, "Write the loss without its minus, or use `gains` for a gain."
        elif isinstance(line, Choose) and line.question.secret:
            yield from _published_answers(rules, line)


def _is_below_zero(amount: Term) -> bool:
    match amount:
        case Constant(value=int(number)):
            return number < 0
        case Sum(operands=[Constant(value=0, symbol=None), Constant(value=int(number))], signs=["-"]):
            return number > 0
    return False


def _published_answers(rules: CheckedRules, choice: Choose) -> _Found:
    public = {
        store for entry, store in rules.stores.items() if store.kind == "marker" and not entry.node.flag("secret")
    }
    for line in walk(choice.body):
        match line:
            case Assign(target=Stored(store=marker), value=Local(slot=slot)) if marker in public:
                if slot == choice.question.slot + 1:
                    message = f"this shows the secret answer to everybody, as the marker `{marker.id}` is public"
                    yield line.location, message, "Give the marker `secret: yes`, and `reveal` it when it is time."


def _idle_lasts(rules: CheckedRules) -> _Found:
    """A lone `last` draws no warning, as it is there for the changes of other variants."""
    for value in rules.values.values():
        changes = value.all_listeners
        lasts = [each for each in changes if each.is_last]
        if not lasts:
            continue
        at = lasts[-1].entry.node.mapping("changes").mapping(lasts[-1].id).keys["last"]
        if narrower := next((each for each in rules.values.values() if _comes_after(each, value)), None):
            message = f"`last` counts only within `{value.entry.id}`, and `{narrower.entry.id}` is changed after it"
            yield at, message, f"Name both: `value: [{value.entry.id}, {narrower.entry.id}]`."
        elif len(lasts) == len(changes) > 1 and len({each.entry for each in lasts}) == 1:
            message = f"every change to `{value.entry.id}` says `last`, so that puts none after another"
            yield at, message, "Keep `last` for the one that is to have the last word."


def _comes_after(value: Routine, wider: Routine) -> bool:
    """Whether the value's phrase narrows the other's, and has changes that the other's last rule leaves open."""
    one, other = value.happening, wider.happening
    if not (one and other and (one.family, one.verb) == (other.family, other.verb) and one.detail > other.detail):
        return False
    subjects = (None, one.subject, one.tile_kind)
    fits = (
        other.subject in subjects
        and other.source in (None, one.source)
        and other.destination in (None, one.destination)
        and other.cause in (None, one.cause)
        and other.during in (None, one.during)
    )
    limited = {each.entry for each in value.all_listeners if each.is_last}
    return fits and any(each.is_last and each.entry not in limited for each in wider.all_listeners)


def _unheard_phrases(rules: CheckedRules) -> _Found:
    """`ships paid`, where ships are only ever lost. An entry that hears a live phrase too is just being thorough."""
    heard = [(each.happening, it) for each in rules.all_routines if each.happening for it in each.all_listeners]
    for happening, listener in heard if not rules.plugins else ():
        if happening.during and not is_set_off(rules, happening):
            rule, wider = happening.during.entry.id, replace(happening, during=None).id
            hint = f"`aoe3 show {rule}` prints its lines, and the phrases that they set off."
            yield listener.location, f"nothing in `{rule}` sets off `{wider}`, so this can never act", hint
        elif happening.family == "resource" and not causes_of(rules, happening):
            own = (each for each, other in heard if other.entry is listener.entry and each.subject is happening.subject)
            if not any(causes_of(rules, each) for each in own):
                others = (Happening("resource", happening.subject, verb) for verb in EVENTS["resource"])
                live = " and ".join(f"`{each.id}`" for each in others if causes_of(rules, each))
                hint = f"These rules only have {live}." if live else "Add a rule that does, or delete this."
                yield listener.location, f"no rule sets off `{happening.id}`, so this can never act", hint


def _whose_of_conditions(rules: CheckedRules) -> _Found:
    for entry in (each for each in rules.entries if "conditions" in each.node and not rules.acts_from_piles(each)):
        conditions = entry.node.mapping("conditions")
        for node in (conditions.mapping(key) for key in conditions.values):
            if node.text("whose") == "own":
                message = f"`whose: own` does nothing here: nobody owns `{entry.id}`, so this binds every player"
                yield node.keys["whose"], message, "Test for the player in `require`, and delete `whose`."
