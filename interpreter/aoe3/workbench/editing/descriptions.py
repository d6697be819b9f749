"""Says what an entry or a number of the rules is, and where it is written."""

import re
from contextlib import suppress
from functools import cached_property

from aoe3.common.faults import RulesError
from aoe3.engine.game import Rules
from aoe3.engine.inspect import inspect
from aoe3.language.expression_checker import TEMPLATE_PART
from aoe3.language.terms import Signature, Symbol
from aoe3.language.types import Type
from aoe3.rulebook.prose import full_name, price_fact
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.reading.nodes import Mapping, Scalar
from aoe3.workbench.editing.answers import Target, target_of

Keys = tuple[str, ...]


class Describer:
    """`rules` is None while they are faulty. A text then shows only those `{formulas}` that are plain numbers."""

    def __init__(self, checked: CheckedRules, rules: Rules | None, language: str) -> None:
        self.checked, self._rules, self._language = checked, rules, language

    @cached_property
    def entries(self) -> dict[Keys, Entry]:
        return {entry.path: entry for entry in self.checked.entries}

    def paths_of(self, symbol: Symbol) -> list[Keys]:
        """One, but for a number that each thing of a type has."""
        if isinstance(symbol.holder, Type):
            holders = (each for each in self.checked.entries if each.type is symbol.holder)
            numbers = (each.number_symbol(symbol.name) for each in holders if symbol.name in each.numbers)
            return [path for number in dict.fromkeys(numbers) for path in self.paths_of(number)]
        return [(*symbol.holder, symbol.name)]

    def targets(self, path: Keys) -> list[Target]:
        """Where it is first written, then each layer that changes it."""
        holders = (document.root.find(path[:-1]) for document in self.checked.layers.documents)
        places = [holder.keys[path[-1]] for holder in holders if isinstance(holder, Mapping) and path[-1] in holder]
        first = [entry.location] if (entry := self.entries.get(path)) else []
        return [target for at in dict.fromkeys([*first, *places]) for target in target_of(at)]

    def paragraphs(self, path: Keys) -> list[str]:
        entry, node = self.entries.get(path), self.checked.layers.root.find(path)
        if entry is None:
            return [f"{'.'.join(path)} is {node.text.strip()}."] if isinstance(node, Scalar) else []
        found = [f"{full_name(entry, self._language)} ({entry.key})", self.text(entry)]
        if entry.is_tile and self._rules:
            with suppress(RulesError):
                found.append(price_fact(inspect(self._rules), entry, self._language))
        if numbers := entry.numbers:
            found.append("Numbers: " + ", ".join(f"{name} = {said(value)}" for name, value in numbers.items()) + ".")
        found += [takes(each.signature) for each in self.checked.all_routines if each.entry is entry]
        if formula := entry.section == "values" and entry.node.text("is"):
            found.append(f"Before any changes, it is: {formula}")
        return list(filter(None, found))

    def text(self, entry: Entry) -> str:
        if self._rules:
            with suppress(RulesError):
                return inspect(self._rules).text(entry, self._language)
        return TEMPLATE_PART.sub(lambda part: _plainly(part, entry), entry.wording("text", self._language))

    def gist(self, symbol: Symbol | None) -> str:
        """A few words for a list of completions."""
        entry = self.entries.get((*symbol.holder, symbol.name)) if symbol and isinstance(symbol.holder, tuple) else None
        return self.text(entry) or entry.name(self._language) if entry else ""


def _plainly(part: re.Match[str], entry: Entry) -> str:
    """Of formulas, only a number of the entry is filled in, with any unit after it."""
    if not part["formula"]:
        return part[0].replace("{{", "{").replace("}}", "}")
    name, *units = part["formula"].split() or [""]
    return " ".join([said(entry.numbers[name]), *units]) if name in entry.numbers and len(units) < 2 else "…"


def takes(signature: Signature) -> str:
    names = ", ".join(f"`{name}` ({type_})" for name, type_ in signature.parameters)
    return f"Its rules can name {names}." if names else ""


def said(value: int | bool) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
