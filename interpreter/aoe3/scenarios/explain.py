"""Says which rules brought a step's result about."""

from collections.abc import Iterator
from itertools import groupby

from aoe3.engine import journal
from aoe3.engine.game import cells_of
from aoe3.engine.ledger import LedgerLine
from aoe3.ruleset.entries import Entry
from aoe3.scenarios.play import Play

_LINES_SHOWN = 8
_OTHERS_SHOWN = 3


def evidence(play: Play, with_ledger: bool) -> list[str]:
    """The condition behind a refusal, or else the last few ledger lines that bear on the step."""
    if refusal := play.refusal:
        condition = f" (condition `{refusal.condition}`)" if refusal.condition else ""
        line = refusal.site.location.file.line(refusal.site.location.line).strip()
        return [f"refused:  {refusal.reason}", f"  {refusal.site.location}{condition}: {line}"]
    if not with_ledger:
        return []
    ledger = play.ledger(play.language)
    lines = [ledger[index] for index in _relevant(play)]
    if lines:
        earlier = len(lines) - _LINES_SHOWN
        heading = "What led there" + (f", after {earlier} earlier line{'s' * (earlier > 1)}:" if earlier > 0 else ":")
        return [heading, *_traced(play, lines[-_LINES_SHOWN:])]
    started = [entry[1] for entry in journal.entries(cells_of(play.game)) if entry[0] == journal.STARTED and entry[1]]
    ran = [_rule(play, stage.entry, str(stage.entry.location)) for stage in started[-1:]]
    if ledger and play.first:
        ran += ["What happened instead:", *_traced(play, ledger[-_OTHERS_SHOWN:])]
    return ["No rule changed this." if play.concerns else "The rule that ran:", *ran] if ran or play.concerns else []


def _relevant(play: Play) -> Iterator[int]:
    """The ledger lines that the step is about, each with the rolls and changed values that led up to it."""
    leading: list[int] = []
    for index, line in enumerate(play.ledger()):
        if play.concerns is None or play.concerns(line):
            yield from (*leading, index)
            leading = []
        else:
            leading = [*leading, index] if line.kind in ("change", "roll") else []


def _traced(play: Play, lines: list[LedgerLine]) -> Iterator[str]:
    things = play.components.by_key
    for (rule, source), run in groupby(lines, key=lambda line: (line.rule, line.source)):
        same = list(run)
        yield from dict.fromkeys(f"  {line}" + f" ({same.count(line)} times)" * (same.count(line) > 1) for line in same)
        yield "  " + (
            _rule(play, things[rule].entry, source)
            if rule in things
            else f"  {source}: {rule}"
            if source
            else "  by a Given"
        )
        # A building's points and a table's payments are ruled by what the line names after `for`.
        for key in dict.fromkeys(line.subject for line in same if line.kind == "resource" and line.subject != rule):
            if key in things and things[key].numbers and "text" in things[key].entry.node:
                yield "  " + _rule(play, things[key].entry, str(things[key].entry.location))


def _rule(play: Play, entry: Entry, source: str) -> str:
    text = play.program.text(entry, play.language)
    return f"  {source} ({entry.name(play.language)})" + (f": {text}" if text else "")
