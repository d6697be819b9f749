"""Warns of a prompt or refusal that prints a secret which is not its reader's own."""

from collections.abc import Iterable, Iterator

from aoe3.common.faults import Fault
from aoe3.language import statements as s
from aoe3.language.signatures import TELL_NO_SECRET
from aoe3.language.terms import BuiltInCall, Store, Stored, Term, is_pile
from aoe3.ruleset.audit.trees import location_of, quote
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.ties import all_lines

_HINT = "Leave it out of the text. If the player is to learn it, `reveal` it first, in this same entry."


def told_secrets(rules: CheckedRules) -> Iterator[Fault]:
    hidden = {
        store for entry, store in rules.stores.items() if entry.node.flag("secret") or entry.node.flag("face_down")
    }
    own_secrets = {store for entry, store in rules.stores.items() if entry.node.flag("secret")}
    revealed = {(entry.key, store) for entry, line in all_lines(rules) if (store := _revealed_by(line))}
    for rule, reader, texts in _texts(rules):
        for term in (each for text in texts for each in _printed(text)):
            is_own = term.store in own_secrets and term.holder is not None and quote(term.holder) in reader
            if term.store in hidden and not is_own and (rule, term.store) not in revealed and (at := location_of(term)):
                yield Fault(
                    at, f"this text gives away `{quote(term)}`, which its reader may not know", _HINT, "warning"
                )


def _texts(rules: CheckedRules) -> Iterator[tuple[str, set[str], Iterable[Term]]]:
    """The key of a text's entry, the names by which it knows its reader, and the text in each language."""
    for entry, (conditions, _) in rules.conditions.items():
        yield from ((each.rule or entry.key, {"player", "owner"}, each.reason.values()) for each in conditions)
    for entry, line in all_lines(rules):
        if isinstance(line, s.Choose):
            asked, reader = line.question, {"chooser", "player", "owner", quote(line.player)}
            yield entry.key, reader, [*asked.prompt.values(), *asked.missing.values()]
            yield from ((each.rule or entry.key, reader, each.reason.values()) for each in asked.conditions)


def _revealed_by(line: s.Statement) -> Store | None:
    if isinstance(line, s.RevealMarker):
        return line.target.store
    return line.pile.store if isinstance(line, s.RevealPile) else None


def _printed(term: Term) -> Iterator[Stored]:
    """The markers and piles that a text reads, but for piles that are only counted or asked for what was seen."""
    if isinstance(term, Stored):
        yield term
    elif not (isinstance(term, BuiltInCall) and term.name in TELL_NO_SECRET and is_pile(term.args[0])):
        for part in term.terms():
            yield from _printed(part)
