"""Makes the events and values that no file declares: those of phrases like `ships gained`, and a kind's `points`."""

import re

from aoe3.common.faults import RulesError, fault, suggest
from aoe3.common.source import Location
from aoe3.common.translation import LANGUAGES, translate
from aoe3.language import types as t
from aoe3.language.terms import Constant, Local, Parameters, Signature, Span, Term
from aoe3.ruleset.binding.tile_kinds import kinds_by_name
from aoe3.ruleset.checked_rules import SHORTHANDS, CheckedRules, Formula, Routine
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.happenings import EVENTS, PHRASE, VALUES, VERBS, During, Family, Happening
from aoe3.ruleset.reading.nodes import Mapping, Scalar

TIMING = re.compile(r"(before|after|instead)(?: +of)? +")
_CAUSES = (t.REGION, t.KIND, t.BOX, t.DISCOVERY)
_NO_PLACE = {
    "resource": "Leave it out. To hear it only while one rule runs, write `during RULE`.",
    "figure": "Test `place` in the effect, or after a move also `origin`.",
    "tile": "Test for it in the formula.",
}
_SAME_VERB = {"gains": "gained", "pays": "paid", "loses": "lost", "draws": "drawn", "added": "gained"}


def phrase_hint(text: str) -> str:
    """For a name that is no event or value, but may be meant as a phrase."""
    words = text.split()
    verb = next((_SAME_VERB.get(word, word) for word in words if word in VERBS or word in _SAME_VERB), None)
    if verb is None and "during" in words:
        return f"Only a phrase such as `money paid` can go on with `during`. Try `before` or `after {words[-1]}`."
    if verb is None:
        return ""
    subject = next((word for word in words if _SAME_VERB.get(word, word) != verb), "money")
    if words[:2] == [subject, verb] and words[2:]:
        return f"To hear it only while one rule runs, write `{subject} {verb} during RULE`. Test the rest with `if`."
    return f"Name the thing first, and then what happens to it: `{subject} {verb}`."


def routine_of_phrase(rules: CheckedRules, user: Entry, phrase: Scalar, is_value: bool) -> Routine | None:
    """None if the text is not built like a phrase. Raises `RulesError` for a phrase that names nothing."""
    timing = TIMING.match(phrase.text.strip()) if not is_value else None
    match = PHRASE.fullmatch(phrase.text.strip(), timing.end() if timing else 0)
    if match is None or (match["verb"] not in VERBS and (timing or phrase_hint(phrase.text))):
        return None
    happening = _read(rules, user, phrase, match, is_value)
    known = rules.values if is_value else rules.routines
    for routine in known.values():
        if routine.happening == happening:
            return routine
    # A resource and a tile may share an id, and their phrases must not.
    id_ = happening.id if happening.id not in known else f"{happening.family} {happening.id}"
    names = {language: happening.name(language) for language in LANGUAGES}
    parameters = happening.parameters(is_value)
    if is_value:
        amount = Local(t.NUMBER, len(happening.own_parameters(is_value)) - 1)
        given = Constant(t.TRUTH, True) if happening.verb == "acts" else amount
        routine = implied_value(rules, id_, names, parameters, given, phrase.location)
    else:
        entry = _entry("events", id_, names, phrase.location)
        routine = rules.routines[id_] = Routine(entry, Signature("event", entry.symbol, parameters), is_implied=True)
    routine.happening = happening
    return routine


def event_of_declining(rules: CheckedRules, name: str, at: Location) -> Routine:
    """For `placement.spot declined`. Whether there is such a choice shows once all effects are checked."""
    if name not in rules.routines:
        host = next((each for each in rules.entries if each.id == name.partition(".")[0]), None)
        names = {x: translate(x, "declining at {rule}", rule=host.name(x) if host else name) for x in LANGUAGES}
        entry = _entry("events", name, names, at)
        rules.routines[name] = Routine(
            entry, Signature("event", entry.symbol, (("player", t.PLAYER),)), is_implied=True
        )
    return rules.routines[name]


def declare_shorthands(rules: CheckedRules) -> None:
    """Gives a kind of tile a value of its own for `points` or `price`, where the game's value takes another kind."""
    for key, name in SHORTHANDS.items():
        value = rules.values.get(name)
        if value is None or not value.signature.parameters:
            continue
        (_, taken), *rest = value.signature.parameters
        for tile in (tile for kind in rules.sections["tile_kinds"] for tile in kind.tiles if key in tile.node):
            per_kind = rules.glossary.per_kind
            if tile.type != taken and tile.type not in per_kind.get(name, ()):
                names = {language: (tile.tile_kind or tile).name(language) for language in LANGUAGES}
                parameters = (("tile", tile.type), *rest)
                own = implied_value(
                    rules, f"{tile.type.name} {key}", names, parameters, Constant(t.NUMBER, 0), tile.location
                )
                per_kind.setdefault(name, {})[tile.type] = own.signature


def _entry(section: str, id_: str, names: dict[str, str], at: Location) -> Entry:
    name = Mapping(at, {language: Scalar(text, at) for language, text in names.items()})
    return Entry((section, id_), Mapping(at, {"name": name}), at)


def implied_value(
    rules: CheckedRules, id_: str, names: dict[str, str], parameters: Parameters, given: Term, at: Location
) -> Routine:
    entry = _entry("values", id_, names, at)
    formula = Formula(given, len(parameters), at)
    signature = Signature("value", entry.symbol, parameters)
    rules.values[id_] = Routine(entry, signature, formula=formula, size=len(parameters), is_implied=True)
    return rules.values[id_]


def _read(rules: CheckedRules, user: Entry, phrase: Scalar, match: re.Match[str], is_value: bool) -> Happening:
    def span(part: str) -> Span:
        return Span(phrase.snippet, *match.span(part))

    subjects, verb = subjects_of(rules, user), match["verb"]
    if match["subject"] not in subjects:
        message = f"`{match['subject']}` is no resource, figure or tile"
        raise fault(span("subject").location, message, suggest(match["subject"], subjects, "Name one by its id."))
    family, subject = subjects[match["subject"]]
    verbs = (VALUES if is_value else EVENTS)[family]
    if verb not in verbs:
        raise fault(span("verb").location, *_wrong_verb(match["subject"], verb, family, is_value))
    happening = Happening(family, subject, verb)
    piles = {pile.id: pile for pile in rules.sections["piles"] if pile.tile_kind is happening.tile_kind}
    for part in ("source", "destination"):
        if match[part] and (family != "tile" or verb == "acts"):
            raise fault(span(part).location, f"`{verb}` names no place here", _NO_PLACE[family])
        if match[part] and match[part] not in piles:
            message = f"there is no pile `{match[part]}` for such tiles"
            raise fault(span(part).location, message, suggest(match[part], piles, "Define it under `piles`."))
    source, destination = piles.get(match["source"]), piles.get(match["destination"])
    for part, entry in (("subject", subject), ("source", source), ("destination", destination)):
        if entry and entry is not user:
            rules.index.add(user, "listener", entry.symbol, span(part))
    if match["cause"] and family != "resource":
        rule = match["cause"] if match["cause"] in _rules_that_run(rules) else "RULE"
        hint = f"To hear it only while one rule runs, write `{match['subject']} {verb} during {rule}`."
        raise fault(span("cause").location, f"a {family} is not {verb} `for` anything", hint)
    cause = _cause(rules, user, match["cause"], span("cause")) if match["cause"] else None
    if match["during"] and verb == "acts":
        hint = "Set a marker `before` that rule and `after` it, and test the marker here."
        raise fault(span("during").location, "`acts` cannot go on with `during`", hint)
    during = _during(rules, user, match["during"], span("during")) if match["during"] else None
    return Happening(family, subject, verb, source, destination, cause, during)


def _rules_that_run(rules: CheckedRules) -> dict[str, Routine]:
    return {name: each for name, each in (rules.actions | rules.routines).items() if not each.is_implied}


def _during(rules: CheckedRules, user: Entry, name: str, span: Span) -> During:
    known = _rules_that_run(rules)
    if name not in known:
        if removed := rules.glossary.still_named(name, span.location):
            raise RulesError(removed)
        alike = " or ".join(f"`{each}`" for each in known if name in each.split("_"))
        hint = suggest(name, known, "`aoe3 show` names the procedures that a box or phase runs.")
        message = f"there is no box, phase, procedure, event or action `{name}`"
        raise fault(span.location, message, f"Did you mean {alike}?" if alike else hint)
    routine = known[name]
    rules.index.add(user, "listener", routine.entry.symbol, span)
    return During(routine.entry, routine.signature.parameters)


def _cause(rules: CheckedRules, user: Entry, name: str, span: Span) -> Entry | t.Type:
    names = rules.glossary.names.items()
    things = {key: term.value for key, term in names if isinstance(term, Constant) and isinstance(term.value, Entry)}
    kinds = {key: type_ for key, type_ in rules.glossary.types.items() if type_.is_tile or type_ in _CAUSES}
    causes: dict[str, Entry | t.Type] = {**things, **kinds, "this": user}
    if name not in causes:
        hint = suggest(name, causes, "Name what a line such as `owner gains $1 for soldier` names, or its type.")
        if name in _rules_that_run(rules):
            hint = f"To hear all that changes hands while that rule runs, write `during {name}`."
        raise fault(span.location, f"`{name}` is nothing that a resource could change hands for", hint)
    if isinstance(cause := causes[name], Entry) and cause is not user:
        rules.index.add(user, "listener", cause.symbol, span)
    return cause


def _wrong_verb(subject: str, verb: str, family: Family, is_value: bool) -> tuple[str, str]:
    verbs = (VALUES if is_value else EVENTS)[family]
    known = ", ".join(f"`{subject} {each}`" for each in verbs)
    if is_value and verb in EVENTS[family]:
        return f"`{subject} {verb}` has no amount to change", f"Hear it under `when`. These can be changed: {known}."
    if not is_value and verb in VALUES[family]:
        return f"`{subject} {verb}` is a value, and no event", "Write it under `changes`."
    return f"`{verb}` is nothing that happens to a {family}", suggest(verb, verbs, f"There are: {known}.")


def subjects_of(rules: CheckedRules, user: Entry) -> dict[str, tuple[Family, Entry | None]]:
    """What each name means in a phrase of `user`. Of things that share a name, the later line here has it."""
    sections = rules.sections
    found: dict[str, tuple[Family, Entry | None]] = {}
    found |= {tile.id: ("tile", tile) for kind in reversed(sections["tile_kinds"]) for tile in kind.tiles}
    found |= {name: ("tile", kind) for name, kind in kinds_by_name(sections["tile_kinds"]).items()}
    found |= {name: ("figure", kind) for kind in sections["figures"] for name in kind.code_names()}
    found |= {name: ("resource", each) for each in sections["resources"] for name in each.code_names()}
    found |= {"figure": ("figure", None), "figures": ("figure", None)}
    families: dict[str, Family] = {"resources": "resource", "figures": "figure"}
    if family := "tile" if user.is_tile else families.get(user.section):
        found["this"] = family, user
    return found
