"""Writes the answer of a fit as a variant."""

import os
from pathlib import Path

import yaml

from aoe3.common.files import PathLike
from aoe3.common.folders import shipped
from aoe3.common.json_data import Json
from aoe3.common.outputs import check_output
from aoe3.common.source import SourceFile
from aoe3.engine.game import Rules
from aoe3.engine.inspect import inspect
from aoe3.lab.layering import own_folder
from aoe3.lab.options import OptionError
from aoe3.ruleset.reading.documents import read_setting
from aoe3.ruleset.reading.nodes import Mapping, Node, Scalar, plain
from aoe3.ruleset.recipe import variant_id


def variant_path(name: PathLike) -> Path:
    """Raises `OptionError` or `RulesError` unless a new variant can be written there."""
    if (path := Path(name)).suffix.lower() not in (".yaml", ".yml"):
        raise OptionError("write", f"name a file that ends in .yaml, not `{path}`")
    check_output(path)
    return path


def variant_text(path: Path, rules: Rules, description: str) -> str:
    """One that gives these rules: it requires their variants, and holds their settings."""
    recipe = inspect(rules).source.recipe
    variant: Json = {"name": path.stem, "description": description}
    if recipe.variants:
        variant["requires"] = [_name_from(path.parent, each) for each in recipe.variants]
    for setting in recipe.settings:
        _merge(variant, read_setting(setting).root)
    # A variant can require neither of these.
    needs = [f"--rules {folder.as_posix()}"] if (folder := own_folder(rules)) else []
    needs += [f"--plugin {each.name}" for each in recipe.plugins]
    comment = f"# Fitted with {' '.join(needs)}, so give that too.\n" if needs else ""
    return comment + yaml.safe_dump(variant, sort_keys=False, allow_unicode=True, width=116)


def _name_from(folder: Path, variant: SourceFile) -> str:
    if variant.path is None or variant.path.is_relative_to(shipped("rules")):
        return variant_id(variant.name)
    try:
        return Path(os.path.relpath(variant.path.resolve(), folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return variant.path.resolve().as_posix()


def _merge(variant: Json, setting: Mapping) -> None:
    for key, node in setting.values.items():
        if isinstance(node, Mapping):
            if not isinstance(variant.get(key), dict):
                variant[key] = {}
            _merge(variant[key], node)
        else:
            variant[key] = _value(node)


def _value(node: Node) -> object:
    if not isinstance(node, Scalar):
        return plain(node)
    text = node.text.strip()
    return int(text) if text.removeprefix("-").isdecimal() else {"yes": True, "no": False}.get(text, text)
