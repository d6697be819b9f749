"""The report of `aoe3 strategies`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from aoe3.common.json_data import Json
from aoe3.common.translation import listed, quantity
from aoe3.engine.game import Rules
from aoe3.engine.inspect import Thing
from aoe3.lab import metrics
from aoe3.lab.reports.number_format import INTERVAL, bounds, number, rounded, with_interval
from aoe3.lab.reports.report_parts import ChartPoint, HeatMap, Intervals, Report, ReportTable
from aoe3.lab.runs import Run, rules_name
from aoe3.lab.second_opinion import Opinion, opinion_json, said
from aoe3.lab.strategies.exploit_search import Exploit
from aoe3.lab.strategies.results import WIN, Habit, Record, compared_habits, habit_names
from aoe3.lab.strategies.style_contest import Contest

_NAMED, _TABLED = 3, 8


@dataclass(frozen=True)
class StrategyRow:
    """`part` is `exploit`, `without`, `styles` or `winners`. Winners have only `difference` and its interval."""

    part: str
    id: str
    name: str
    games: int
    significant: bool
    win_rate: float | None = None
    win_rate_low: float | None = None
    win_rate_high: float | None = None
    lead: float | None = None
    lead_low: float | None = None
    lead_high: float | None = None
    difference: float | None = None
    difference_low: float | None = None
    difference_high: float | None = None


@dataclass
class Review:
    """All that was found. A part that was not played is empty. `saved` is the file of the exploit's game."""

    contest: Contest = field(default_factory=Contest)
    without: dict[Thing, Record] = field(default_factory=dict)
    winners: list[Habit] = field(default_factory=list)
    winners_games: int = 0
    exploit: Exploit | None = None
    opinion: Opinion | None = None
    saved: str | None = None


def strategy_report(run: Run, rules: Rules, review: Review) -> Report[StrategyRow] | None:
    """None if no part has a finished game."""
    writer = _Writer(run, rules, review)
    figures = writer.figures()
    parts = {part: figures[part] for part in ("without", "styles", "winners")}
    if exploit := figures["exploit"]:
        parts = {"exploit": {"exploit": exploit | {"name": exploit["plan"], "significant": exploit["found"]}}} | parts
    rows = [
        StrategyRow(part, key, **{name: row[name] for name in StrategyRow.__annotations__ if name in row})
        for part, own in parts.items()
        for key, row in own.items()
    ]
    if not rows:
        return None
    warnings = list(run.warnings(run.games))
    if run.cut_short:
        warnings[0] = "Stopped early: some parts are missing, or rest on fewer games than were asked for."
    if review.exploit and not review.exploit.has_screened:
        warnings.append("Pairs of buildings were not tried, as lab/gift.yaml does not fit these rules.")
    return Report(
        title=f"Strategies in {rules_name(rules)}",
        setting=f"{run.describe(quantity(run.played, 'game'))} An equal share of the wins is {1 / run.players:.0%}.",
        verdict=[*writer.on_exploit(), *writer.on_boxes(), *writer.on_styles(), *writer.on_winners()],
        warnings=warnings,
        tables=[table for table in writer.tables() if table.rows],
        figures={"rules": rules_name(rules), **run.as_json(run.games), **figures, **opinion_json(review.opinion)},
        rows=rows,
    )


class _Writer:
    def __init__(self, run: Run, rules: Rules, review: Review) -> None:
        self._run, self._rules, self._review, self._unit = run, rules, review, metrics.score_unit(rules)
        self._exploit = exploit = review.exploit if review.exploit and review.exploit.record.games else None
        self._styles = review.contest.ranked
        self._boxes = {box.name(): record for box, record in review.without.items()}
        self._habits: list[Habit] = []
        if exploit:
            sources = metrics.source_names(rules, [*exploit.habits.base.keys, *exploit.habits.variant.keys])
            names = {metrics.source(key): f"{self._unit} from {name}" for key, name in sources.items()}
            self._habits = [e for e in compared_habits(exploit.habits, names | habit_names(rules)) if e.is_clear]

    def figures(self) -> Json:
        review, styles = self._review, self._styles
        return {
            "exploit": self._exploit_json(self._exploit) if self._exploit else None,
            "without": {
                box.id: {"name": box.name(), **_record_json(record), "significant": record.stands_out(len(self._boxes))}
                for box, record in review.without.items()
            },
            "styles": {
                name: {"name": name, **_record_json(record), "significant": record.stands_out(len(styles))}
                | {"ahead_of": {other: rounded(self._ahead(name, other)) for other in styles if other != name}}
                for name, record in styles.items()
            },
            "winners": {each.key: _habit_json(each) | {"games": review.winners_games} for each in review.winners},
        }

    def on_exploit(self) -> Iterator[str]:
        if not (exploit := self._exploit):
            return
        plan, record = exploit.side.plan.words(self._rules), exploit.record
        games = f"In {quantity(record.games, 'fresh game')} against {self._run.bots_name}"
        result = f"{games}, a player who did so {self._told(record)}."
        if exploit.is_found:
            yield f"Exploit found: {plan}. {result}"
            if self._habits:
                yield f"In an average game, that player differed from a rival in: {_habits_told(self._habits)}."
            yield from said(self._review.opinion)
        else:
            tried = quantity(len(exploit.tried), "plan")
            yield f"No exploit was found among {tried}. The most promising was to {plan}. {result}"
        if (saved := self._review.saved) and exploit.best_seed is not None:
            yield f"Its best game, as {self._follower(exploit.best_seed)}, is saved. To watch it: aoe3 replay {saved}"

    def on_boxes(self) -> Iterator[str]:
        clear = {name: record for name, record in self._boxes.items() if record.stands_out(len(self._boxes))}
        if missed := [(name, record) for name, record in clear.items() if record.mean_lead < 0]:
            yield f"The box that is missed most is {missed[0][0]}: a player without it {self._told(missed[0][1])}."
        if others := [f"{name} ({-record.mean_lead:.1f} {self._unit})" for name, record in missed[1:]]:
            yield f"A player also fell behind without {listed(others)}."
        if traps := [name for name, record in clear.items() if record.mean_lead > 0]:
            yield f"A player did better without {listed(traps)}, so the bots use that too much."
        if spare := [name for name in self._boxes if name not in clear]:
            losses = [self._boxes[name].possible_loss(len(self._boxes)) or 0 for name in spare]
            doubt = (
                f", but one of up to {max(losses):.0f} {self._unit} could have gone unseen" if max(losses) >= 1 else ""
            )
            yield f"No loss was detected without {listed(spare) if clear else 'any one box'}{doubt}."

    def on_styles(self) -> Iterator[str]:
        clear = {name: record for name, record in self._styles.items() if record.stands_out(len(self._styles))}
        groups = {
            side: [
                f"{name} ({record.win_rate.mean:.0%})" for name, record in clear.items() if record.mean_lead * sign > 0
            ]
            for side, sign in (("ahead", 1), ("behind", -1))
        }
        if clear:
            told = "; ".join(f"{listed(names)} came out {side}" for side, names in groups.items() if names)
            yield f"Among the styles, with their wins: {told}."
        elif self._styles:
            yield "No style did detectably better or worse than the others."

    def on_winners(self) -> Iterator[str]:
        if told := _habits_told(self._review.winners):
            yield f"Winners differed from the others in: {told}. This is correlation, and may not be the cause."
        elif self._review.winners:
            yield "Winners did nothing detectably different from the others."

    def tables(self) -> Iterator[ReportTable]:
        if exploit := self._exploit:
            yield _habit_table("What the best plan does differently", "Its player", self._habits, "In fresh games.")
            ranked = sorted(exploit.tried.items(), key=lambda each: (-each[1].games, -each[1].mean_lead))[:_TABLED]
            yield ReportTable(
                "The plans that lasted longest",
                ["Plan", "Games", f"Lead in {self._unit}"],
                [[plan.words(self._rules), f"{each.games:,}", _points(each.mean_lead)] for plan, each in ranked],
                "These are the search's own games, which flatter the plans that it kept.",
            )
        note = "One player may not place there. Their lead is over the mean of the others."
        yield self._record_table("Without each box", "Forbidden", self._boxes, note)
        yield self._record_table("The styles", "Bot", self._styles, "They share tables, and are seated by lot.")
        names, title = list(self._styles), "How often the row's bot finished ahead of the column's"
        shares = [[self._ahead(one, other) for other in names] for one in names]
        cells = [["" if share is None else f"{share:.0%}" for share in row] for row in shares]
        chart = HeatMap(title, names, names, [[None if each is None else 100 * each for each in row] for row in shares])
        rows = [[name, *row] for name, row in zip(names, cells, strict=True)]
        yield ReportTable("Style against style", ["Bot", *names], rows, f"{title}.", [chart])
        note = "Correlation only: a player who is ahead can also afford more."
        yield _habit_table("What winners did differently", "Winners", self._review.winners, note)

    def _record_table(self, title: str, heading: str, records: Mapping[str, Record], note: str) -> ReportTable:
        marked = [record.stands_out(len(records)) for record in records.values()]
        lines = list(zip(records.items(), marked, strict=True))
        wins = [ChartPoint(name, record.win_rate, mark) for (name, record), mark in lines]
        leads = [ChartPoint(name, record.lead(), mark) for (name, record), mark in lines]
        return ReportTable(
            title,
            [heading, "Games", "Wins", INTERVAL, f"Lead in {self._unit}", INTERVAL],
            [
                [name, f"{e.games:,}", *with_interval(e.win_rate, True), *with_interval(e.lead(), signed=True, like=10)]
                for name, e in records.items()
            ],
            f"{note} Only a lead that is clear among so many rows is marked.",
            [Intervals("Wins", wins, True, 1 / self._run.players), Intervals(f"Lead in {self._unit}", leads, line=0)],
            frozenset(row for row, mark in enumerate(marked) if mark),
        )

    def _exploit_json(self, exploit: Exploit) -> Json:
        plan, seed = exploit.side.plan, exploit.best_seed
        return {
            "found": exploit.is_found,
            "plan": plan.words(self._rules),
            "aims": [aim._asdict() for aim in plan.aims],
            **_record_json(exploit.record),
            "differences": {each.key: _habit_json(each) for each in self._habits},
            "plans_tried": len(exploit.tried),
            "saved": self._review.saved,
            "player": None if seed is None else self._follower(seed),
        }

    def _follower(self, seed: int) -> str:
        return self._run.seats(self._rules)[seed % self._run.players].name()

    def _ahead(self, one: str, other: str) -> float | None:
        met = self._review.contest.meetings.get((one, other))
        return met.mean(WIN) if met else None

    def _told(self, record: Record) -> str:
        interval = " to ".join(f"{end:.0%}" for end in record.win_rate.ends)
        lead = f"{abs(record.mean_lead):.1f} {self._unit} {'behind' if record.mean_lead < 0 else 'ahead of'}"
        return f"won {record.win_rate.mean:.0%} ({interval}), and ended {lead} the average rival"


def _habits_told(habits: Sequence[Habit]) -> str:
    clear = [each for each in habits if each.is_clear][:_NAMED]
    return listed([f"{each.name} ({number(each.own)} against {number(each.others)})" for each in clear] or [""])


def _points(lead: float) -> str:
    return number(lead, signed=True, like=10)


def _record_json(record: Record) -> Json:
    wins, lead = bounds(record.win_rate, "win_rate", "win_rate_"), bounds(record.lead(), "lead", "lead_")
    return {"games": record.games} | wins | lead


def _habit_json(habit: Habit) -> Json:
    means = {"name": habit.name, "own": rounded(habit.own), "others": rounded(habit.others)}
    return means | bounds(habit.difference, "difference", "difference_") | {"significant": habit.is_clear}


def _habit_table(title: str, who: str, habits: Sequence[Habit], note: str) -> ReportTable:
    shown = habits[:_TABLED]
    points = [ChartPoint(each.name, each.difference, each.is_clear) for each in shown]
    return ReportTable(
        title,
        ["In a game", who, "Others", "Difference", "Interval"],
        [[e.name, number(e.own), number(e.others), *with_interval(e.difference, signed=True)] for e in shown],
        note,
        [Intervals(f"{who}, less the others", points, line=0)],
        frozenset(row for row, each in enumerate(shown) if each.is_clear),
    )
