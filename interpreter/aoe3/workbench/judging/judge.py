"""Takes a designer's questions to the lab, and keeps the answers. The lab is slow to import, and so waits."""

from dataclasses import replace
from pathlib import Path

from aoe3.api import Game
from aoe3.common.faults import fault
from aoe3.common.files import read_source, write_atomically
from aoe3.common.translation import translate
from aoe3.engine.game import Rules, build_rules
from aoe3.engine.inspect import inspect
from aoe3.records.saved_game import SavedGame
from aoe3.scenarios.to_game import game_from_scenario
from aoe3.workbench.judging.jobs import Jobs
from aoe3.workbench.judging.judged_rules import detached, own_names, recipes_for, texts_of
from aoe3.workbench.judging.question import Kind, Question
from aoe3.workbench.judging.report_folder import POSITION, KeptReport, ReportFolder, RuleTexts
from aoe3.workbench.workshop.workshop import Workshop


class Judge:
    """A job goes by the id of its report."""

    def __init__(self, workshop: Workshop, jobs: Jobs) -> None:
        self.workshop = workshop
        self.reports = ReportFolder(workshop.games.path, workshop.folder.root)
        self.jobs = jobs

    def ask(self, question: Question, language: str = "en") -> str:
        """The id of the report to come, on the files as they are now. Raises `RulesError` if it cannot be asked."""
        from aoe3.workbench.judging.experiment import Experiment

        folder, recipes = self.workshop.folder, recipes_for(self.workshop, question)
        if recipes[1:] == recipes[:1]:
            told = translate(language, "Both sides have the same rules. Choose a variant, or another to compare with.")
            raise fault(None, told)
        rules, texts, brought, start = build_rules(recipes[0]), texts_of(recipes, folder), {}, None
        if question.kind is Kind.POSITION:
            question, start = replace(question, players=None), self._position(question, language)
            played = texts_of([inspect(_rules_from(start, rules)).source.recipe], folder)
            brought = {name: text for name, text in played.items() if text not in texts.values()}
        path = self.reports.new_path()
        experiment = Experiment(question, tuple(map(detached, recipes)), path)
        experiment.check(start)
        if start:
            write_atomically(path / POSITION, SavedGame.of(start).text())
        judged = RuleTexts(texts, own_names(recipes, folder), brought)
        self.reports.add(path, question, _subject(question, rules, language), judged)
        self.jobs.add(path.name, experiment.answer)
        return path.name

    def delete(self, report: KeptReport) -> None:
        self.jobs.end(report.id)
        self.reports.delete(report)

    def open_game(self, path: Path) -> str:
        """The id of a copy of one of a report's games, to play on at the table."""
        saved = SavedGame.read(path)
        return self.workshop.games.open(replace(saved, file=replace(saved.file, name=path.name))).id

    def _position(self, question: Question, language: str) -> Game:
        if question.scenarios:
            file = read_source(self.workshop.folder.path_of(question.scenarios))
            return game_from_scenario(file, question.scenario, self.workshop.selection_for(question.variant))
        session = self.workshop.games.find_latest(question.game)
        if session is None:
            raise fault(None, translate(language, "There is no such game in the folder of saved games."))
        games = session.timeline.games
        move, last = len(games) - 1 if question.move is None else question.move, len(games) - 1 - games[-1].over
        if move > last:
            raise fault(None, translate(language, "This game can go on only from move 0 to {last}.", last=last))
        return games[move]


def _rules_from(position: Game, given: Rules) -> Rules:
    from aoe3.lab.options import OptionError
    from aoe3.lab.start import open_start

    try:
        return open_start(position, given).rules
    except OptionError as error:
        raise fault(None, str(error)) from None


def _subject(question: Question, rules: Rules, language: str) -> str:
    from aoe3.lab.experiments.tile_worth import find_tiles
    from aoe3.workbench.judging.suggestions import number_name

    if question.kind is Kind.WORTH:
        tiles = find_tiles(rules, [question.tile])
        return tiles[0].name(language) if len(tiles) == 1 else question.tile
    if question.number:
        return f"{number_name(rules, question.number, language)} = {question.values}"
    return question.scenario
