"""`aoe3 simulate`: how one set of rules plays."""

from collections.abc import Iterator
from dataclasses import replace

from aoe3.common.json_data import Json
from aoe3.common.translation import listed, quantity
from aoe3.engine.game import Rules
from aoe3.engine.inspect import inspect
from aoe3.lab import metrics, second_opinion
from aoe3.lab.cost import announce_cost
from aoe3.lab.experiments.tile_tables import TileTables
from aoe3.lab.metrics import Measurements
from aoe3.lab.reports.number_format import INTERVAL, bounds, number, with_interval
from aoe3.lab.reports.report_parts import ChartPoint, HeatMap, Intervals, Report, ReportTable
from aoe3.lab.rows import SimulationRow
from aoe3.lab.runs import Run, rules_name
from aoe3.lab.second_opinion import Finding, Opinion, opinion_json, said
from aoe3.lab.start import Start
from aoe3.lab.statistics import RISK, Estimate, Sums, share


def simulate(run: Run, rules: Rules) -> Report[SimulationRow] | None:
    """None if no game was finished."""
    sums = Sums()

    def take(seed: int, games: list[Measurements | None]) -> None:
        if games[0] is not None:
            sums.add(games[0])

    announce_cost(run, [rules], 1)
    side = run.adapted(rules_name(rules), rules)
    run.play([side], take, second_opinion.main_part(run, rules))
    if not sums.games:
        return None
    styles = second_opinion.other_styles(run, rules)
    finding = _leading_seat(run, rules, sums) if styles else None
    opinion = second_opinion.check(run, styles[0], [side], finding) if finding else None
    run.finish()
    return _Simulation(run, rules, sums).report(opinion)


def _leading_seat(run: Run, rules: Rules, sums: Sums) -> Finding | None:
    """The win rate that lies furthest from an even share, unless luck explains it."""
    seats = {metrics.position(n): f"the {metrics.ordinal(n)} position" for n in range(1, run.players + 1)}
    seats = {player.key: player.name() for player in run.seats(rules)} if run.start else seats
    even = 1 / run.players
    seat = max(seats, key=lambda seat: abs(sums.mean(metrics.win_rate(seat)) - even))
    wins = sums.share(key := metrics.win_rate(seat), RISK / run.players)
    if not wins.excludes(even):
        return None
    lead = Estimate(*(each - even for each in (wins.mean, *wins.ends)))
    words = f"the win rate of {seats[seat]}"
    return Finding(key, words, lead, lambda games: games[0][key] - even, lambda x: f"{min(max(x + even, 0), 1):.0%}")


class _Simulation:
    """Each method makes one table, and notes its figures for JSON and CSV."""

    def __init__(self, run: Run, rules: Rules, sums: Sums) -> None:
        self._run = run
        self._rules = rules
        self._sums = sums
        self._unit = metrics.score_unit(rules)
        self._data: Json = {"rules": rules_name(rules), **run.as_json(sums.games)}
        self._data["decisions"] = int(sums[metrics.DECISIONS].total)
        self._rows: list[SimulationRow] = []

    def report(self, opinion: Opinion | None) -> Report[SimulationRow]:
        positions, colours = self._positions(), self._players()
        # From a given position, the turn order only names the same players again.
        tables = [colours] if self._run.start else [positions, colours]
        tables += [self._sources(), self._game(), self._boxes(), self._buildings(), *self._tiles(), self._actions()]
        return Report(
            title=f"Simulation of {rules_name(self._rules)}",
            setting=self._run.describe(quantity(self._sums.games, "game")),
            verdict=list(self._verdict(opinion)),
            warnings=[*self._run.warnings(self._sums.games), *self._rarely_used()],
            tables=[table for table in tables if table.rows],
            figures=self._data | opinion_json(opinion),
            rows=self._rows,
        )

    def _measure(self, key: str, name: str, share: bool = False) -> Estimate:
        estimate = self._sums.figure(key, share)
        self._rows.append(SimulationRow(key, name, **bounds(estimate)))
        return estimate

    def _seats(self, title: str, heading: str, seats: dict[str, str], note: str = "") -> tuple[ReportTable, list[Json]]:
        wins, scores, rows, data = [], [], [], []
        for seat, name in seats.items():
            win = self._measure(metrics.win_rate(seat), f"Win rate of {name}", share=True)
            score = self._measure(metrics.mean_vp(seat), f"{self._unit} of {name}")
            wins.append(ChartPoint(name, win))
            scores.append(ChartPoint(name, score))
            rows.append([name, *with_interval(win, share=True), *with_interval(score)])
            data.append(bounds(win, "win_rate", "win_rate_") | bounds(score, "mean_vp", "mean_vp_"))
        charts = [
            Intervals("Wins, against an even share", wins, share=True, line=1 / len(seats)),
            Intervals(f"{self._unit}, against the mean", scores, line=self._sums.mean(metrics.MEAN_VP)),
        ]
        return ReportTable(title, [heading, "Wins", INTERVAL, self._unit, INTERVAL], rows, note, charts), data

    def _positions(self) -> ReportTable:
        numbers = range(1, self._run.players + 1)
        seats = {metrics.position(n): f"{metrics.ordinal(n)} position" for n in numbers}
        note = "The place in the turn order when the first round begins. A shared win is split evenly."
        table, data = self._seats("Wins by starting position", "Start", seats, note)
        self._data["positions"] = dict(zip(map(str, numbers), data, strict=True))
        return table

    def _players(self) -> ReportTable:
        players = list(zip(self._run.seats(self._rules), self._run.bots, strict=True))
        seats = {player.key: f"{player} ({bot})" for player, bot in players}
        table, data = self._seats("Wins by colour", "Player", seats)
        self._data["players"] = {
            player.name(): {"bot": bot, **own} for (player, bot), own in zip(players, data, strict=True)
        }
        # With one bot for all, only luck tells the colours apart.
        return table if self._run.colours_differ else replace(table, charts=())

    def _sources(self) -> ReportTable:
        names, total = metrics.source_names(self._rules, self._sums.keys), self._sums.mean(metrics.MEAN_VP)
        self._data["sources"] = {}
        points, rows = [], []
        for rule in sorted(names, key=lambda rule: -self._sums[metrics.source(rule)].total):
            key, name = metrics.source(rule), names[rule]
            found = self._measure(key, f"{self._unit} from {name}")
            points.append(ChartPoint(name, found))
            rows.append([name, *with_interval(found, like=total), f"{found.mean / total:.0%}" if total > 0 else ""])
            self._data["sources"][rule] = {"name": name, **bounds(found)}
        chart = Intervals(f"{self._unit} per player", points, bars=True)
        return ReportTable(f"{self._unit} by source", ["Source", "Per player", INTERVAL, "Share"], rows, charts=[chart])

    def _game(self) -> ReportTable:
        self._data["metrics"] = {}
        rows = []
        for metric in (*metrics.game_metrics(self._rules), *metrics.rule_metrics(self._rules)):
            found = self._measure(metric.key, metric.name)
            rows.append([metric.name, *with_interval(found)])
            self._data["metrics"][metric.key] = {"name": metric.name, **bounds(found)}
        note = f"The lead changes when another player alone has most {self._unit} after a box or phase."
        return ReportTable("An average game", ["Metric", "Per game", INTERVAL], rows, note)

    def _boxes(self) -> ReportTable:
        boxes, sums = metrics.open_boxes(self._rules), self._sums
        starts = tuple(f"{metrics.placed(box)}." for box in boxes)
        rounds = sorted({int(key.rpartition(".")[2]) for key in sums.keys if key.startswith(starts)})
        self._data["boxes"] = {}
        rows, grid = [], []
        for box in boxes:
            name = f"Figures placed in {box}"
            whole = self._measure(metrics.placed(box), name)
            parts = [self._measure(metrics.placed(box, n), f"{name}, round {n}") for n in rounds]
            grid.append([part.mean for part in parts])
            rows.append([box.name(), *(f"{part.mean:.1f}" for part in parts), *with_interval(whole, like=10)])
            by_round = {str(n): bounds(part) for n, part in zip(rounds, parts, strict=True)}
            self._data["boxes"][box.id] = {"name": box.name(), **bounds(whole), "rounds": by_round}
        columns = [str(n) for n in rounds]
        charts = (
            [HeatMap("Figures placed in each round", [box.name() for box in boxes], columns, grid)] if rounds else []
        )
        note = "Figures that all players together place in each round."
        return ReportTable("Boxes by round", ["Box", *columns, "Game", INTERVAL], rows, note, charts)

    def _buildings(self) -> ReportTable:
        self._data["buildings"] = {}
        rows = []
        by_age: dict[str, list[ChartPoint]] = {}
        for building in inspect(self._rules).things("buildings"):
            name, keys = building.name(), (metrics.offered(building), metrics.bought(building))
            offered, bought = (int(self._sums[key].total) for key in keys)
            for key, verb in zip(keys, ("offered", "bought"), strict=True):
                self._measure(key, f"Games with {name} {verb}", share=True)
            taken = share(bought, offered)
            cells = with_interval(taken, share=True) if offered else ["", ""]
            rows.append([name, building.age.name(), f"{offered:,}", f"{bought:,}", *cells])
            rate = bounds(taken, "rate") if offered else dict.fromkeys(("rate", "low", "high"))
            self._data["buildings"][building.id] = {"name": name, "offered": offered, "bought": bought, **rate}
            if offered:
                by_age.setdefault(building.age.name(), []).append(ChartPoint(name, taken))
        charts = [
            Intervals(f"{age}: bought when offered", sorted(points, key=lambda p: -p.value.mean), share=True, bars=True)
            for age, points in by_age.items()
        ]
        columns = ["Building", "Age", "Offered", "Bought", "Rate", INTERVAL]
        return ReportTable(
            "Buildings", columns, rows, "The number of games in which each was offered and bought.", charts
        )

    def _tiles(self) -> list[ReportTable]:
        tiles = TileTables(self._rules, self._sums, self._run.players)
        self._data["tiles"] = tiles.as_json()
        self._rows += [SimulationRow(key, name, **bounds(value)) for key, name, value in tiles.figures()]
        return tiles.tables()

    def _actions(self) -> ReportTable:
        self._data["actions"] = {}
        rows = []
        for action in inspect(self._rules).things("actions"):
            key = metrics.taken(action)
            found, games = self._measure(key, f"Uses of {action}"), self._sums[key].games_with
            rows.append([action.name(), f"{games:,}", *with_interval(found)])
            self._data["actions"][action.id] = {"name": action.name(), "games": games, **bounds(found)}
        note = "The number of games in which each was taken, and how often all players together took it."
        return ReportTable("Free actions", ["Action", "Games", "Per game", INTERVAL], rows, note)

    def _verdict(self, opinion: Opinion | None) -> Iterator[str]:
        yield from self._prospects(self._run.start) if self._run.start else self._evenness()
        yield from said(opinion)
        score, margin = (number(self._sums.mean(key), like=10) for key in (metrics.WINNING_VP, metrics.MARGIN))
        yield f"On average the winner has {score} {self._unit}, {margin} more than the runner-up."

    def _prospects(self, start: Start) -> Iterator[str]:
        wins = {player: self._sums.share(metrics.win_rate(player.key)) for player in self._run.seats(self._rules)}
        for player in sorted(wins, key=lambda player: -wins[player].mean):
            now, end = start.game.scores[player.name()], self._sums.mean(metrics.mean_vp(player.key))
            chance = f"{wins[player].mean:.0%} of the games ({wins[player].low:.0%} to {wins[player].high:.0%})"
            yield f"From here {player} wins {chance}, going from {now} {self._unit} to about {end:.0f}."

    def _evenness(self) -> Iterator[str]:
        sums, players = self._sums, self._run.players
        wins = [sums.share(metrics.win_rate(metrics.position(n + 1)), RISK / players) for n in range(players)]
        fair = 1 / players
        uneven = [f"the {metrics.ordinal(n)} wins {w.mean:.0%}" for n, w in enumerate(wins, 1) if w.excludes(fair)]
        if uneven:
            yield f"The starting positions are uneven: {listed(uneven)}, where {fair:.0%} would be fair."
        else:
            lowest, highest = min(win.low or 0 for win in wins), max(win.high or 1 for win in wins)
            yield (
                "No starting position has a detectable advantage. "
                f"Their true win rates may lie anywhere from {lowest:.0%} to {highest:.0%}."
            )

    def _rarely_used(self) -> Iterator[str]:
        sums, buildings = self._sums, inspect(self._rules).things("buildings")
        chances = [(box, metrics.placed(box), sums.games) for box in metrics.open_boxes(self._rules)]
        chances += [(each, metrics.bought(each), sums[metrics.offered(each)].games_with) for each in buildings]
        actions = (each for each in inspect(self._rules).things("actions") if each.entry.layer)
        chances += [(action, metrics.taken(action), sums.games) for action in actions]
        # With fewer chances than this, a thing may go unused by luck alone.
        names = [thing.name() for thing, key, n in chances if n >= 20 and sums[key].games_with < metrics.RARELY * n]
        if names:
            yield (
                f"Never or rarely used by {self._run.bots_name}: {listed(names)}. "
                "These games say little about those, and people may find a use for them."
            )
