"""`aoe3 show` and `aoe3 diff`: one rule and how to change it, and what a variant changes."""

from collections import Counter
from typing import Annotated

import typer

from aoe3.cli.console import complain, print_json
from aoe3.cli.options import JsonOption, rule_options
from aoe3.cli.terminal.rule_pages import print_changes, print_index, print_profile
from aoe3.cli.terminal.screen import Screen
from aoe3.common.json_data import Json
from aoe3.engine.game import build_rules
from aoe3.engine.inspect import inspect
from aoe3.rulebook.differences import RuleChange, differences
from aoe3.rulebook.finder import Found, UnknownRule, all_rules, find
from aoe3.rulebook.profile import profile, summary
from aoe3.rulebook.prose import gist
from aoe3.ruleset.overruled import cancellations
from aoe3.ruleset.selection import Selection


@rule_options
def show(
    name: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]", help="An id, a path, or an English or German name.")
    ] = None,
    *,
    selection: Selection,
    as_json: JsonOption = False,
) -> None:
    """Print a rule with its source lines, what a variant can attach to, and its --set paths.

    With no name, list all rules.

    Example: aoe3 show navy
    """
    rules = inspect(build_rules(selection.recipe()))
    screen = Screen()
    try:
        found = find(rules, " ".join(name)) if name else Found(all_rules(rules), is_section=True)
    except UnknownRule as error:
        raise typer.BadParameter(str(error), param_hint="NAME") from None
    if as_json:
        print_json({"rules": [summary(each) if found.is_section else profile(rules, each) for each in found.entries]})
    elif not name:
        print_index(screen, found.entries)
    elif found.is_section:
        screen.table(([entry.key, gist(rules, entry)] for entry in found.entries), indent=0)
    else:
        for index, entry in enumerate(found.entries):
            if index:
                screen.say("\n")
            print_profile(screen, profile(rules, entry))


@rule_options
def diff(
    changed: Annotated[str, typer.Argument(metavar="VARIANT", help="A shipped variant, or a file.")],
    *,
    selection: Selection,
    as_json: JsonOption = False,
) -> None:
    """Show what a variant changes, rule by rule, old beside new.

    The rule options apply to both sides.

    Example: aoe3 diff short-game
    """
    before = build_rules(selection.recipe())
    after = build_rules(selection.plus(variants=[changed]).recipe())
    changes = differences(inspect(before), inspect(after))
    variants = [name for name in after.variants if name not in before.variants]
    plugins = [name for name in after.plugins if name not in before.plugins]
    complain(
        *(f"Warning: {each}" for each in cancellations(inspect(before).source.layers, inspect(after).source.layers))
    )
    if as_json:
        print_json({"variants": variants, "plugins": plugins, "rules": [_as_json(change) for change in changes]})
        return
    screen = Screen()
    counts = Counter(change.status for change in changes)
    tally = ", ".join(f"{count} {status}" for status, count in sorted(counts.items()))
    screen.say(f"{changed}: {tally or 'no rule changes'}")
    if variants[:-1]:
        screen.say(f"This includes the variants that it requires: {', '.join(variants[:-1])}.")
    if plugins:
        screen.say(f"It turns on plugins, whose Python code may change more: {', '.join(plugins)}.")
    print_changes(screen, changes)


def _as_json(change: RuleChange) -> Json:
    fields = [
        {"path": ".".join(change.path + each.path), "old": each.old, "new": each.new, "at": each.at and str(each.at)}
        for each in change.fields
    ]
    return {"path": ".".join(change.path), "status": change.status, "fields": fields}
