"""`load_rules` and the `Rules` that it returns."""

import os
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from aoe3.common.faults import Fault
from aoe3.common.files import PathLike
from aoe3.engine.compile.probes import Probes
from aoe3.engine.compile.program import Program
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.loader import check_rules
from aoe3.ruleset.reading.documents import Reader
from aoe3.ruleset.recipe import Recipe, variant_id
from aoe3.ruleset.selection import Selection


class Rules:
    """A complete, checked game. It never changes, and any number of games can share it."""

    __slots__ = ("_inspector", "_program")

    def __init__(self, program: Program) -> None:
        self._program = program
        self._inspector: object = None  # kept here by `inspect`, so that it goes when the rules do

    @property
    def colours(self) -> list[str]:
        """The players' names. A game for n takes the first n, unless it names others."""
        return [player.name() for player in self._program.components.players]

    @property
    def player_counts(self) -> range:
        return self._program.checked.player_counts

    @property
    def variants(self) -> list[str]:
        return [variant_id(file.name) for file in self._program.checked.recipe.variants]

    @property
    def plugins(self) -> list[str]:
        return [plugin.name for plugin in self._program.checked.plugins]

    @property
    def warnings(self) -> tuple[Fault, ...]:
        """Warnings and notes: what `aoe3 check` would mention, though the rules can be played."""
        return self._program.checked.findings()

    @property
    def fingerprint(self) -> str:
        """Equal for rules with the same content, however their files are laid out."""
        return self._program.fingerprint

    def __reduce__(self) -> tuple[object, ...]:
        return build_rules, (replace(self._program.checked.recipe, is_sound=True),)

    def __repr__(self) -> str:
        return f"<Rules: {' + '.join(['base game', *self.plugins, *self.variants])}>"


def load_rules(
    rules: PathLike | None = None,
    *,
    variants: Iterable[PathLike] = (),
    plugins: Iterable[PathLike] = (),
    settings: Iterable[str] = (),
) -> Rules:
    """Read and check a game. Raises `RulesError` with every fault found.

    `rules` is a folder that replaces the shipped base game. Variants and plugins are names or paths.
    Each of `settings` reads like the argument of `--set`: `settings.starting_money=20`.
    """
    selection = Selection(Path(rules) if rules else None, _several(variants), _several(plugins), _several(settings))
    return build_rules(selection.recipe())


@lru_cache(maxsize=32)
def build_rules(recipe: Recipe, probes: Probes | None = None) -> Rules:
    return compile_rules(recipe, probes)


def compile_rules(recipe: Recipe, probes: Probes | None = None) -> Rules:
    """As `build_rules`, but nothing keeps the result alive."""
    return Rules(Program(check_rules(recipe), probes))


def compile_checked(checked: CheckedRules) -> Rules:
    return Rules(Program(checked))


def compile_altered(recipe: Recipe, read: Reader) -> Rules:
    """The rules as `read` alters their files. Nobody wrote them so, and they are not searched for slips."""
    return Rules(Program(check_rules(recipe, read, with_audit=False)))


def _several(names: PathLike | Iterable[PathLike]) -> tuple[str, ...]:
    """A lone name counts as a list of one, and not as a list of its letters."""
    return (os.fspath(names),) if isinstance(names, str | os.PathLike) else tuple(os.fspath(name) for name in names)
