"""From a recipe to checked rules, reporting every fault that one run can find."""

from collections.abc import Iterable

from aoe3.language.faults import Fault, RulesError
from aoe3.ruleset.audit import audit
from aoe3.ruleset.binder import Binder
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.documents import read_document, read_setting
from aoe3.ruleset.layers import Layers
from aoe3.ruleset.plugins import load_plugin
from aoe3.ruleset.recipe import Recipe


def check_rules(recipe: Recipe) -> CheckedRules:
    """Raises `RulesError` with all faults. Warnings and notes are the result's `findings`."""
    plugins = tuple(load_plugin(source) for source in recipe.plugins)
    contributed = [read_document(plugin.rules, "variant") for plugin in plugins if plugin.rules]
    later = [*contributed, *(read_document(file, "variant") for file in recipe.variants)]
    later += map(read_setting, recipe.settings)
    layers = Layers([read_document(file, "rules") for file in recipe.base], later)
    if not all(document.is_readable for document in layers.documents):
        raise RulesError(*_ordered(fault for document in layers.documents for fault in document.faults))
    for document in contributed:
        for key in {"requires", "excludes", "plugins"} & document.root.values.keys():
            hint = "Say it in a variant that names this plugin."
            layers.faults.append(Fault(document.root.keys[key], f"a plugin's rules cannot have `{key}`", hint))
    if not layers.drop_incomplete():
        raise RulesError(*_ordered(layers.faults))
    rules = Binder(recipe, layers, plugins).bind()
    # A part that was left out may have been the only one to use a name.
    found = _ordered([*layers.faults, *([] if layers.left_out else audit(rules))])
    if faults := [each for each in found if each.severity == "fault"]:
        raise RulesError(*faults)
    rules.findings = tuple(found)
    return rules


def _ordered(faults: Iterable[Fault]) -> list[Fault]:
    def position(fault: Fault) -> tuple[str, int, int]:
        at = fault.location
        return (at.file.name, at.line, at.column) if at else ("", 0, 0)

    return sorted(dict.fromkeys(faults), key=position)
