"""Leaves out the steps that some viewers may not learn of.

Once a rule has read something hidden, or asked in secret, even the way that it goes on could give that away. So all
its later steps are left out, with those of the rules that it calls. Only the step that read it stays, to say so.
"""

from collections.abc import Sequence

from aoe3.engine.history import ChoiceStep, Concealed, LineStep, RoutineStep, StageStep, Step, TriggerStep
from aoe3.engine.inspect import Thing
from aoe3.language import statements as s
from aoe3.language.terms import Local
from aoe3.ruleset.checked_rules import Listener

_STEERS = s.If | s.While | s.For | s.RunRoutine | s.AnnounceTo | s.RunPluginEffect


def visible(steps: Sequence[Step], viewers: Sequence[Thing]) -> tuple[list[Step], list[Step]]:
    """The steps that all the viewers may know of, and those among them at which a rule turned to a secret."""
    shown, secret = [], []
    veiled_from: int | None = None  # the depth of the rule that holds a secret
    unseen_triggers: set[Listener] = set()
    for step in steps:
        if veiled_from is not None:
            begins_anew = isinstance(step, RoutineStep) and step.depth == veiled_from
            if step.depth >= veiled_from and not begins_anew:
                continue
            veiled_from = None
        if isinstance(step, TriggerStep):
            unseen_triggers -= set(step.triggers)
            unseen_triggers |= {each for each in step.triggers if _is_unseen(step, each)}
        if (isinstance(step, LineStep) and step.line.trigger in unseen_triggers) or _changes_unseen(step, viewers):
            veiled_from = step.depth + 1
            continue
        shown.append(step)
        replaced_unseen = (
            isinstance(step, TriggerStep) and step.timing == "instead" and unseen_triggers & {*step.triggers}
        )
        if replaced_unseen or _turns_to_secret(step, viewers):
            secret.append(step)
            veiled_from = step.depth + isinstance(step, StageStep)
    return shown, secret


def _is_unseen(step: TriggerStep, trigger: Listener) -> bool:
    try:
        step.audience(trigger)
    except Concealed:
        return True
    return False


def _changes_unseen(step: Step, viewers: Sequence[Thing]) -> bool:
    """True for setting another's secret marker, and for moving tiles that stay face down."""
    if not isinstance(step, LineStep):
        return False
    try:
        match step.line.statement:
            case s.Assign(target=target):
                marker = step.read(target).holding
                return bool(marker and marker.hidden and tuple(viewers) != (marker.holder,))
            case s.MoveTiles(source=source, destination=to) | s.DrawTiles(source=source, destination=to):
                return all(pile and pile.hidden for pile in (step.read(source).holding, step.read(to).holding))
    except Concealed:
        return True
    return False


def _turns_to_secret(step: Step, viewers: Sequence[Thing]) -> bool:
    try:
        if isinstance(step, StageStep):
            _ = step.test.value
        elif isinstance(step, RoutineStep):
            return step.takes_hidden_tile and tuple(viewers) != (step.variable(0),)
        elif isinstance(step, ChoiceStep):
            return step.point.private and tuple(viewers) != (step.player,)
        elif isinstance(step, LineStep):
            line = step.line.statement
            if isinstance(line, _STEERS) or (isinstance(line, s.Assign) and isinstance(line.target, Local)):
                _ = [step.read(term).value for term in line.terms() if not isinstance(term, Local)]
    except Concealed:
        return True
    return False
