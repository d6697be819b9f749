"""Reads the section `styles`: ways of playing, each described by a taste."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from aoe3.common.faults import Fault, RulesError
from aoe3.common.files import read_source
from aoe3.common.folders import shipped
from aoe3.engine.game import Rules, build_rules
from aoe3.engine.inspect import inspect
from aoe3.ruleset.reading.documents import read_document
from aoe3.ruleset.reading.nodes import Mapping, Node, leaves

RANDOM, STANDARD, EXPERT, SEARCH = BUILT_IN = "random", "standard", "expert", "search"
# Where seats are named, `person` stands beside the bots.
_TAKEN = (*BUILT_IN, "person")


@lru_cache(maxsize=32)
def styles_of(rules: Rules) -> dict[str, str]:
    """A digest of each style's taste, by its name. A base game with no such section has the shipped styles."""
    layers = inspect(rules).source.layers
    styles = {} if "styles" in layers.base else _shipped().values
    styles = styles | layers.root.mapping("styles").values
    return {name: _digest(style) for name, style in styles.items() if name not in _TAKEN}


def under_taste(rules: Rules, style: str) -> Rules:
    """The rules under which a style is learnt. Raises `RulesError` for a fault in its taste."""
    source = inspect(rules).source
    if style in source.layers.root.mapping("styles"):
        return build_rules(replace(source.recipe, taste=style))
    return build_rules(replace(source.recipe, base=(*source.recipe.base, _shipped().location.file), taste=style))


def check_styles(rules: Rules) -> list[Fault]:
    """The shipped styles have been learnt already, so their tastes need not fit the rules."""
    layers, faults = inspect(rules).source.layers, []
    styles, usual = layers.root.mapping("styles"), {name: _digest(style) for name, style in _shipped().values.items()}
    for name in styles.keys:
        must_fit = any(layers.must_fit(scalar.location) for _, scalar in leaves(styles.values[name]))
        if found := _fault_of(styles, name):
            faults.append(found)
        elif must_fit and styles_of(rules)[name] != usual.get(name):
            try:
                under_taste(rules, name)
            except RulesError as error:
                faults += error.faults
    return faults


def require_sound(rules: Rules, bots: Iterable[str]) -> None:
    """Raises `RulesError` if the rules have a style of one of these names that no bot can learn."""
    styles = inspect(rules).source.layers.root.mapping("styles")
    if faults := [found for name in bots if name in styles and (found := _fault_of(styles, name))]:
        raise RulesError(*faults)


def lies_in_taste(rules: Rules, style: str, fault: Fault) -> bool:
    """Whether the last value of its file that begins before the fault is the style's."""
    if (at := fault.location) is None:
        return False
    starts = ((scalar.location, path) for path, scalar in leaves(inspect(rules).source.layers.root))
    paths = {(start.line, start.column): path for start, path in starts if start.file == at.file}
    before = [start for start in paths if start <= (at.line, at.column)]
    return bool(before) and paths[max(before)][:2] == ("styles", style)


def _fault_of(styles: Mapping, name: str) -> Fault | None:
    if name in _TAKEN:
        return Fault(styles.keys[name], f"a style cannot be called `{name}`", "That name is taken. Give it another.")
    if not styles.mapping(name).mapping("when").values:
        hint = "Say under `when` what it likes, as in `attacked: attacker gains 3 VP`."
        return Fault(styles.keys[name], f"the style `{name}` has no taste", hint)
    return None


@lru_cache(maxsize=1)
def _shipped() -> Mapping:
    file = read_source(shipped("rules") / "styles.yaml", "rules/styles.yaml")
    return read_document(file, "rules").root.mapping("styles")


def _digest(style: Node) -> str:
    taste = sorted((path, _spelling(scalar.text)) for path, scalar in leaves(style) if path[0] != "text")
    return hashlib.sha256(json.dumps(taste).encode()).hexdigest()[:12]


def _spelling(text: str) -> list[str]:
    """The words, and the depth of each line from the third on. The words decide that of the first two."""
    indents = [len(line) - len(line.lstrip()) for line in text.splitlines() if line.strip()]
    depths = sorted(set(indents))
    return [*text.split(), *(f"\n{depths.index(indent)}" for indent in indents[2:])]
