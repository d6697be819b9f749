"""Lays out one rule, the index of all, and what a variant changes."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from aoe3.cli.terminal.screen import Screen, joined, styled
from aoe3.common.json_data import Json
from aoe3.engine.inspect import say
from aoe3.rulebook.differences import RuleChange
from aoe3.ruleset.entries import Entry

_ATTACHMENTS = {
    "procedures": ("Procedures", "when: {before ID: EFFECT}, or after ID, or instead of ID"),
    "events": ("Events", "when: {ID: EFFECT}"),
    "values": ("Values", "changes: {ID: FORMULA}, in which `value` is the result so far"),
}
_ATTACHED_SHOWN = 6
_COLOURS = {"added": "green", "removed": "red", "changed": "yellow"}


def print_index(screen: Screen, entries: Iterable[Entry]) -> None:
    sections = groupby(entries, key=lambda entry: ".".join(entry.path[:-1]))
    screen.table(([styled(name, "bold"), ", ".join(each.id for each in group)] for name, group in sections), indent=0)
    screen.say("\n`aoe3 show NAME` takes any of these ids, a path, or an English or German name.", "dim")


def print_profile(screen: Screen, rule: Json) -> None:
    names = " / ".join(dict.fromkeys(rule["name"].values()))
    screen.say(joined([styled(names, "bold"), rule["path"], styled(_mark(rule["source"]), "dim")], "  "))
    for text in filter(None, [*dict.fromkeys(rule["text"].values()), rule["price"]]):
        screen.say(text, indent=2)
    screen.table(["-", joined([each["text"], styled(_mark(each["source"]), "dim")], " ")] for each in rule["details"])
    for excerpt in rule["files"]:
        screen.heading(f"{excerpt['file']}:{excerpt['lines'][0]['line']}")
        for line in excerpt["lines"]:
            screen.verbatim(styled(f"{line['line']:5}  ", "dim") + styled(line["text"]))
    if rule["used_by"]:
        screen.heading("Used by")
        screen.say(", ".join(rule["used_by"]), indent=2)
    _print_tiles_and_piles(screen, rule)
    if rule["offered_at"]:
        screen.heading("Offered at")
        screen.say(", ".join(rule["offered_at"]), indent=2)
    for key, (title, how) in _ATTACHMENTS.items():
        if rule[key]:
            screen.heading(title, how)
            screen.table([_signature(each["id"], each), styled(_attached(each), "dim")] for each in rule[key])
    if rule["phrases"]:
        screen.heading("Phrases", "they hear a change in any rule, or with `during RULE` in one")
        screen.table(
            [f"{each['under']}:", _signature(each["id"], each), styled(_attached(each), "dim")]
            for each in rule["phrases"]
        )
    if rule["names"]:
        screen.heading("Lines", "changes: {ID: FORMULA}, in which `value` is the formula shown")
        screen.table(
            [each["id"], each["formula"], styled(_has([key.rpartition(".")[2] for key in each["changed_by"]]), "dim")]
            for each in rule["names"]
        )
    if rule["choices"]:
        _print_choices(screen, rule["choices"])
    if rule["set"]:
        screen.heading("Numbers", "to change one in play, changes: {ENTRY.NUMBER: FORMULA}")
        for path, value in rule["set"].items():
            screen.verbatim(f"  --set {path}={say(value)}")


def _print_tiles_and_piles(screen: Screen, rule: Json) -> None:
    if rule["kind"]:
        screen.heading("Kind of tile")
        screen.say(rule["kind"], indent=2)
    if rule["tiles"]:
        screen.heading("Tiles", f"for one more: aoe3 new {rule['id']} NAME")
        screen.table([each["id"], f"{each['copies']}×", each["gist"]] for each in rule["tiles"])
    if rule["piles"]:
        screen.heading("Piles")
        screen.table([each["path"], "; ".join(each["facts"])] for each in rule["piles"])


def _print_choices(screen: Screen, choices: Sequence[Json]) -> None:
    screen.heading("Choices", "under the path, conditions: {ID: {require: FORMULA, reason: TEXT}}")
    screen.table([_signature(each["path"], each), styled(_has(each["conditions"]), "dim")] for each in choices)
    screen.heading(
        "From another entry", "`at` in a condition, `offered_at` in a free action, when: {CHOICE declined: …}"
    )
    rows = [(f"at: {each['at']}", [key.rpartition(".")[2] for key in each["guests"]]) for each in choices]
    rows += [(f"offered_at: {each['at']}", each["actions"]) for each in choices if each["actions"] is not None]
    screen.table([line, styled(_has(names), "dim")] for line, names in rows)


def print_changes(screen: Screen, changes: Sequence[RuleChange]) -> None:
    for change in changes:
        lines = [field.at for field in change.fields if field.at]
        at = str(min(lines, key=lambda location: location.line)) if lines else ""
        status = styled(change.status, _COLOURS[change.status])
        screen.say()
        screen.say(joined([styled(".".join(change.path), "bold"), status, styled(at, "dim")], "  "))
        if change.status == "changed":
            rows = ([".".join(each.path), each.old or "-", each.new or "-"] for each in change.fields)
            screen.table(rows, ["", "old", "new"])
        else:
            screen.table([".".join(each.path), each.old or each.new or ""] for each in change.fields)


def _mark(source: str | None) -> str:
    return f"[{source}]" if source else ""


def _signature(name: str, attachment: Json) -> str:
    """The name with its parameters, written as in a rule's `takes`."""
    takes = [" as ".join(dict.fromkeys([each["name"], each["type"]])) for each in attachment["takes"]]
    return f"{name}({', '.join(takes)})" if takes else name


def _attached(attachment: Json) -> str:
    """The rules attached to it. A long list is cut in the middle, since a variant's rules come last."""
    names = [
        each["rule"].rpartition(".")[2] + ("" if each["when"] in ("on", "change") else f" ({each['when']})")
        for each in attachment["attached"]
    ]
    if len(names) > _ATTACHED_SHOWN:
        names[_ATTACHED_SHOWN // 2 : -1] = [f"{len(names) - _ATTACHED_SHOWN // 2 - 1} more"]
    return _has(names)


def _has(names: Sequence[str]) -> str:
    return f"has {', '.join(names)}" if names else ""
