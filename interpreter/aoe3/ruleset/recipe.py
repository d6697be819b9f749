"""The text of every layer of a game: all that it takes to build the same rules elsewhere."""

from dataclasses import dataclass, field
from pathlib import Path

from aoe3.common.files import PathLike
from aoe3.common.source import SourceFile
from aoe3.ruleset.plugin_code.discovery import PluginSource


@dataclass(frozen=True)
class Recipe:
    """The layers apply in the order base, plugins, variants, settings. The style `taste`, if any, acts as a rule.

    `folder` is where the base game was read, if it was. Equal files can have other weights beside them.
    One that `is_sound` has loaded in another process, and need not be held against the schemas again.
    """

    base: tuple[SourceFile, ...]
    variants: tuple[SourceFile, ...] = ()
    settings: tuple[str, ...] = ()
    plugins: tuple[PluginSource, ...] = ()
    folder: Path | None = None
    taste: str = ""
    is_sound: bool = field(default=False, compare=False)


def variant_id(name: PathLike) -> str:
    """What `excludes` and reports call a variant: its file's name without the ending."""
    path = Path(name)
    return path.stem if path.suffix.lower() in (".yaml", ".yml") else path.name
