"""`load_rules` and the `Rules` that it returns."""

import os
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar

from aoe3.engine.probes import Probes
from aoe3.engine.program import Program
from aoe3.language.faults import Fault
from aoe3.ruleset.loader import check_rules
from aoe3.ruleset.recipe import PathLike, Recipe, gather, variant_id

Item = TypeVar("Item")


class Rules:
    """A complete, checked game. It never changes, and any number of games can share it."""

    __slots__ = ("_program",)

    def __init__(self, program: Program) -> None:
        self._program = program

    @property
    def colours(self) -> list[str]:
        """The players' names. A game for n takes the first n, unless it names others."""
        return [player.name() for player in self._program.components.players]

    @property
    def player_counts(self) -> range:
        return range(self._program.fewest_players, len(self._program.components.players) + 1)

    @property
    def variants(self) -> list[str]:
        return [variant_id(file.name) for file in self._program.checked.recipe.variants]

    @property
    def plugins(self) -> list[str]:
        return [plugin.name for plugin in self._program.checked.plugins]

    @property
    def warnings(self) -> tuple[Fault, ...]:
        """Warnings and notes: what `aoe3 check` would mention, though the rules can be played."""
        return self._program.checked.findings

    @property
    def fingerprint(self) -> str:
        """Equal for rules with the same content, however their files are laid out."""
        return self._program.fingerprint

    def __reduce__(self) -> tuple[Any, ...]:
        return build_rules, (self._program.checked.recipe,)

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
    return build_rules(gather(rules, _several(variants), _several(plugins), _several(settings)))


@lru_cache(maxsize=32)
def build_rules(recipe: Recipe, probes: Probes | None = None) -> Rules:
    return Rules(Program(check_rules(recipe), probes))


def program_of(rules: Rules) -> Program:
    return rules._program


def _several(names: Iterable[Item]) -> list[Any]:
    """A lone name is a list of one, and not of its letters."""
    return [names] if isinstance(names, str | os.PathLike) else list(names)
