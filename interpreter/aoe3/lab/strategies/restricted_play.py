"""Restricted play: one player is forbidden a box, and what they lose is what the box is worth to them."""

import json
from dataclasses import dataclass

from aoe3.api import Game
from aoe3.common.source import SourceFile
from aoe3.engine.game import Rules, arrange, position_of, start
from aoe3.engine.inspect import Thing, inspect
from aoe3.lab.fairness.gift_sides import recipient
from aoe3.lab.layering import laid_over
from aoe3.lab.metrics import open_boxes
from aoe3.lab.sides import Side
from aoe3.lab.strategies.results import Record, TrialSide
from aoe3.lab.strategies.stages import Stages

_MARKER = "lab_forbidden_box"


@dataclass(frozen=True)
class RestrictedSide(TrialSide):
    """Its rules come from `with_bans`."""

    box: str = ""

    def set_up(self, game: Game) -> None:
        inspector, draft = inspect(self.rules), position_of(game).draft()
        marker = inspector.thing(f"markers.{_MARKER}")
        assert marker is not None
        draft[inspector.holding(marker, recipient(game))] = inspector.thing(self.box)
        arrange(game, draft)
        start(game)


def with_bans(rules: Rules) -> Rules:
    """The ban is a rule, so that it binds any bot, and the bot's next best option is its own choice."""
    reason = {"en": "This box is forbidden to {player}.", "de": "Dieses Feld ist für {player} verboten."}
    ban = {"conditions": {_MARKER: {"require": f"player.{_MARKER} != this", "reason": reason}}}
    variant = {
        "markers": {
            _MARKER: {"name": {"en": "forbidden box", "de": "verbotenes Feld"}, "of": "player", "holds": "box"}
        },
        "boxes": {box.id: ban for box in open_boxes(rules)},
    }
    return laid_over(rules, [SourceFile("restricted-play.yaml", json.dumps(variant, indent=1))])


def play_without_each_box(stages: Stages, side: Side) -> dict[Thing, Record]:
    """The box that is missed most comes first. A game with only one box has none to forbid."""
    boxes = open_boxes(side.rules)
    if len(boxes) < 2:
        return {}
    rules, records = with_bans(side.rules), [Record() for _ in boxes]
    sides = [RestrictedSide(f"without {box.id}", rules, side.weights, box.key) for box in boxes]
    stages.play("Forbidding each box", stages.run.games, sides, lambda number, _, game: records[number].add(game))
    played = [(box, record) for box, record in zip(boxes, records, strict=True) if record.games]
    return dict(sorted(played, key=lambda each: each[1].mean_lead))
