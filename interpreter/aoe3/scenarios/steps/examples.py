"""Fills the `<gaps>` in built-in examples with names from the rules in force.

A step that has no example in these rules has no use in them, and is left out.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from aoe3.common.translation import LANGUAGES
from aoe3.engine.inspect import Inspector, Pile, Thing, say, verb_of
from aoe3.language import types as t
from aoe3.scenarios.matching.lexicon import Lexicon, verb_forms
from aoe3.scenarios.matching.matcher import StepDefinition
from aoe3.scenarios.state.set_up_deal import is_a_players
from aoe3.scenarios.state.tile_supply import is_stock

_GAP = re.compile(r"<(\w+)>")
_Words = Iterator[tuple[str, str]]


def fitted_to(lexicon: Lexicon, steps: Iterable[StepDefinition]) -> list[StepDefinition]:
    words = {language: _first_of_each(lexicon, language) for language in LANGUAGES}
    fitted = []
    for step in steps:
        if all(gap in words[language] for language, each in step.example.items() for gap in _GAP.findall(each)):
            examples = {language: _filled(each, words[language]) for language, each in step.example.items()}
            fitted.append(replace(step, example=examples))
    return fitted


def _filled(example: str, words: dict[str, str]) -> str:
    return _GAP.sub(lambda gap: words[gap[1]], example)


def _first_of_each(lexicon: Lexicon, language: str) -> dict[str, str]:
    inspector = lexicon.inspector
    found = [*_of_tiles(lexicon, language), *_of_markers(lexicon, language), *_of_actions(inspector, language)]
    return dict(reversed(found))


def _of_tiles(lexicon: Lexicon, language: str) -> _Words:
    for kind in lexicon.own_kinds:
        piles = [pile for pile in lexicon.inspector.piles if pile.holds == kind.id]
        uses = {
            "held": any(map(is_a_players, piles)),
            "shared": any(not pile.holder and pile.thing.entry.acts for pile in piles),
            "stocked": any(map(is_stock, piles)),
        }
        for use in (use for use, is_so in uses.items() if is_so and kind.entry.tiles):
            yield f"{use}_kind", kind.name(language)
            yield f"{use}_kinds", kind.entry.plural(language)
            yield f"{use}_tile", kind.entry.tiles[0].name(language)


def _of_markers(lexicon: Lexicon, language: str) -> _Words:
    inspector = lexicon.inspector
    for marker in inspector.things("markers"):
        store, name = inspector.source.stores[marker.entry], marker.name(language)
        holders = sorted(lexicon.of_type(store.of), key=lambda each: not each.copies) if store.of else [None]
        for holder in holders[:1]:
            whose = _say_held(marker, holder, language)
            if marker.entry.node.flag("secret"):
                yield "secret", whose
            if store.can_be_blank:
                yield "thing_marker", whose
                yield "thing", say(next(iter(lexicon.of_type(store.type)), None), language)
            elif holder and holder.type.is_tile:
                yield "tile_marker", name
                yield "marked_tile", holder.name(language)
                yield "tile_value", say(store.type is t.TRUTH or 2, language)
            if store.of is t.PLAYER and store.type is t.NUMBER and marker.entry.layer:
                yield "tally", name
            if holder and store.type is t.TRUTH and holder.type.is_tile:
                yield "copied_tile", holder.name(language)
                yield "copied_tiles", holder.entry.plural(language)
                yield "copy_switch", name
                yield "switched", f"Red's first {holder}" if language == "en" else f"Rots {holder.name(language)}"
                yield "switch", name
            elif holder and store.type is t.TRUTH and marker.entry.layer:
                yield "switched", holder.name(language)
                yield "switch", name
    hidden: list[Pile] = sorted((pile for pile in inspector.piles if pile.face_down), key=lambda pile: not pile.secret)
    for pile in hidden[:1]:
        yield "secret", _say_held(pile.thing, pile.holder, language)


def _say_held(thing: Thing, holder: Thing | None, language: str) -> str:
    name = thing.name(language)
    if holder is None:
        return f"the {name}" if language == "en" else name
    return f"{holder}'s {name}" if language == "en" else f"{name} von {holder.name(language)}"


def _of_actions(inspector: Inspector, language: str) -> _Words:
    for action in inspector.things("actions"):
        forms = verb_forms(verb_of(action, language), language)
        yield "verb", forms.infinitive
        if "from" not in action.entry.node:
            yield "plain_verbs", forms.third_person
