"""Pairs of games that differ only in what Red has not learnt. They are made without the sampler, to put it to test."""

import random
from collections import defaultdict
from functools import cache
from itertools import pairwise

import aoe3
from aoe3.engine import history
from aoe3.engine.game import arrange, before_set_up, position_of, start
from support import ROOT

FILES = ROOT / "tests" / "secrecy"
LAYERS = {
    "base": {},
    "tournament": {"variants": ["tournament"]},
    "sealed bids": {"variants": [FILES / "sealed-bids.yaml"]},
    "secret cards": {"variants": [FILES / "secret-cards.yaml"]},
    "plugin": {"plugins": [FILES / "whispers.py"]},
}
PLAYERS = 3


@cache
def twins(name, seed):
    """Two lists, each with a game after every move. The moment is one at which there is most to hide."""
    rules, chance = aoe3.load_rules(**LAYERS[name]), random.Random(seed)
    first = _begin(rules, seed, {})
    games, picks = [first], []
    round_ = 1 if name == "secret cards" and seed % 2 else chance.randint(2, 5)
    while not (games[-1].round >= round_ and _is_telling(name, games[-1], seed)):
        picks.append(chance.randrange(len(games[-1].decision.options)))
        games.append(_after(games[-1], picks[-1]))
    others = [_begin(rules, seed + 1000, _other_draws(games[-1], chance))]
    for number, pick in enumerate(picks):
        decision = others[-1].decision
        if decision.player != "Red" and _is_still_secret(decision.id, games[number:]):
            pick = (pick + 1) % len(decision.options)
        others.append(_after(others[-1], pick))
    return games, others


def _begin(rules, seed, draws):
    game = before_set_up(aoe3.Game, rules, PLAYERS, seed)
    draft = position_of(game).draft()
    draft.set_shuffles_players(False)
    draft.set_turn_order(reversed(draft.seats))
    for pile, tiles in draws.items():
        draft.fix_draws(pile, tiles)
    arrange(game, draft)
    start(game)
    return game


def _after(game, pick):
    game = game.clone()
    game.choose(game.decision.options[pick])
    return game


def _is_telling(name, game, seed):
    decision, is_last = game.decision, game.decision.player == game.turn_order[-1]
    if name == "sealed bids":
        return decision.id == "tenders.amount" and is_last if seed % 3 else decision.id == "tenders.prize"
    if name == "plugin":
        return decision.id == "whispers.price" and is_last if seed % 2 else game.stage == "capital_building"
    if name == "secret cards" and seed % 2:
        return decision.id == "secret_cards.number" and decision.player == game.turn_order[1 + seed // 2 % 2]
    return decision.player == "Red"


def _is_still_secret(choice, games_since):
    ids = [game.decision.id for game in games_since]
    if choice == "tenders.amount":
        return set(ids) == {choice}
    if choice == "whispers.price":
        stages = {game.stage for game in games_since}
        return stages <= {"merchant_shipping", "capital_building", "discovery"} and all(
            one.round == other.round for one, other in pairwise(games_since)
        )
    return choice.startswith("secret_cards.")


def _other_draws(game, chance):
    """The same draws, with the tiles that Red has not seen swapped. One that a rival has met keeps its natives."""
    position = position_of(game)
    red = position.seats[0]
    draws, seen, met, lying = defaultdict(list), set(), set(), {}
    for event in history.history_of(position):
        if isinstance(event, history.TilesMoved):
            lying[event.destination] = event.tiles
            if not event.destination.face_down or event.destination.holder is red:
                seen.update(event.tiles)
            if isinstance(event, history.TilesDrawn):
                draws[event.source] += event.tiles
        elif isinstance(event, history.PileRevealed):
            (seen if red in event.players else met).update(lying[event.pile])
    swapped = {}
    for pile, drawn in draws.items():
        unseen = sorted({*drawn, *position[pile]} - seen, key=lambda tile: tile.key)
        kept_natives = {tile.numbers["natives"] for tile in met}
        groups = defaultdict(list)
        for tile in unseen:
            natives = tile.numbers.get("natives")
            groups[tile.entry.node.number("copies", 1), natives if natives in kept_natives else None].append(tile)
        for group in groups.values():
            chance.shuffle(group)
            swapped |= zip(group, group[1:] + group[:1], strict=True)
    return {pile: [swapped.get(tile, tile) for tile in drawn] for pile, drawn in draws.items()}
