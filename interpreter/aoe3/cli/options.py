"""The options that every command which loads rules takes."""

import os
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from aoe3.engine.rules import Rules
    from aoe3.ruleset.recipe import Recipe

_PANEL = "Rules"

RulesOption = Annotated[
    Path | None,
    typer.Option("--rules", metavar="DIR", help="A folder that replaces the base game.", rich_help_panel=_PANEL),
]
VariantOption = Annotated[
    list[str] | None,
    typer.Option(
        "--variant", metavar="NAME|PATH", help="Lay a variant over the rules. Repeatable.", rich_help_panel=_PANEL
    ),
]
PluginOption = Annotated[
    list[str] | None,
    typer.Option("--plugin", metavar="NAME|PATH", help="Turn a plugin on. Repeatable.", rich_help_panel=_PANEL),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="PATH=VALUE",
        help="Change one value, such as settings.starting_money=20. Repeatable.",
        rich_help_panel=_PANEL,
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]


@dataclass(frozen=True)
class RuleFlags:
    """What the user has said with --rules, --variant, --plugin and --set."""

    rules: Path | None = None
    variants: tuple[str, ...] = ()
    plugins: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()

    @classmethod
    def of(
        cls, rules: Path | None, variants: list[str] | None, plugins: list[str] | None, settings: list[str] | None
    ) -> "RuleFlags":
        return cls(rules, tuple(variants or ()), tuple(plugins or ()), tuple(settings or ()))

    def recipe(self) -> "Recipe":
        from aoe3.ruleset.recipe import gather

        return gather(self.rules, self.variants, self.plugins, self.settings)

    def load(self) -> "Rules":
        from aoe3.engine.rules import build_rules

        return build_rules(self.recipe())

    def command(self, *words: object) -> str:
        """An `aoe3` command line under these rules, quoted for the user's shell."""
        line = ["aoe3", *map(str, words), *(["--rules", str(self.rules)] if self.rules else [])]
        for flag, values in (("--variant", self.variants), ("--plugin", self.plugins), ("--set", self.settings)):
            line += [word for value in values for word in (flag, value)]
        return subprocess.list2cmdline(line) if os.name == "nt" else shlex.join(line)
