"""Finds what is valid but almost surely not meant: numbers nothing reads, rules that never act, stale text."""

from collections.abc import Iterator

from aoe3.language.faults import Fault
from aoe3.ruleset.audit.idle import idle_rules, surprising_rules
from aoe3.ruleset.audit.stale import stale_text
from aoe3.ruleset.audit.unread import unread_numbers
from aoe3.ruleset.audit.words import python_of, words_in, words_of
from aoe3.ruleset.checked_rules import CheckedRules


def audit(rules: CheckedRules) -> Iterator[Fault]:
    plugin_words = {word for plugin in rules.plugins for word in words_in(python_of(plugin))}
    yield from unread_numbers(rules, plugin_words)
    for entry in rules.entries:
        yield from stale_text(rules, entry)
    yield from idle_rules(rules, words_of(rules.layers.root) | plugin_words)
    yield from surprising_rules(rules)
