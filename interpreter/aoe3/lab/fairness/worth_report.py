"""The words, tables and figures of `aoe3 worth`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from statistics import fmean

from aoe3.common.json_data import Json
from aoe3.common.translation import listed, quantity
from aoe3.engine.game import Rules
from aoe3.engine.inspect import Thing
from aoe3.lab import metrics
from aoe3.lab.fairness.gift_rules import PURCHASE_FILE, can_charge
from aoe3.lab.fairness.gift_sides import LEAD, PAID, SCORE, WIN, GiftSide
from aoe3.lab.fairness.judgement import Judgement
from aoe3.lab.fairness.owner_style import OwnerStyle
from aoe3.lab.lookup import kind_id
from aoe3.lab.reports.number_format import INTERVAL, bounds, number, rounded, with_interval
from aoe3.lab.reports.report_parts import ChartPoint, Intervals, Report, ReportTable
from aoe3.lab.rows import WorthRow
from aoe3.lab.runs import Run, rules_name
from aoe3.lab.second_opinion import Opinion, opinion_json, said
from aoe3.lab.statistics import Estimate, Pairs

# With more tiles than this, only those that are most out of line get a sentence of their own.
_TOLD = 3


@dataclass
class Worth:
    """`key` names its score. Only a tile that was asked about is `given` for nothing, and judged.

    `owner` is the style that did best with it. If that makes more of it than the run's bots, it is its `builder`.
    """

    tile: Thing
    key: str
    bought: Pairs
    given: Pairs | None = None
    judgement: Judgement | None = None
    at_extreme_price: Judgement | None = None
    owner: OwnerStyle | None = None
    builder: OwnerStyle | None = None

    def count_in(self, owner: OwnerStyle | None) -> None:
        """A tile is worth what the best of its owners makes of it."""
        self.owner = owner
        if owner and owner.gap and self.judgement and owner.gap.mean > self.judgement.gap.mean:
            self.builder, self.judgement = owner, replace(self.judgement, gap=owner.gap)

    @property
    def is_held(self) -> bool:
        return self.key == LEAD

    @property
    def as_a_gift(self) -> Estimate:
        """The points that its owner gains, whatever the rivals do."""
        assert self.given is not None
        return self.given.difference(SCORE if self.is_held else self.key)

    @property
    def is_asked(self) -> bool:
        return self.given is not None and self.given.games > 0 and self.bought.games > 0

    @property
    def is_building(self) -> bool:
        return kind_id(self.tile) == "buildings"

    @property
    def group(self) -> str:
        kind = self.tile.entry.tile_kind
        name = self.tile.age.name() if self.is_building or kind is None else kind.plural()
        return name[:1].upper() + name[1:]

    @property
    def net(self) -> Estimate:
        return self.bought.difference(self.key)

    @property
    def price_mends(self) -> bool | None:
        """Whether some price would bring it into line. None if that was not tried, or the games cannot tell."""
        usual, extreme = self.judgement, self.at_extreme_price
        if not (usual and extreme):
            return None
        if extreme.fairness == usual.fairness:
            return False
        return None if extreme.fairness == "undecided" and extreme.gap.mean / usual.gap.mean > 0 else True


def worth_report(
    run: Run, rules: Rules, base: GiftSide, found: Sequence[Worth], findings: Sequence[Worth], opinion: Opinion | None
) -> Report[WorthRow]:
    """`findings` are the tiles that are out of line, the furthest first."""
    unit, name, is_charged = metrics.score_unit(rules), rules_name(rules), can_charge(base.rules)
    asked = [each for each in found if each.is_asked]
    games = max(each.bought.games for each in asked)
    groups: dict[str, list[Worth]] = {}
    for each in found:
        groups.setdefault(each.group, []).append(each)
    rows = [_row(each, is_charged) for each in asked]
    figures: Json = {"rules": name, **run.as_json(games), "buildings": {}, "tiles": {}}
    for each, row in zip(asked, rows, strict=True):
        section = figures["buildings"] if each.is_building else figures["tiles"].setdefault(row.kind, {})
        section[row.building] = {key: value for key, value in asdict(row).items() if key not in ("building", "kind")}
    subject = "the buildings" if all(each.is_building for each in asked) else "the tiles"
    return Report(
        title=f"Worth of {subject} in {name}",
        setting=" ".join([run.describe(f"{quantity(games, 'pair')} of games a tile"), *_methods(asked, is_charged)]),
        verdict=[*_verdict(asked, findings, unit), *said(opinion)],
        warnings=[*run.warnings(games), *_warnings(found, is_charged)],
        tables=[_table(title, members, unit) for title, members in groups.items()],
        figures=figures | opinion_json(opinion),
        rows=rows,
    )


def _row(found: Worth, is_charged: bool) -> WorthRow:
    assert found.given is not None
    tile, judgement = found.tile, found.judgement
    figures = bounds(found.as_a_gift, "vp", "vp_") | bounds(found.net, "net", "net_")
    if found.is_held:
        figures |= bounds(found.given.difference(WIN), "win_rate", "win_rate_")
    if judgement:
        figures |= bounds(judgement.gap, "gap", "gap_") | {"leeway": rounded(judgement.leeway)}
        figures |= {"fairness": judgement.fairness, "games_needed": judgement.games_needed}
    if found.builder:
        figures |= {"owner_style": found.builder.style}
    if found.is_building:
        figures |= {
            "age": tile.age.number,
            "affordable": rounded(found.bought.variant.mean(PAID)) if is_charged else None,
        }
    figures |= {"games": found.given.games, "kind": kind_id(tile), "price_mends": found.price_mends}
    return WorthRow(tile.id, tile.name(), **figures)


def _methods(asked: Sequence[Worth], is_charged: bool) -> Iterator[str]:
    if any(each.is_building for each in asked):
        cost = ", and pays its price and a figure for it" if is_charged else ""
        yield f"In one game of a pair, a player gets an extra copy of the building as soon as its age begins{cost}."
    if any(each.is_held and not each.is_building for each in asked):
        yield "A player gets a tile of another kind as the first round begins, in place of any that they were dealt."
    if not all(each.is_held for each in asked):
        yield "A tile that nobody holds is taken out of one game of each pair, and the figures are for each player."
    if any(each.is_held for each in asked):
        yield "Its net worth is what that player gains on the mean of the rivals."


def _warnings(found: Sequence[Worth], is_charged: bool) -> Iterator[str]:
    buildings = [each for each in found if each.is_building and each.is_asked]
    if buildings and not is_charged:
        yield (
            f"Prices and figures are left out, as {PURCHASE_FILE} does not fit these rules. "
            "Put one that does into a --rules folder."
        )
    elif dear := [each.tile.name() for each in buildings if each.bought.variant.mean(PAID) < metrics.RARELY]:
        yield (
            f"Hardly any player could raise the price of {listed(dear)} before its age ended. "
            "These games let them run into debt, but in real ones it would stay unsold."
        )


def _verdict(asked: Sequence[Worth], findings: Sequence[Worth], unit: str) -> Iterator[str]:
    told = [*findings[:_TOLD], *(each for each in asked if len(asked) <= _TOLD and each not in findings)]
    for each in told:
        yield " ".join(_sentences(each, unit))
    rest = [each for each in asked if each not in told]
    for fairness in ("too strong", "too weak", "in line", "undecided"):
        members = {each.tile.name(): each.judgement for each in rest if each.judgement}
        if names := [name for name, judgement in members.items() if judgement.fairness == fairness]:
            needed = max(members[name].games_needed or 0 for name in names)
            more = f" About {needed:,} games would tell." if needed else ""
            yield f"{fairness.capitalize()}: {listed(names)}.{more}"


def _sentences(found: Worth, unit: str) -> Iterator[str]:
    tile, judgement, net = found.tile, found.judgement, _points(found.net.mean, unit)
    cost = "net of its cost " if found.is_building else ""
    if judgement is None:
        yield f"{tile} has no peers to be judged by: {cost}it brings {net}."
        return
    gap, peers = judgement.gap, f"the others of {found.group}" if found.is_building else "the others of its kind"
    beside = f"{abs(gap.mean):.1f} {'more' if gap.mean >= 0 else 'less'} than {peers}{_interval(gap)}"
    state = "cannot be judged yet" if judgement.fairness == "undecided" else f"is {judgement.fairness}"
    if builder := found.builder:
        yield f"{tile} {state}: played in the {builder.style} style, {cost}it brings {beside}."
        yield f"That is {builder.gain.mean:.1f} {unit} more than its usual owner makes of it{_interval(builder.gain)}."
    else:
        yield f"{tile} {state}: {cost}it brings {net}, {beside}."
    if judgement.fairness == "in line":
        yield f"Up to {judgement.leeway:.1f} either way is usual."
    elif needed := judgement.games_needed:
        yield f"About {needed - judgement.games:,} more games would tell: ask for {needed} games in all."
    elif extreme := found.at_extreme_price:
        terms = "for all the money that its buyer has in its age" if gap.mean > 0 else "for no money at all"
        there = f"{terms}, it stands at {_points(extreme.gap.mean, unit)} beside them"
        if found.price_mends is None:
            yield f"These games cannot tell whether a price would mend it: {there}."
        elif found.price_mends:
            yield f"A {'higher' if gap.mean > 0 else 'lower'} price can mend it: {there}."
        else:
            yield f"No price would mend it: even {there}."
    if found.owner and not builder:
        yield "Its owner also tried each style of play, and none made detectably more of it."


def _interval(found: Estimate) -> str:
    return f" ({' to '.join(number(end, signed=True, like=10) for end in found.ends)})" if found.ends else ""


def _points(value: float, unit: str) -> str:
    return f"{number(value, signed=True, like=10)} {unit}"


def _table(title: str, members: Sequence[Worth], unit: str) -> ReportTable:
    members = sorted(members, key=lambda each: -each.net.mean)
    rows, points = [], []
    for each in members:
        gift = wins = verdict = ""
        if each.given and each.is_asked:
            gift = number(each.as_a_gift.mean, signed=True, like=10)
            wins = number(each.given.difference(WIN).mean, share=True, signed=True) if each.is_held else ""
            verdict = each.judgement.fairness if each.judgement else "no peers"
            verdict += f" as {each.builder.style}" if each.builder else ""
        rows.append([each.tile.name(), *with_interval(each.net, signed=True, like=10), gift, wins, verdict])
        points.append(ChartPoint(each.tile.name(), each.net, bool(each.judgement and each.judgement.is_finding)))
    peers = [each for each in members if not each.is_asked]
    is_alone = len(peers) == len(members) - 1 > 0
    mean = fmean(each.net.mean for each in (peers if is_alone else members))
    columns = ["Building" if members[0].is_building else "Tile", f"Net {unit}", INTERVAL, f"{unit} as a gift"]
    are_all_asked = all(each.is_asked for each in members)
    take_turns = any(2 * each.bought.games <= max(one.bought.games for one in members) for each in peers)
    return ReportTable(
        title,
        [*columns, "Wins as a gift", "Verdict"],
        rows,
        "The peers take turns, so each alone is known less exactly than their mean." if take_turns else "",
        charts=[Intervals(f"Net {unit}, against the mean of {'its peers' if is_alone else 'all'}", points, line=mean)],
        marked=frozenset(
            row for row, each in enumerate(members) if (points[row].marked if are_all_asked else each.is_asked)
        ),
    )
