"""`aoe3 show` and `aoe3 diff`: one rule and how to change it, and what a variant changes."""

from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

import typer

from aoe3.cli.console import print_json
from aoe3.cli.options import JsonOption, PluginOption, RuleFlags, RulesOption, SetOption, VariantOption

if TYPE_CHECKING:
    from aoe3.rulebook.differences import RuleChange


def show(
    name: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]", help="An id, a path, or an English or German name.")
    ] = None,
    rules: RulesOption = None,
    variant: VariantOption = None,
    plugin: PluginOption = None,
    setting: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print a rule with its source lines, what a variant can attach to, and its --set paths.

    With no name, list all rules.

    Example: aoe3 show navy
    """
    from aoe3.cli.terminal.rule_pages import print_index, print_profile, print_section
    from aoe3.cli.terminal.screen import Screen
    from aoe3.engine.rules import program_of
    from aoe3.rulebook.lookup import Found, UnknownRule, all_rules, find
    from aoe3.rulebook.profile import profile, summary
    from aoe3.rulebook.prose import gist

    program, screen = program_of(RuleFlags.of(rules, variant, plugin, setting).load()), Screen()
    try:
        found = find(program, " ".join(name)) if name else Found(all_rules(program), is_section=True)
    except UnknownRule as error:
        raise typer.BadParameter(str(error), param_hint="NAME") from None
    if as_json:
        print_json({"rules": [summary(each) if found.is_section else profile(program, each) for each in found.entries]})
    elif not name:
        print_index(screen, found.entries)
    elif found.is_section:
        print_section(screen, [(entry, gist(program, entry)) for entry in found.entries])
    else:
        for index, entry in enumerate(found.entries):
            if index:
                screen.say("\n")
            print_profile(screen, profile(program, entry))


def diff(
    changed: Annotated[str, typer.Argument(metavar="VARIANT", help="A shipped variant, or a file.")],
    rules: RulesOption = None,
    variant: VariantOption = None,
    plugin: PluginOption = None,
    setting: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show what a variant changes, rule by rule, old beside new.

    The rule options apply to both sides.

    Example: aoe3 diff short-game
    """
    from aoe3.cli.terminal.rule_pages import print_changes
    from aoe3.cli.terminal.screen import Screen
    from aoe3.engine.rules import program_of
    from aoe3.rulebook.differences import differences

    flags = RuleFlags.of(rules, variant, plugin, setting)
    before, after = flags.load(), replace(flags, variants=(*flags.variants, changed)).load()
    changes = differences(program_of(before), program_of(after))
    variants = [name for name in after.variants if name not in before.variants]
    plugins = [name for name in after.plugins if name not in before.plugins]
    if as_json:
        print_json({"variants": variants, "plugins": plugins, "rules": [_as_json(change) for change in changes]})
        return
    screen, counts = Screen(), Counter(change.status for change in changes)
    screen.say(f"{changed}: {', '.join(f'{n} {status}' for status, n in sorted(counts.items())) or 'no rule changes'}")
    if variants[:-1]:
        screen.say(f"This includes the variants that it requires: {', '.join(variants[:-1])}.")
    if plugins:
        screen.say(f"It turns on plugins, whose Python code may change more: {', '.join(plugins)}.")
    print_changes(screen, changes)


def _as_json(change: "RuleChange") -> dict[str, Any]:
    fields = [
        {"path": ".".join(change.path + each.path), "old": each.old, "new": each.new, "at": each.at and str(each.at)}
        for each in change.fields
    ]
    return {"path": ".".join(change.path), "status": change.status, "fields": fields}
