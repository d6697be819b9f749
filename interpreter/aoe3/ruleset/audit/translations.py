"""Warns where a variant rewords something in one language, and leaves the old words in the other."""

from collections.abc import Iterator

from aoe3.common.faults import Fault
from aoe3.ruleset.audit.earlier import said_before
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.edits import is_narration
from aoe3.ruleset.reading.layers import Layers
from aoe3.ruleset.reading.nodes import Mapping, Scalar, leaves

Path = tuple[str, ...]

_LANGUAGES = {"en": "English", "de": "German"}
_FIELDS = ("name", "plural", "text", "prompt", "reason", "missing", "verb")


def stale_translations(rules: CheckedRules) -> Iterator[Fault]:
    layers = rules.layers
    for document in layers.later:
        for path, scalar in leaves(document.root):
            if layers.root.find(path) is not scalar or path[0] == "steps":
                continue
            field, language = (path[:-1], path[-1]) if path[-1] in _LANGUAGES else (path, "en")
            holder = layers.root.find(field[:-1])
            is_sentence = field[-2:-1] == ("log",) and is_narration(field)
            if not (field[-1] in _FIELDS or (is_sentence and path[-1] != "if")) or not isinstance(holder, Mapping):
                continue
            if not _is_reworded(layers, field, language, scalar):
                continue
            # German alone may be a better translation. It is a new rule only if the variant changes more.
            if language == "en" or _changes_more_than_words(document.root, field[:2]):
                yield from _other_language(layers, holder, field[-1], scalar)
            if field[-1] == "name":
                yield from _old_plurals(layers, holder, language, scalar)


def _is_reworded(layers: Layers, field: Path, language: str, new: Scalar) -> bool:
    layer = layers.layer_of(new.location)
    old = said_before(layers, (*field, language), layer) or (language == "en" and said_before(layers, field, layer))
    return isinstance(old, Scalar) and old.text.split() != new.text.split()


def _changes_more_than_words(variant: Mapping, entry: Path) -> bool:
    node = variant.find(entry)
    words = {*_FIELDS, "also_called", "source", "display"}
    return node is not None and any(words.isdisjoint(path) for path, _ in leaves(node))


def _other_language(layers: Layers, holder: Mapping, field: str, new: Scalar) -> Iterator[Fault]:
    texts, field = holder.translations(field), field if field in _FIELDS else "sentence"
    for language, old in texts.items():
        if language in _LANGUAGES and layers.layer_of(old.location) < layers.layer_of(new.location):
            message = f"the {_LANGUAGES[language]} {field} still reads as before, at {old.location}"
            hint = f"Give it `{language}:` too, or write the {field} without `en:` and `de:` to use it for both."
            yield Fault(new.location, message, hint, "warning")


def _old_plurals(layers: Layers, holder: Mapping, language: str, new: Scalar) -> Iterator[Fault]:
    names = holder.translations("name")
    for each, plural in holder.translations("plural").items():
        is_its_plural = each == language or each not in names
        if is_its_plural and layers.layer_of(plural.location) < layers.layer_of(new.location):
            message = f"the name is new, but its {_LANGUAGES[each]} plural is still {plural.text.strip()}"
            yield Fault(new.location, message, "Give it a new `plural` too.", "warning")
