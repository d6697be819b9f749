"""`aoe3 worth`: what a tile brings a player who is handed it, and whether that is fair beside its peers."""

from collections.abc import Sequence
from dataclasses import replace

from aoe3.engine.game import Rules
from aoe3.engine.inspect import Thing, inspect
from aoe3.lab import metrics, second_opinion
from aoe3.lab.cost import announce_cost
from aoe3.lab.fairness import owner_style
from aoe3.lab.fairness.gift_sides import GiftSide, Terms, is_held, peer_sides, peers_of, score_key
from aoe3.lab.fairness.judgement import Judgement, PeerGroup
from aoe3.lab.fairness.worth_report import Worth, worth_report
from aoe3.lab.lookup import all_tiles, find_tile, kind_id
from aoe3.lab.metrics import Measurements
from aoe3.lab.options import OptionError
from aoe3.lab.reports.number_format import number
from aoe3.lab.reports.report_parts import Report
from aoe3.lab.rows import WorthRow
from aoe3.lab.runs import Part, Run, rules_name
from aoe3.lab.second_opinion import Finding, Opinion
from aoe3.lab.statistics import RISK, Pairs
from aoe3.ruleset.lookup import Names, spellings

# So many of the tiles that are most out of line are tried at the lowest or the highest price.
_PRICES_TRIED = 3
# Only the mean of the peers is wanted exactly. So those that nobody asked about take turns, so many on each seed.
_PEERS_A_SEED = 2


def find_tiles(rules: Rules, names: Sequence[str]) -> list[Thing]:
    """Those named, where a kind stands for all its tiles, or else all buildings. Raises `OptionError`."""
    inspector = inspect(rules)
    kinds = Names((kind.id, spellings(kind)) for kind in inspector.source.sections["tile_kinds"])
    found: list[Thing] = []
    for name in names:
        try:
            found.append(find_tile(rules, name))
        except OptionError:
            if not (kind := kinds.get(name)):
                raise
            found += inspector.tiles(kind)
    found = found if names else inspector.things("buildings")
    if not found:
        raise OptionError("tiles", f"these rules have no {names[0] if names else 'buildings'}")
    return [tile for tile in all_tiles(rules) if tile in found]


def sides_a_seed(rules: Rules, tiles: Sequence[Thing]) -> int:
    """The game as it is, each tile given and bought, and the peers whose turn it is."""
    return 1 + 2 * len(tiles) + sum(min(len(rota), _PEERS_A_SEED) for rota in _rotas(rules, tiles))


def games_a_seed(run: Run, rules: Rules, tiles: Sequence[Thing]) -> float:
    """With those in which owners try the styles, but without those that follow up a finding."""
    owners = len(tiles) if owner_style.styles_to_try(run, rules, tiles) else 0
    return sides_a_seed(rules, tiles) + owners * owner_style.GAMES_A_SEED


def worth(run: Run, rules: Rules, tiles: Sequence[Thing]) -> Report[WorthRow] | None:
    """None if no pair of games was finished."""
    announce_cost(run, [rules], games_a_seed(run, rules, tiles))
    base = GiftSide.of(run.adapted(rules_name(rules), rules), tiles)
    # Among many tiles, luck alone would set one apart. So the verdicts hold for all that are asked at once.
    risk = RISK / len(tiles)
    found = _measure(run, rules, base, tiles, risk)
    if not any(each.is_asked for each in found):
        return None
    styles = owner_style.styles_to_try(run, rules, tiles)
    for each in found:
        if styles and each.judgement and is_held(rules, each.tile):
            each.count_in(owner_style.best_owner(run, styles, *peer_sides(base, each.tile), risk, run.games))
    findings = [each for each in found if each.judgement and each.judgement.is_finding]
    findings.sort(key=lambda each: -abs(each.judgement.gap.mean) if each.judgement else 0)
    for each in findings[:_PRICES_TRIED]:
        each.at_extreme_price = _at_extreme_price(run, base, each)
    opinion = _opinion(run, rules, base, findings[0]) if findings else None
    run.finish()
    return worth_report(run, rules, base, found, findings, opinion)


def _rotas(rules: Rules, tiles: Sequence[Thing]) -> list[tuple[Thing, ...]]:
    """For each group of peers, those that were not asked about."""
    rotas = (tuple(peer for peer in peers_of(rules, tile) if peer not in tiles) for tile in tiles)
    return list(dict.fromkeys(filter(None, rotas)))


def _measure(run: Run, rules: Rules, base: GiftSide, tiles: Sequence[Thing], risk: float) -> list[Worth]:
    """On each seed, each tile that is asked about is given and bought, and the peers whose turn it is are bought."""
    rotas = _rotas(rules, tiles)
    shares = {peer: _PEERS_A_SEED / len(rota) for rota in rotas if len(rota) > _PEERS_A_SEED for peer in rota}
    found = {tile: Worth(tile, score_key(rules, tile), Pairs(), Pairs()) for tile in tiles}
    found |= {peer: Worth(peer, score_key(rules, peer), Pairs()) for rota in rotas for peer in rota}
    group = PeerGroup({tile: peers_of(rules, tile) for tile in found}, shares)
    given = [base.giving([tile], Terms.FREE) for tile in tiles]
    bought = [base.giving([tile], Terms.LIST_PRICE) for tile in found if tile not in shares]
    for rota in (rota for rota in rotas if rota[0] in shares):
        bought += [replace(base.giving(rota, Terms.LIST_PRICE), turn=turn) for turn in range(_PEERS_A_SEED)]
    # A tile that costs nothing is given and bought in the same game.
    sides, by_key = list(dict.fromkeys([*given, *bought])), {tile.key: each for tile, each in found.items()}

    def take(seed: int, games: list[Measurements | None]) -> None:
        if (plain := games[0]) is None:
            return
        scores = {}
        for side, game in zip(sides, games[1:], strict=True):
            if game is not None and (tile := side.tile_for(seed)):
                each = by_key[tile.key]
                if each.given and side in given:
                    each.given.add(plain, game)
                if side in bought:
                    each.bought.add(plain, game)
                    scores[each.tile] = game[each.key]
        group.add({tile: plain[found[tile].key] for tile in scores}, scores)

    run.play([base, *sides], take, Part(run.games))
    for each in found.values():
        each.judgement = group.judge(each.tile, risk) if each.is_asked else None
    return [found[tile] for tile in all_tiles(rules) if tile in found and found[tile].bought.games]


def _judged_sides(base: GiftSide, found: Worth) -> tuple[GiftSide, GiftSide]:
    """Those of its peers and its own, in the hands that its verdict is for."""
    return found.builder.sides if found.builder and found.builder.sides else peer_sides(base, found.tile)


def _opinion(run: Run, rules: Rules, base: GiftSide, found: Worth) -> Opinion | None:
    peers, own = _judged_sides(base, found)
    styles = [style for style in second_opinion.other_styles(run, rules) if style != own.owner]
    if not (styles and found.judgement):
        return None

    def effect(games: Sequence[Measurements]) -> float:
        return games[1][found.key] - games[0][found.key]

    words, gap, unit = f"{found.tile} beside its peers", found.judgement.gap, metrics.score_unit(rules)
    finding = Finding(found.tile.key, words, gap, effect, lambda x: f"{number(x, signed=True, like=10)} {unit}")
    return second_opinion.check(run, styles[0], [replace(peers, weights=own.weights, owner=own.owner), own], finding)


def _at_extreme_price(run: Run, base: GiftSide, found: Worth) -> Judgement | None:
    """A tile that is too weak for no money, or one that is too strong for all that its buyer has in its age."""
    assert found.judgement is not None
    terms = Terms.ALL_MONEY if found.judgement.gap.mean > 0 else Terms.NO_PRICE
    peers, own = _judged_sides(base, found)
    own = own.giving([found.tile], terms)
    if own.terms is not terms or (terms is Terms.ALL_MONEY and kind_id(found.tile) != "buildings"):
        return None
    [pairs] = run.play_pairs(peers, [own], Part(run.games, f"Trying another price for {found.tile}", is_listed=False))
    return Judgement(pairs.difference(found.key), found.judgement.leeway, pairs.games) if pairs.games else None
