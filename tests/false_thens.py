"""Changes the Thens of passing scenarios, and finds the false ones that still pass.

A changed number, sign or negation is false, since a Then is exact. With a changed name it may be true by
chance, so there the game is asked in another way.
"""

import re
from copy import copy
from dataclasses import replace

from aoe3 import RulesError
from aoe3.common.files import read_source
from aoe3.engine.inspect import Pile
from aoe3.scenarios.gherkin.feature_files import read_scenarios
from aoe3.scenarios.run_options import RunOptions
from aoe3.scenarios.runner import ScenarioRunner
from aoe3.scenarios.steps.phrasebook import phrasebook
from support import ROOT

SHIPPED_FEATURES = sorted((ROOT / "features").rglob("*.feature"))

NUMBER = re.compile(r"(?<![\w.-])(\$?)(\d+)(?![\w.])")
SIGNED = ["-{s}{n}", "{s}-{n}", "−{s}{n}", "{s}–{n}", "—{s}{n}", "- {s}{n}", "{s}{n}-"]
UNREADABLE = ["{s}{n}.5", "{s}{n},5", "{s}{n}%", ">{s}{n}", "< {s}{n}", "{s}{n}+", "{s}{n}-{n}9", "not {s}{n}"]
OPPOSITES = [
    ("can", "cannot"),
    ("has gained", "has lost"),
    ("is discovered", "is undiscovered"),
    ("has seen", "has not seen"),
    ("has used", "has not used"),
    ("is over", "is not over"),
    ("has its good", "has no good"),
    ("is to", "is not to"),
    ("wählen", "nicht wählen"),
    ("erhalten", "verloren"),
]
SECTIONS = ("players", "regions", "figures", "goods", "buildings", "cards", "boxes", "resources", "words")
ABOUT_AN_OPTION = re.compile(r" can(?:not)? (?:choose|place|swap|sell) |kann .* (wählen|setzen|tauschen|verkaufen)")


def try_false_thens(path, pick=list):
    """How many changed Thens were tried, and the false ones that passed. `pick` selects among one Then's changes."""
    scenarios = read_scenarios(read_source(path))
    options, tried, survivors = RunOptions().for_file(scenarios), 0, []
    for scenario in scenarios:
        runner = ScenarioRunner(scenario, options)
        runner.says_why = False  # of these thousands of failures, only the verdict counts
        for step, match in runner.steps:
            changes = dict(_changes(step.text, runner.play)) if step.keyword == "then" else {}
            for text in pick(list(changes)):
                tried += 1
                play = _passed(runner, replace(step, text=text))
                if play and (changes[text] or not _is_true(text, play)):
                    survivors.append(f"{step.location}: `{step.text}` as `{text}`")
            runner.perform(step, match)
        assert runner.warnings == [], "a shipped scenario must draw no warning"
    return tried, survivors


def _changes(text, play):
    """Each changed text, and whether it must fail whatever the position."""
    # A formula is the question, and only its result the answer.
    start = text.index('" gives') if '" gives' in text else 0
    is_exact = not ABOUT_AN_OPTION.search(text)
    for found in NUMBER.finditer(text, start):
        sign, number = found[1], int(found[2])
        wrong = [(f"{sign}{other}", is_exact) for other in (number + 1, number - 1, number + 10) if other >= 0]
        wrong += [(form.format(s=sign, n=number), is_exact) for form in SIGNED if number]
        wrong += [(form.format(s=sign, n=number), True) for form in UNREADABLE]
        yield from ((text[: found.start()] + new + text[found.end() :], sure) for new, sure in wrong)
    for pair in OPPOSITES:
        for old, new in (pair, pair[::-1]):
            if re.search(rf"\b{old}\b", text) and not (old in ("has gained", "has lost") and re.search(r"\b0\b", text)):
                yield text.replace(old, new), True
    for section in SECTIONS:
        names = [thing.name(play.language) for thing in play.inspector.things(section)]
        for name in names:
            for found in re.compile(rf"\b{re.escape(name)}(s|en)?\b").finditer(text, start):
                yield from ((text[: found.start()] + new + text[found.end() :], False) for new in names if new != name)


def _passed(runner, step):
    """The playthrough after the step, if that passes."""
    book = phrasebook(runner.play.game.rules)
    runner = copy(runner)
    runner.play = runner.play.fork()
    try:
        if book.matches(step.text):
            runner.perform(step, book.find("then", step.text))
            return runner.play
    except RulesError:
        pass
    return None


def _is_true(text, play):
    match = phrasebook(play.game.rules).find("then", text)
    if "given" in match.definition.does and "setting" not in text:
        return _changes_nothing_as_a_given(match, play)
    if ABOUT_AN_OPTION.search(text):
        return _is_offered(match.slots, play) != bool(re.search("cannot|nicht|kein", text))
    if "amounts" in match.slots:
        return _is_in_the_ledger(match.slots, play, -1 if re.search("lost|verloren|bezahlt", text) else 1)
    if found := re.fullmatch(r"(\w+) has (\d+) (good|counter)s?", text):
        return play.game.get(f"count({found[1].lower()}.{found[3]}s)") == int(found[2])
    if found := re.fullmatch(r"the setting goods\.(\w+)\.copies is (\d+)", text):
        return play.inspector.thing(f"goods.{found[1]}").entry.node.number("copies") == int(found[2])
    if found := re.fullmatch(r"(\w+) does not know what (\w+) chose", text):
        seen = [move.words for move in play.game.view(found[1]).moves if move.player == found[2]]
        return seen[-1:] == ["(in secret)"]
    return False


def _changes_nothing_as_a_given(match, play):
    def contents(position):
        piles = [each for each in position.holdings() if isinstance(each, Pile)]
        held = [sorted(map(str, position[each])) if each in piles else position[each] for each in position.holdings()]
        seen = [position.knows(player, pile) for pile in piles for player in position.seats if "pile" in match.slots]
        figures = sorted(
            f"{each.owner} {each.kind} {each.place.key} {each.place}" for each in position.figures_in_play()
        )
        return (
            held,
            seen,
            figures,
            position.turn_order,
            [position.plugin_state(each) for each in position.rules.plugins],
        )

    before = contents(play.now())
    try:
        match.definition.does["given"](play, **match.slots)
    except RulesError:
        return False
    return contents(play.draft()) == before


def _is_offered(slots, play):
    play.begin_placing()
    typed = f"{slots['kind']} {slots['place'].box} {slots['place']}" if "place" in slots else slots["option"]
    decision, meaning = play.game.decision, play.inspector.vocabulary.meaning
    options = decision.free_actions if "verb" in slots else decision.options
    return any({*meaning(str(option))} - {*meaning(slots.get("verb", ""))} == {*meaning(typed)} for option in options)


def _is_in_the_ledger(slots, play, sign):
    lines = [change.line for change in play.changes() if change.line.player == str(slots["player"])]
    if sources := {key.rpartition(".")[2] for key in slots.get("source", ())}:
        causes = {line: (line.rule, line.subject, line.stage, line.plugin) for line in lines}
        lines = [line for line in lines if sources & {str(each).rpartition(".")[2] for each in causes[line]}]
    return all(
        sum(line.amount for line in lines if line.what == resource.id) == sign * count
        for resource, count in slots["amounts"]
    )
