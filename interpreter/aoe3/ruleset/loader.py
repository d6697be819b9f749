"""From a recipe to checked rules, reporting every fault that one run can find."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache

from aoe3.common.faults import Fault, RulesError
from aoe3.ruleset.audit import audit, likely_typos
from aoe3.ruleset.audit.retyped import left_out_of, retyped_values
from aoe3.ruleset.binding.binder import Binder
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.plugin_code.plugin import load_plugin
from aoe3.ruleset.reading.documents import SOUND, Reader, read_document, read_setting
from aoe3.ruleset.reading.layers import Layers
from aoe3.ruleset.recipe import Recipe


def check_rules(
    recipe: Recipe,
    read: Reader = read_document,
    with_audit: bool = True,
    before_binding: Callable[[CheckedRules], None] | None = None,
) -> CheckedRules:
    """Raises `RulesError` with all faults. Warnings and notes are the result's `findings`.

    `before_binding` is handed the rules while they are still being filled, and so has them even if they are faulty.
    """
    is_sound, recipe = recipe.is_sound, replace(recipe, is_sound=False)
    of_base, of_variant = (SOUND, SOUND) if is_sound else ("rules", "variant")
    plugins = tuple(load_plugin(source) for source in recipe.plugins)
    contributed = [read_document(plugin.rules, "variant") for plugin in plugins if plugin.rules]
    later = [*contributed, *(read(file, of_variant) for file in recipe.variants)]
    later += (read_setting(setting, of_base) for setting in recipe.settings)
    base = [read(file, of_base) for file in recipe.base]
    layers = Layers(base, later)
    if not all(document.is_readable for document in layers.documents):
        raise RulesError(*_ordered(fault for document in layers.documents for fault in document.faults))
    for document in contributed:
        for key in {"requires", "excludes", "plugins"} & document.root.values.keys():
            hint = "Say it in a variant that names this plugin."
            layers.faults.append(Fault(document.root.keys[key], f"a plugin's rules cannot have `{key}`", hint))
    if not (is_sound or layers.drop_incomplete()):
        raise RulesError(*_ordered(layers.faults))
    if recipe.taste:
        layers.put_in_force(recipe.taste)
    binder = Binder(recipe, layers, plugins)
    if before_binding:
        before_binding(binder.rules)
    rules = binder.bind()
    if any(each.severity == "fault" for each in layers.faults) and (retyped := retyped_values(rules)):
        # The rules that read such a value are sound, so check them again with the value that they expect.
        layers = Layers(base, [left_out_of(document, retyped) for document in later])
        if layers.drop_incomplete():
            Binder(recipe, layers, plugins).bind()
    # A part that was left out may have been the only one to use a name.
    with_audit = with_audit and not layers.left_out
    found = _ordered([*layers.faults, *(likely_typos(rules) if with_audit else [])])
    if faults := [each for each in found if each.severity == "fault"]:
        raise RulesError(*faults)
    rules.findings = cache(lambda: tuple(_ordered([*found, *(audit(rules) if with_audit else [])])))
    return rules


def _ordered(faults: Iterable[Fault]) -> list[Fault]:
    def position(fault: Fault) -> tuple[str, int, int]:
        at = fault.location
        return (at.file.name, at.line, at.column) if at else ("", 0, 0)

    return sorted(dict.fromkeys(faults), key=position)
