"""Rules with more laid on top, for an experiment that is given rules and varies them."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from aoe3.common.files import PathLike
from aoe3.common.folders import shipped
from aoe3.common.source import SourceFile
from aoe3.engine.game import Rules, build_rules
from aoe3.engine.inspect import inspect
from aoe3.ruleset.recipe import Recipe
from aoe3.ruleset.selection import Selection


def laid_over(rules: Rules, changes: Iterable[PathLike | SourceFile] = (), settings: Iterable[str] = ()) -> Rules:
    """`changes` are variants by name, path or text. A path that ends in `.py` is a plugin."""
    return build_rules(recipe_over(rules, changes, settings))


def recipe_over(rules: Rules, changes: Iterable[PathLike | SourceFile] = (), settings: Iterable[str] = ()) -> Recipe:
    recipe = inspect(rules).source.recipe
    layers = [each if isinstance(each, SourceFile) else os.fspath(each) for each in changes]
    plugins = [each for each in layers if isinstance(each, str) and each.lower().endswith(".py")]
    more = selection_of(rules).plus((each for each in layers if each not in plugins), plugins, settings)
    # The base stays as it was read, whatever its folder holds by now.
    return replace(more.recipe(), base=recipe.base)


def selection_of(rules: Rules) -> Selection:
    recipe = inspect(rules).source.recipe
    return Selection(own_folder(rules), recipe.variants, recipe.plugins, recipe.settings)


def own_folder(rules: Rules) -> Path | None:
    """The folder that replaces the shipped base game, if any."""
    path = inspect(rules).source.recipe.base[0].path
    return path.parent if path and path.parent != shipped("rules") else None
