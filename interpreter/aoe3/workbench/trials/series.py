"""Plays the random games and then the trials for one set of rules, and gathers what they find."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from aoe3.common.faults import Fault, RulesError
from aoe3.common.translation import quantity
from aoe3.engine.game import Rules
from aoe3.engine.inspect import Point, Probes, Thing
from aoe3.workbench.trials import plan
from aoe3.workbench.trials.gifts import Records
from aoe3.workbench.trials.own_lines import OwnLines
from aoe3.workbench.trials.plan import Style, Trial
from aoe3.workbench.trials.rule_map import RuleMap
from aoe3.workbench.trials.short_deals import short_deals
from aoe3.workbench.trials.side_formulas import SideFormulas
from aoe3.workbench.trials.trial_game import TrialGame
from aoe3.workbench.trials.unreached import gaps_in, warnings_for

# With more new things than this, each gets the shorter series.
_FEW_AIMS = 2
_FURTHER_TRIALS = 16
_POOR_TRIALS = 8
_MOST_TRIALS = 600
# A trial is given up at this many times the moves of the longest random game.
_PATIENCE = 3


class Series:
    """`probes` must be those that the rules were built with."""

    def __init__(self, rules: Rules, own: OwnLines, probes: Probes) -> None:
        self.findings: list[Fault] = []
        self.games = self.trials = 0
        self._probes, self._counts = probes, rules.player_counts
        self._map = RuleMap(rules, own)
        self._formulas, self._records = SideFormulas(self._map), Records(rules)
        self._longest = self._rounds = 0
        self._reached_by_the_poor: set[Point] = set()

    def play_random_games(self, count: int) -> bool:
        """False if a rule failed."""
        while self.games < count:
            self.games += 1
            if not self._play(plan.random_game(self.games, self._counts)):
                return False
        return True

    def play_trials(self, known: list[Fault]) -> None:
        """After the random games, which show how long a game is and how rich a player gets."""
        rule_map, counts = self._map, self._counts
        aims, affected = rule_map.aims, rule_map.affected_tiles()
        checked = rule_map.inspector.source
        if not (checked.layers.later or checked.plugins or rule_map.own.edits_the_base_game or affected):
            return
        changed = [thing for thing in rule_map.inspector.things() if thing.entry in rule_map.changed]
        if not (self._texts() and self._play_all(plan.general_trials(counts, changed))):
            return
        self.findings += short_deals(checked, self._probes)
        passed = [self._try_out(aim) for aim in aims]
        tiles = [aim for aim in aims if aim in rule_map.copies]
        # Two tiles may be harmless apart.
        together = plan.trials_of(tiles, counts, False) if len(tiles) > 1 else ()
        is_sound = all(passed) and self._play_all(together) and self._play_all(plan.shared_trials(affected, counts))
        if is_sound and self._close_gaps([*aims, *affected], known):
            self._try_with_little(aims)

    def _try_out(self, aim: Thing) -> bool:
        neighbours = self._map.neighbours(aim) if aim in self._map.copies else []
        alone = plan.trials_of([aim], self._counts, len(self._map.aims) <= _FEW_AIMS)
        return self._play_all(chain(alone, plan.meeting_trials(aim, neighbours, self._counts)))

    def _try_with_little(self, aims: Sequence[Thing]) -> None:
        """Play on until the triggers that have run for the rich have also run for the poor."""
        inspector = self._map.inspector
        for number in range(_POOR_TRIALS):
            gaps = gaps_in(inspector.source, self._probes.reached - self._reached_by_the_poor)
            if not (about := [thing for thing in inspector.things() if thing.entry in gaps]):
                return
            wanted = [thing for thing in about if thing in aims]
            if not self._play_all([plan.poor_trial(number, self._counts, wanted, about)]):
                return

    def _close_gaps(self, aims: Sequence[Thing], known: list[Fault]) -> bool:
        inspector = self._map.inspector
        for number in range(_FURTHER_TRIALS):
            if not (gaps := gaps_in(inspector.source, self._probes.known - self._probes.reached)):
                return True
            about = [thing for thing in inspector.things() if thing.entry in gaps]
            # A rule that never ran may wait for any new tile or figure, or for one of the base game that it names.
            wanted = [thing for thing in about if thing in aims] or [*aims, *self._map.named_aims(gaps)]
            if not self._play_all([plan.further_trial(number, self._counts, wanted, about)]):
                return False
        self.findings += warnings_for(gaps_in(inspector.source, self._probes.known - self._probes.reached), known)
        return True

    def _texts(self) -> bool:
        for count in self._counts:
            try:
                self._formulas.texts(count)
            except RulesError as error:
                situation = f"This happens with {quantity(count, 'player')}."
                self.findings += [replace(each, hint=f"{each.hint}\n{situation}") for each in error.faults]
                return False
        return True

    def _play_all(self, trials: Iterable[Trial]) -> bool:
        """Stops at the first fault."""
        last_chance = 0
        for trial in trials:
            if self.trials >= _MOST_TRIALS:
                break
            self.trials += 1
            if trial.late and not last_chance:
                last_chance = self._last_chance(trial)
            if not self._play(trial, last_chance if trial.late else 0):
                return False
        return True

    def _last_chance(self, trial: Trial) -> int:
        """The last round in which the first aim stays on offer if nobody takes it. Most else begins at half time."""
        aim, last = trial.aims[0], 0
        if offers := self._map.offers(aim):
            idle = replace(trial, styles=(Style.IDLE,) * self._counts[0], owners=0, about=())
            game = TrialGame(idle, self._formulas, self._records)
            try:
                for position in game.rounds(_PATIENCE * self._longest):
                    if any(aim in position[pile] for pile in offers):
                        last = position.round
                    elif last:
                        break
            except RulesError as error:
                self._report(game, error.faults)
        if self._map.comes_by_itself(aim):
            return self._rounds - 1
        return last or self._rounds // 2 + 1

    def _play(self, trial: Trial, aims_from: int = 0) -> bool:
        game = TrialGame(trial, self._formulas, self._records, aims_from)
        earlier, self._probes.reached = self._probes.reached, set()
        try:
            for position in game.rounds(None if trial.is_random else _PATIENCE * self._longest):
                self._report_warnings(game)
                self._rounds = max(self._rounds, position.round if trial.is_random else 0)
        except RulesError as error:
            self._report(game, error.faults)
            return False
        finally:
            if trial.is_poor:
                self._reached_by_the_poor |= self._probes.reached
            self._probes.reached |= earlier
            self._report_warnings(game)
        if trial.is_random:
            self._longest = max(self._longest, game.moves)
        return True

    def _report_warnings(self, game: TrialGame) -> None:
        self._report(game, self._formulas.warnings)
        self._formulas.warnings.clear()

    def _report(self, game: TrialGame, faults: Iterable[Fault]) -> None:
        for fault in faults:
            if all((fault.location, fault.severity) != (each.location, each.severity) for each in self.findings):
                self.findings.append(game.explained(fault))
