"""A position as the page draws it. Only what all the viewers know goes in."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from aoe3.engine.cells import SEATS, STAGE, TURN_ORDER
from aoe3.engine.changes import is_known
from aoe3.engine.game import Game, cells_of
from aoe3.engine.places import Figure, Place, Queue
from aoe3.engine.position import Json, deal_afresh, stores_in_play
from aoe3.engine.rules import program_of
from aoe3.engine.things import Pile, Thing
from aoe3.language.checked import Store
from aoe3.ruleset.checked_rules import ROUND
from aoe3.web.hints import hints_of

_LONGEST_TRACK = 24


class Scene:
    """`viewers` are the people in front of the screen. With none, it shows what every player knows."""

    def __init__(self, game: Game, viewers: Sequence[Thing]) -> None:
        self._game, self._program, self._hints = game, program_of(game.rules), hints_of(game.rules)
        self._components = self._program.components
        self._viewers: Sequence[Thing | None] = viewers or [None]
        self._c = cells_of(game)
        # Hints are formulas that anybody may write, so they never get to see the real hidden tiles.
        self._guess = self._c[:]
        deal_afresh(self._components, self._guess, viewers[0] if len(viewers) == 1 else None, 0)

    def as_json(self) -> Json:
        c, hand = self._c, self._components.hand
        return {
            "round": self._game.round,
            "track": self._track(),
            "stage": c[STAGE].key if c[STAGE] else None,
            "turn_order": [player.key for player in c[TURN_ORDER]],
            "hands": counts(hand.figures(c)),
            "regions": [self._region(region) for region in self._components.sections["regions"]],
            "boxes": [self._box(box) for box in self._boxes_in_order()],
            "stores": self._stores(),
        }

    def knows_more(self, player: Thing) -> bool:
        """Whether the player has seen a tile that this scene keeps face down."""
        piles = self._components.piles.values()
        return any(is_known(self._c, pile, player) and not self._is_shown(pile) for pile in piles)

    def _is_shown(self, pile: Pile) -> bool:
        return all(is_known(self._c, pile, viewer) for viewer in self._viewers)

    def _track(self) -> list[str | None]:
        """The age of each round, as far as the hints tell."""
        marker = self._components.by_key[f"markers.{ROUND}"]
        last = self._hints.work_out(marker, "up_to", self._guess) or 0
        rounds = range(1, last + 1) if last <= _LONGEST_TRACK else ()
        ages = (self._hints.work_out(marker, "period", self._guess, it=number) for number in rounds)
        return [age.key if age else None for age in ages]

    def _region(self, region: Any) -> Json:
        stores = self._components.stores.items()
        veils = [store for store, thing in stores if store.of == region.type and self._hints.flag(thing, "veils")]
        return {
            "key": region.key,
            "figures": counts(region.figures(self._c)),
            "borders": [other.key for other in region.borders],
            "veiled": not all(self._c[self._components.slot(store, region)] for store in veils),
        }

    def _boxes_in_order(self) -> list[Place]:
        stages = [*self._program.stages.start, *self._program.stages.round, *self._components.boxes]
        return [stage for stage in dict.fromkeys(stages) if isinstance(stage, Place)]

    def _box(self, box: Place) -> Json:
        c = self._c
        numbered = [box.space(n + 1) for n in range(box.capacity(c))] if isinstance(box, Queue) else []
        loose = None if isinstance(box, Queue) else counts(figure for figure in box.figures(c) if figure.place is box)
        return {
            "key": box.key,
            "numbered": [self._space(space) for space in numbered],
            "named": [self._space(space) for space in box.named],
            "figures": loose,
        }

    def _space(self, space: Place) -> Json:
        figure = next(iter(space.figures(self._c)), None)
        return {"key": space.key, "figure": figure and {"owner": figure.owner.key, "kind": figure.kind.key}}

    def _stores(self) -> dict[str, list[Json]]:
        """Resources, markers and piles by the key of what they lie with. The rest lie on the `table`."""
        found: dict[str, list[Json]] = {}
        for _, store, holder, slot in stores_in_play(self._components, self._c):
            thing = self._components.stores[store]
            if thing.key == f"markers.{ROUND}" or self._hints.flag(thing, "hidden") or self._hints.flag(thing, "veils"):
                continue
            where = holder.key if holder else self._hints.named(thing, "beside") or "table"
            found.setdefault(where, []).append(self._store(store, thing, holder, slot))
        return found

    def _store(self, store: Store, thing: Thing, holder: Thing | None, slot: int) -> Json:
        shown: Json = {"key": thing.key, "kind": store.kind, "unit": self._hints.named(thing, "unit")}
        if store.kind != "pile":
            return shown | {"value": self._c[slot]}
        pile, tiles = self._components.piles[slot], self._c[slot]
        shown |= {"holds": pile.holds, "count": len(tiles), "face_down": pile.face_down, "tiles": None, "sets": []}
        if not self._is_shown(pile):
            return shown
        spare: Counter[Thing] = Counter(tiles)
        joker = self._hints.named(thing, "joker")
        for each in self._hints.work_out(thing, "sets", self._guess, holder) or ():
            if Counter(each.tiles) <= spare:
                spare -= Counter(each.tiles)
                keys = [tile.key for tile in each.tiles] + [joker] * each.jokers
                shown["sets"].append({"row": each.row.key, "payment": each.payment, "tiles": keys})
        loose = spare.elements() if shown["sets"] else tiles
        amount = self._hints.work_out
        shown["tiles"] = [{"key": it.key, "amount": amount(thing, "amount", self._guess, holder, it)} for it in loose]
        return shown


def counts(figures: Iterable[Figure]) -> dict[str, dict[str, int]]:
    """How many figures there are of each owner and kind."""
    found: dict[str, dict[str, int]] = {}
    for figure, count in Counter(figures).items():
        found.setdefault(figure.owner.key, {})[figure.kind.key] = count
    return found


def result_of(game: Game, language: str) -> Json:
    """The final ranking, and which rules each score came from."""
    program, c = program_of(game.rules), cells_of(game)
    ranking = [(entry, by) for entry in program.checked.sections["ranking"] if (by := program.field(entry, "by"))]
    measures = {player: [by(c[:], player) for _, by in ranking] for player in c[SEATS]}
    sources = _sources_of_scores(game, language)
    return {
        "measures": [entry.key for entry, _ in ranking],
        "sources": [name for name in sources if any(sources[name].values())],
        "players": [
            {
                "key": player.key,
                "rank": 1 + sum(other > measures[player] for other in measures.values()),
                "measures": measures[player],
                "sources": [points[player.name()] for points in sources.values() if any(points.values())],
            }
            for player in sorted(measures, key=measures.__getitem__, reverse=True)
        ],
    }


def _sources_of_scores(game: Game, language: str) -> dict[str, Counter[str | None]]:
    """The ledger of the resource whose totals are the scores, by rule. Empty if the score is no resource."""
    program, c, scores = program_of(game.rules), cells_of(game), game.scores
    components, sources = program.components, dict[str, Counter[str | None]]()
    resources = [store for store in components.stores if store.kind == "resource"]
    score = next((r.id for r in resources if all(c[components.slot(r, p)] == scores[p.name()] for p in c[SEATS])), None)
    for line in game.ledger:
        if line.kind == "resource" and line.what == score:
            rule = components.by_key.get(line.rule)
            name = rule.name(language) if rule else line.plugin or line.rule
            sources.setdefault(name, Counter())[line.player] += line.amount
    return sources
