"""Says which rules brought a step's result about, and why others did not act."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from aoe3.common.translation import quantity
from aoe3.engine.game import position_of
from aoe3.engine.history import DieRolled, Started, ValueChanged, history_of
from aoe3.engine.inspect import Thing
from aoe3.scenarios.state.playthrough import LoggedChange, Playthrough
from aoe3.views.ledger import LedgerLine
from aoe3.views.why.findings import Reason
from aoe3.views.why.layout import reason_lines

_LINES_SHOWN = 8
_OTHERS_SHOWN = 3
_REASONS_SHOWN = 12


def evidence(play: Playthrough, with_ledger: bool, reasons: Sequence[Reason]) -> list[str]:
    """The condition behind a refusal. Or else the last few ledger lines that bear on the step, and its reasons."""
    if refusal := play.refusal:
        at = refusal.site.location
        condition = f" (condition `{refusal.condition}`)" if refusal.condition else ""
        return [f"refused:  {refusal.reason}", f"  {at}{condition}: {at.file.line(at.line).strip()}"]
    worked_out = [each for each in reasons if each.acted and each.details]
    return [
        *(_what_ran(play) if with_ledger else ()),
        *_section(play, "How it was worked out", worked_out),
        *_section(play, "What did not happen, and why", [each for each in reasons if not each.acted]),
    ]


def _section(play: Playthrough, heading: str, reasons: Sequence[Reason]) -> Iterator[str]:
    if reasons:
        earlier = len(reasons) - _REASONS_SHOWN
        yield (
            f"{heading}, after {quantity(earlier, 'earlier reason')} that --html shows:"
            if earlier > 0
            else f"{heading}:"
        )
        for line in reason_lines(reasons[-_REASONS_SHOWN:], play.language, with_rounds=False):
            yield "  " * line.depth + line.words


def _what_ran(play: Playthrough) -> list[str]:
    changes = play.changes()
    if lines := list(_relevant(play, changes)):
        earlier = len(lines) - _LINES_SHOWN
        heading = f"What led there, after {quantity(earlier, 'earlier line')}:" if earlier > 0 else "What led there:"
        return [heading, *_traced(play, lines[-_LINES_SHOWN:])]
    started = [each.stage for each in history_of(position_of(play.game)) if isinstance(each, Started) and each.stage]
    ran = [_rule(play, started[-1])] if started else []
    if changes and play.first:
        ran += ["What happened instead:", *_traced(play, [change.line for change in changes[-_OTHERS_SHOWN:]])]
    if play.concerns:
        return ["No rule changed this.", *ran]
    return ["The rule that ran:", *ran] if ran else []


def _relevant(play: Playthrough, changes: list[LoggedChange]) -> Iterator[LedgerLine]:
    """The lines that the step is about, each after the rolls and changed values that came just before it."""
    leading: list[LedgerLine] = []
    for change in changes:
        leading.append(change.line)
        if play.concerns is None or play.concerns(change):
            yield from leading
            leading = []
        elif not isinstance(change.event, DieRolled | ValueChanged):
            leading = []


def _traced(play: Playthrough, lines: list[LedgerLine]) -> Iterator[str]:
    """The lines, with the rule after each run of them that it caused."""
    for (key, source), run in groupby(lines, key=lambda line: (line.rule, line.source)):
        same = Counter(run)
        yield from dict.fromkeys(
            f"  {line} ({count} times)" if count > 1 else f"  {line}" for line, count in same.items()
        )
        if rule := play.inspector.thing(key):
            yield f"  {_rule(play, rule, source)}"
        else:
            yield f"    {source}: {key}" if source else "    by a Given"
        # What a building scores or a table pays is in the entry that the line names after `for`, so show that too.
        for named in dict.fromkeys(line.subject for line in same if line.kind == "resource" and line.subject != key):
            subject = play.inspector.thing(named or "")
            if subject and subject.numbers and "text" in subject.entry.node:
                yield f"  {_rule(play, subject)}"


def _rule(play: Playthrough, rule: Thing, source: str = "") -> str:
    title = f"  {source or rule.entry.location} ({rule.name(play.language)})"
    text = play.inspector.text(rule.entry, play.language)
    return f"{title}: {text}" if text else title
