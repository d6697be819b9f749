"""`aoe3 simulate`: how one set of rules plays."""

from collections.abc import Iterator
from dataclasses import replace

from aoe3.engine.rules import Rules, program_of
from aoe3.engine.wording import listed
from aoe3.lab import metrics
from aoe3.lab.facts import Facts
from aoe3.lab.report import (
    Grid,
    Intervals,
    Json,
    Point,
    Report,
    Table,
    bots_name,
    bounds,
    number,
    rules_name,
    run_json,
    run_warnings,
    setting,
    several,
    with_span,
)
from aoe3.lab.running import Run
from aoe3.lab.statistics import RISK, Estimate, Sums, share

# A bot that uses something in a smaller share of its games says next to nothing about it.
RARELY = 0.1
INTERVAL = "95% interval"


def simulate(run: Run, rules: Rules) -> Report | None:
    """None if no game was finished."""
    sums = Sums()

    def take(seed: int, games: list[Facts | None]) -> None:
        if games[0] is not None:
            sums.add(games[0])

    run.play([run.adapted(rules_name(rules), rules)], take)
    return _Simulation(run, rules, sums).report() if sums.games else None


class _Simulation:
    """Each method makes one table, and notes its figures for JSON and CSV."""

    def __init__(self, run: Run, rules: Rules, sums: Sums) -> None:
        self._run, self._rules, self._sums = run, rules, sums
        self._program = program_of(rules)
        self._unit = metrics.score_unit(self._program)
        self._data: Json = {"rules": rules_name(rules), **run_json(run, sums.games)}
        self._data["decisions"] = int(sums.total(metrics.DECISIONS))
        self._records: list[Json] = []

    def report(self) -> Report:
        run, games = self._run, self._sums.games
        tables = [self._positions(), self._players(), self._sources(), self._game(), self._boxes(), self._buildings()]
        verdict, warnings = list(self._verdict()), [*run_warnings(run, games), *self._blind_spots()]
        data = self._data | {"verdict": verdict, "warnings": warnings}
        title, played = f"Simulation of {rules_name(self._rules)}", setting(run, several(games, "game"))
        return Report(title, played, verdict, [table for table in tables if table.rows], data, self._records, warnings)

    def _measure(self, key: str, name: str, share: bool = False) -> Estimate:
        estimate = self._sums.share(key) if share else self._sums.estimate(key)
        if estimate.low is not None and estimate.low < 0 and not self._sums.is_ever_negative(key):
            estimate = replace(estimate, low=0)  # a count cannot be negative
        self._records.append({"metric": key, "name": name, **bounds(estimate)})
        return estimate

    def _seats(self, title: str, heading: str, seats: dict[str, str], note: str = "") -> tuple[Table, list[Json]]:
        wins, scores, rows, data = [], [], [], []
        for seat, name in seats.items():
            win = self._measure(metrics.win_rate(seat), f"Win rate of {name}", share=True)
            score = self._measure(metrics.mean_vp(seat), f"{self._unit} of {name}")
            wins.append(Point(name, win))
            scores.append(Point(name, score))
            rows.append([name, *with_span(win, share=True), *with_span(score)])
            data.append(bounds(win, "win_rate", "win_rate_") | bounds(score, "mean_vp", "mean_vp_"))
        charts = [
            Intervals("Wins, against an even share", wins, share=True, line=1 / len(seats)),
            Intervals(f"{self._unit}, against the mean", scores, line=self._sums.mean(metrics.MEAN_VP)),
        ]
        return Table(title, [heading, "Wins", INTERVAL, self._unit, INTERVAL], rows, note, charts), data

    def _positions(self) -> Table:
        numbers = range(1, self._run.players + 1)
        seats = {metrics.position(n): f"{metrics.ordinal(n)} position" for n in numbers}
        note = "The place in the turn order when the first round begins. A shared win is split evenly."
        table, data = self._seats("Wins by starting position", "Start", seats, note)
        self._data["positions"] = dict(zip(map(str, numbers), data, strict=True))
        return table

    def _players(self) -> Table:
        players = list(zip(self._program.components.players, self._run.bots, strict=False))
        seats = {player.key: f"{player} ({bot})" for player, bot in players}
        table, data = self._seats("Wins by colour", "Player", seats)
        self._data["players"] = {
            player.name(): {"bot": bot, **own} for (player, bot), own in zip(players, data, strict=True)
        }
        # With one bot for all, only luck tells the colours apart.
        return table if len(set(self._run.bots)) > 1 else replace(table, charts=())

    def _sources(self) -> Table:
        names, total = metrics.source_names(self._program, self._sums.keys), self._sums.mean(metrics.MEAN_VP)
        points, rows, self._data["sources"] = [], [], {}
        for rule in sorted(names, key=lambda rule: -self._sums.total(metrics.source(rule))):
            key, name = metrics.source(rule), names[rule]
            found = self._measure(key, f"{self._unit} from {name}")
            points.append(Point(name, found))
            rows.append([name, *with_span(found, like=total), f"{found.mean / total:.0%}" if total > 0 else ""])
            self._data["sources"][rule] = {"name": name, **bounds(found)}
        chart = Intervals(f"{self._unit} per player", points, bars=True)
        return Table(f"{self._unit} by source", ["Source", "Per player", INTERVAL, "Share"], rows, charts=[chart])

    def _game(self) -> Table:
        rows, self._data["metrics"] = [], {}
        for metric in (*metrics.game_metrics(self._program), *metrics.rule_metrics(self._program)):
            found = self._measure(metric.key, metric.name)
            rows.append([metric.name, *with_span(found)])
            self._data["metrics"][metric.key] = {"name": metric.name, **bounds(found)}
        note = f"The lead changes when another player alone has most {self._unit} after a box or phase."
        return Table("An average game", ["Metric", "Per game", INTERVAL], rows, note)

    def _boxes(self) -> Table:
        boxes, sums = metrics.open_boxes(self._program), self._sums
        starts = tuple(f"{metrics.placed(box)}." for box in boxes)
        rounds = sorted({int(key.rpartition(".")[2]) for key in sums.keys if key.startswith(starts)})
        rows, grid, self._data["boxes"] = [], [], {}
        for box in boxes:
            name = f"Figures placed in {box}"
            whole = self._measure(metrics.placed(box), name)
            parts = [self._measure(metrics.placed(box, n), f"{name}, round {n}") for n in rounds]
            grid.append([part.mean for part in parts])
            rows.append([box.name(), *(f"{part.mean:.1f}" for part in parts), *with_span(whole, like=10)])
            by_round = {str(n): bounds(part) for n, part in zip(rounds, parts, strict=True)}
            self._data["boxes"][box.id] = {"name": box.name(), **bounds(whole), "rounds": by_round}
        columns = [str(n) for n in rounds]
        charts = [Grid("Figures placed in each round", [box.name() for box in boxes], columns, grid)] if rounds else []
        note = "Figures that all players together place in each round."
        return Table("Boxes by round", ["Box", *columns, "Game", INTERVAL], rows, note, charts)

    def _buildings(self) -> Table:
        rows, self._data["buildings"] = [], {}
        by_age: dict[str, list[Point]] = {}
        for building in self._program.components.sections["buildings"]:
            name, keys = building.name(), (metrics.offered(building), metrics.bought(building))
            offered, bought = (int(self._sums.total(key)) for key in keys)
            for key, verb in zip(keys, ("offered", "bought"), strict=True):
                self._measure(key, f"Games with {name} {verb}", share=True)
            taken = share(bought, offered)
            cells = with_span(taken, share=True) if offered else ["", ""]
            rows.append([name, building.age.name(), f"{offered:,}", f"{bought:,}", *cells])
            rate = bounds(taken, "rate") if offered else dict.fromkeys(("rate", "low", "high"))
            self._data["buildings"][building.id] = {"name": name, "offered": offered, "bought": bought, **rate}
            if offered:
                by_age.setdefault(building.age.name(), []).append(Point(name, taken))
        charts = [
            Intervals(f"{age}: bought when offered", sorted(points, key=lambda p: -p.value.mean), share=True, bars=True)
            for age, points in by_age.items()
        ]
        columns = ["Building", "Age", "Offered", "Bought", "Rate", INTERVAL]
        return Table("Buildings", columns, rows, "The number of games in which each was offered and bought.", charts)

    def _verdict(self) -> Iterator[str]:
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
        score, margin = (number(sums.mean(key), like=10) for key in (metrics.WINNING_VP, metrics.MARGIN))
        yield f"On average the winner has {score} {self._unit}, {margin} more than the runner-up."

    def _blind_spots(self) -> Iterator[str]:
        sums, buildings = self._sums, self._program.components.sections["buildings"]
        chances = [(box, metrics.placed(box), sums.games) for box in metrics.open_boxes(self._program)]
        chances += [(each, metrics.bought(each), sums.games_with(metrics.offered(each))) for each in buildings]
        # With fewer chances than this, a thing may go unused by luck alone.
        names = [thing.name() for thing, key, n in chances if n >= 20 and sums.games_with(key) < RARELY * n]
        if names:
            yield (
                f"Never or rarely used by {bots_name(self._run)}: {listed(names)}. "
                "These games say little about those, and people may find a use for them."
            )
