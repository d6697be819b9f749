"""The rules that a question is about, and their texts: those that a report keeps, and those on the disk now."""

import difflib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from aoe3.common.faults import RulesError
from aoe3.common.source import SourceFile
from aoe3.ruleset.recipe import Recipe
from aoe3.workbench.designer_folder import DesignerFolder
from aoe3.workbench.judging.question import BASE_GAME, Kind, Question
from aoe3.workbench.judging.report_folder import KeptReport
from aoe3.workbench.workshop.workshop import Workshop

# The settings of the command line are kept like a file of this name.
_SETTINGS = "--set"


def recipes_for(workshop: Workshop, question: Question) -> list[Recipe]:
    """The rules to judge, and for a comparison then those to compare with. Raises `RulesError`."""
    selection = workshop.selection_for(question.variant)
    recipe = selection.recipe()
    if question.kind is not Kind.COMPARE:
        return [recipe]
    others = tuple(each for each in recipe.variants if name_of(each, workshop.folder) != question.variant)
    if question.against == BASE_GAME:
        other = replace(selection, variants=())
    elif question.against:
        other = workshop.selection_for(question.against)
    elif others == recipe.variants:
        # The file is part of a base game of the designer's own, which has only the shipped one to differ from.
        other = replace(selection, folder=None)
    else:
        other = replace(selection, variants=others)
    return [recipe, other.recipe()]


def detached(recipe: Recipe) -> Recipe:
    """So that laying a setting over it reads no variant again, whatever is edited meanwhile or the current folder."""
    base = tuple(replace(each, path=each.path and each.path.absolute()) for each in recipe.base)
    return replace(recipe, base=base, variants=tuple(replace(each, path=None) for each in recipe.variants))


def name_of(file: SourceFile, folder: DesignerFolder) -> str:
    return (file.path and folder.name_of(file.path)) or file.name


def texts_of(recipes: Iterable[Recipe], folder: DesignerFolder) -> dict[str, str]:
    """By their names, with the topmost layer first."""
    texts: dict[str, str] = {}
    for recipe in recipes:
        settings = [SourceFile(_SETTINGS, "\n".join(recipe.settings))] if recipe.settings else []
        for file in (*reversed(recipe.variants), *settings, *(each.file for each in recipe.plugins), *recipe.base):
            texts.setdefault(name_of(file, folder), file.text)
    return texts


def own_names(recipes: Iterable[Recipe], folder: DesignerFolder) -> list[str]:
    paths = (file.path for recipe in recipes for file in (*recipe.variants, *recipe.base))
    return sorted(set(filter(None, map(folder.name_of, filter(None, paths)))))


def texts_now(workshop: Workshop, report: KeptReport) -> dict[str, str]:
    """What its question would judge now. If that cannot be told, the folder's own files are still compared."""
    with suppress(RulesError):
        return texts_of(recipes_for(workshop, report.question), workshop.folder)
    texts = {name: text for name, text in report.rules.given.items() if name not in report.rules.own}
    for name in report.rules.own:
        with suppress(RulesError):
            texts[name] = workshop.folder.read(name).text
    return texts


def changed_between(then: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    return [name for name in {**then, **now} if then.get(name) != now.get(name)]


def marked_lines(then: str, now: str) -> list[tuple[str, str]]:
    """Each line of both texts with its mark: `same`, `gone` or `new`."""
    old, new, lines = then.splitlines(), now.splitlines(), []
    for verb, start, end, new_start, new_end in difflib.SequenceMatcher(None, old, new).get_opcodes():
        lines += [("same" if verb == "equal" else "gone", line) for line in old[start:end]]
        lines += [("new", line) for line in new[new_start:new_end] if verb != "equal"]
    return lines
