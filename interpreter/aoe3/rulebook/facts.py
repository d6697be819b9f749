"""Words for what the keys of an entry say: about a pile, about a free action, and about what is secret."""

from collections.abc import Iterator

from aoe3.common.translation import translate
from aoe3.engine.inspect import Inspector, counted, say
from aoe3.language.statements import Condition
from aoe3.language.terms import Constant, Quantity, Store, Term
from aoe3.rulebook.prose import capitalised, full_name, is_bookkeeping
from aoe3.ruleset.audit.trees import quote
from aoe3.ruleset.binding.stores import first_value
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.ties import all_choices, offered_actions


def pile_facts(pile: Entry, language: str = "en") -> Iterator[str]:
    node, holder = pile.node, pile.node.text("of")
    yield {
        "player": translate(language, "one for each player"),
        "region": translate(language, "one for each region"),
        "box": translate(language, "one for each box"),
    }.get(holder) or translate(language, "shared by all")
    if node.flag("starts_full"):
        yield translate(language, "starts with all the tiles")
    if node.flag("secret"):
        yield translate(language, "secret")
    elif node.flag("face_down"):
        yield translate(language, "face down")
    if pile.acts and holder == "player":
        yield translate(language, "its tiles act for their holder")
    elif pile.acts:
        yield translate(language, "its tiles act for everybody")


def printed_facts(rules: Inspector, tile: Entry, language: str) -> Iterator[str]:
    """`Target: Peru`, for each marker that the tile gives a start of its own."""
    markers = {each.id: each for each in rules.source.sections["markers"] if not each.node.flag("secret")}
    for name in (name for name in tile.node.mapping("markers").values if name in markers):
        start = tile.node.mapping("markers").scalars(name)[0]
        value = first_value(start, rules.source.stores[markers[name]], rules.source.sections)
        words = value.name(language) if isinstance(value, Entry) else say(value, language)
        yield f"{capitalised(markers[name].name(language))}: {words}"


def changed_by_fact(rules: CheckedRules, host: Entry, language: str) -> str:
    guests = dict.fromkeys(full_name(each.entry, language) for each in rules.changed_lines if each.host is host)
    return translate(language, "Changed by: {rules}", rules=", ".join(guests)) if guests else ""


def offer_fact(rules: CheckedRules, action: Entry, language: str) -> str:
    hosts = ", ".join(full_name(host, language) for guest, host in offered_actions(rules) if guest is action)
    return translate(language, "Offered at: {rules}", rules=hosts) if hosts else ""


def condition_sentences(rules: Inspector, action: Entry, language: str) -> Iterator[str]:
    """What keeps a player from a free action, in the words of its refusals. Another entry's comes with its name."""
    for condition in rules.source.conditions.get(action, ([], 0))[0]:
        sentence = _condition_sentence(rules, condition, language)
        guest = rules.thing(condition.rule)
        yield f"{full_name(guest.entry, language)}: {sentence}" if guest else sentence


def secrets(rules: CheckedRules, language: str) -> Iterator[tuple[str, str]]:
    """The name of each secret pile, marker and choice, and who knows it."""
    for entry in (*rules.sections["piles"], *rules.sections["markers"]):
        if entry.node.flag("secret") and not is_bookkeeping(entry):
            if entry.node.text("of") == "player":
                who = translate(language, "Each player knows only their own, until a rule reveals it.")
            else:
                who = translate(language, "Nobody knows it until a rule reveals it.")
            yield full_name(entry, language), who
    for asker in dict.fromkeys(asker for asker, question in all_choices(rules) if question.secret):
        yield full_name(asker, language), translate(language, "A choice here is made in secret.")


def _condition_sentence(rules: Inspector, condition: Condition, language: str) -> str:
    if reason := condition.reason.get(language) or next(iter(condition.reason.values()), None):
        words = "".join(_part(rules, part, language) for part in reason.terms())
        return translate(language, "It can be refused: “{reason}”", reason=" ".join(words.split()))
    return translate(language, "Only if: {test}", test=condition.id)


def _part(rules: Inspector, part: Term, language: str) -> str:
    """One part of a reason. What depends on the game stays a gap, `[player]` or `…`."""
    match part:
        case Constant(value=str(text)):
            return text
        case Constant(value=Entry() as entry):
            return entry.name(language)
        case Constant(value=int(number)):
            return say(number, language)
        case Quantity(count=count, unit=unit):
            named = unit.value if isinstance(unit, Constant) else None
            thing = rules.thing(f"resources.{unit.id}" if isinstance(unit, Store) else named.key if named else "")
            if thing and isinstance(count, Constant):
                return counted(count.value, thing, language)
            return f"… {thing.entry.plural(language)}" if thing else "…"
    return translate(language, "[player]") if quote(part) in ("player", "chooser", "owner") else "…"
