"""Finds what is valid but almost surely not meant. Each module holds one kind, and docs/warnings.md lists them."""

from collections.abc import Iterator
from dataclasses import replace

from aoe3.common.faults import Fault
from aoe3.ruleset.audit.borders import kept_borders
from aoe3.ruleset.audit.idle_tiles import idle_tiles
from aoe3.ruleset.audit.ignored_keys import ignored_keys
from aoe3.ruleset.audit.meaningless import meaningless_formulas
from aoe3.ruleset.audit.misplaced import misplaced_words
from aoe3.ruleset.audit.overruled import overruled_listeners
from aoe3.ruleset.audit.retyped import retyped_values
from aoe3.ruleset.audit.shared_markers import shared_markers
from aoe3.ruleset.audit.signs import lone_signs
from aoe3.ruleset.audit.stale import stale_texts
from aoe3.ruleset.audit.told_secrets import told_secrets
from aoe3.ruleset.audit.translations import stale_translations
from aoe3.ruleset.audit.unintended import idle_rules, surprising_rules
from aoe3.ruleset.audit.unread import unread_numbers
from aoe3.ruleset.checked_rules import CheckedRules


def likely_typos(rules: CheckedRules) -> Iterator[Fault]:
    """The one part that can refuse the rules."""
    return unread_numbers(rules, _plugin_words(rules))


def _plugin_words(rules: CheckedRules) -> set[str]:
    return {word for plugin in rules.plugins for word in plugin.python_words}


def audit(rules: CheckedRules) -> Iterator[Fault]:
    plugin_words = _plugin_words(rules)
    yield from idle_rules(rules, plugin_words)
    yield from surprising_rules(rules)
    yield from meaningless_formulas(rules)
    yield from lone_signs(rules)
    yield from overruled_listeners(rules)
    yield from ignored_keys(rules)
    yield from shared_markers(rules)
    yield from kept_borders(rules)
    yield from stale_texts(rules)
    yield from stale_translations(rules)
    # The loader has refused those that break a rule.
    yield from (replace(fault, severity="warning") for fault in retyped_values(rules).values())
    yield from idle_tiles(rules, plugin_words)
    yield from misplaced_words(rules)
    yield from told_secrets(rules)
