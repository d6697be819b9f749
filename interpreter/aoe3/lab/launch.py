"""From a function's options to its result: checks them, starts the workers, and ends them whatever happens."""

import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event

from aoe3.bots.registry import check_bot_names, default_bot
from aoe3.common.faults import RulesError, suggest
from aoe3.common.files import PathLike
from aoe3.common.outputs import check_output
from aoe3.engine.game import Rules, load_rules
from aoe3.engine.inspect import inspect
from aoe3.lab.cluster import Cluster
from aoe3.lab.options import LabOptions, OptionError
from aoe3.lab.reports.games_csv import GamesCsv
from aoe3.lab.reports.report_parts import Report, Row
from aoe3.lab.result import LabResult, TooFewGames
from aoe3.lab.runs import Run
from aoe3.lab.start import Start, open_start
from aoe3.lab.workers import Workers, local_workers, on_ctrl_c
from aoe3.ruleset.table_size import nearest_count, wrong_count

_LEAST = {"games": 1, "players": 1, "seed": 0, "jobs": 1, "at": 0}


def checked_rules(rules: Rules | None) -> Rules:
    """The base game if there are none."""
    if not isinstance(rules, Rules | None):
        raise OptionError("rules", f"`rules` takes what aoe3.load_rules() gives, not {rules!r}")
    return rules or load_rules()


def rules_and_start(rules: Rules | None, options: LabOptions) -> tuple[Rules, Start | None]:
    """For a function whose games can start from a position, which may bring rules of its own."""
    _check_keywords(options)
    rules, source = checked_rules(rules), options.get("start")
    if source is None:
        return rules, None
    start = open_start(source, rules, options.get("scenario"), options.get("at"))
    return start.rules, start


def new_run(options: LabOptions, games: int, all_rules: Sequence[Rules], start: Start | None = None) -> Run:
    """`games` is the function's default. Raises `OptionError` unless the options suit each of the rules."""
    _check_keywords(options)
    if options.get("jobs") and options.get("scheduler") is not None:
        raise OptionError("jobs", "with a scheduler, the cluster's own workers play")
    players = _players(_seated(options, start), all_rules)
    bots = _bots(options.get("bot"), players, all_rules)
    run = Run(bots, options.get("games") or games, options.get("seed", 1), stop=options.get("stop") or Event())
    run.seeks_opinion = options.get("second_opinion", True)
    if start:
        start.prepare(list(all_rules))
    run.start, run.games_csv = start, _games_csv(options.get("games_csv"))
    run.progress = options.get("progress") or run.progress
    run.adapts, run.announce = options.get("adapt", True), options.get("warn") or run.announce
    if line := options.get("command"):
        run.command = lambda games, seed: f"{line} --games {games} --players {len(bots)} --seed {seed}"
    return run


def launch(run: Run, options: LabOptions, experiment: Callable[[], Report[Row] | None]) -> LabResult[Row]:
    """Ctrl-C or `stop` gives the result so far. Raises `TooFewGames` if the experiment has no report."""
    report = None
    with on_ctrl_c(run.interrupt), suppress(KeyboardInterrupt), _workers(options) as run.workers:
        report = experiment()
    _write_games(run)
    if report is None:
        raise TooFewGames(run)
    return LabResult(report, run)


def warn(options: LabOptions, message: str) -> None:
    """For what should not wait for the report."""
    (options.get("warn") or warnings.warn)(message)


def _check_keywords(options: LabOptions) -> None:
    known = LabOptions.__annotations__
    for name, value in options.items():
        if name not in known:
            raise TypeError(f"there is no option `{name}`. {suggest(name, known)}")
        if name in _LEAST and not (value is None and name in ("games", "players", "jobs", "at")):
            if not isinstance(value, int):
                raise OptionError(name, f"`{name}` takes a whole number, not {value!r}")
            if value < _LEAST[name] and name != "players":
                raise OptionError(name, f"`{name}` must be at least {_LEAST[name]}, not {value}")


def _seated(options: LabOptions, start: Start | None) -> int | None:
    wanted = options.get("players")
    if start is None:
        if options.get("start") is not None:
            raise OptionError("start", "these games cannot start from a position")
        for name in ("scenario", "at"):
            if options.get(name) is not None:
                raise OptionError(name, "name the file to start from with --from")
        return wanted
    if wanted not in (None, seated := len(start.game.players)):
        raise OptionError("players", f"{start.name} has {seated} players, not {wanted}")
    return seated


def _games_csv(name: PathLike | None) -> GamesCsv | None:
    if name is None:
        return None
    if (path := Path(name)).suffix.lower() != ".csv":
        raise OptionError("games_csv", f"name a file that ends in .csv, not `{path}`")
    check_output(path)
    return GamesCsv(path)


def _write_games(run: Run) -> None:
    """A file that cannot be written must not cost the report."""
    try:
        run.has_listed_games = bool(run.games_csv and run.games_csv.write())
    except RulesError as error:
        run.unwritten = error.faults


def _players(wanted: int | None, all_rules: Sequence[Rules]) -> int:
    allowed = (n for n in all_rules[0].player_counts if all(n in rules.player_counts for rules in all_rules))
    players = nearest_count(allowed) if wanted is None else wanted
    for rules in all_rules:
        if refusal := wrong_count(inspect(rules).source, players):
            raise OptionError("players", refusal)
    return players


def _bots(wanted: str | Sequence[str] | None, players: int, all_rules: Sequence[Rules]) -> tuple[str, ...]:
    wanted = default_bot(all_rules[0]) if wanted is None else wanted
    names = tuple(name.strip() for name in (wanted.split(",") if isinstance(wanted, str) else wanted))
    for rules in all_rules:
        try:
            check_bot_names(rules, names)
        except ValueError as error:
            raise OptionError("bot", str(error)) from None
    if len(names) not in (1, players):
        raise OptionError("bot", f"name one bot for all, or one for each of the {players} players, not {len(names)}")
    return names * (players // len(names))


def _workers(options: LabOptions) -> Workers:
    address = options.get("scheduler")
    if address is None:
        return local_workers(options.get("jobs"))
    return Cluster(address, warn=lambda message: warn(options, message))
