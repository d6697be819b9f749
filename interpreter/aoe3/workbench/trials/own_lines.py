"""Tells the lines that the designer has written from those that came with aoe3."""

from functools import lru_cache

from aoe3.common.files import read_source
from aoe3.common.folders import shipped
from aoe3.common.source import Location, SourceFile
from aoe3.ruleset.recipe import Recipe


class OwnLines:
    """All of a variant, plugin or setting is the designer's own, and so is what differs in a copy of the base game."""

    def __init__(self, recipe: Recipe) -> None:
        shipped_texts = {file: shipped_text(file.path.name) if file.path else "" for file in recipe.base}
        self._base = set(recipe.base)
        self._edited = {file: set(text.split("\n")) for file, text in shipped_texts.items() if _differ(text, file.text)}
        self.edits_the_base_game = bool(self._edited)

    def __contains__(self, at: object) -> bool:
        assert isinstance(at, Location)
        if at.file in self._edited:
            return at.file.line(at.line) not in self._edited[at.file]
        return at.file not in self._base


def is_edited_variant(file: SourceFile) -> bool:
    """False for a copy of a shipped variant, even if a comment differs, as the pointer to its schema does."""
    return file.path is not None and _differ(shipped_text("variants", file.path.name), file.text)


def _differ(one: str, other: str) -> bool:
    return one != other and _without_comments(one) != _without_comments(other)


def _without_comments(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip() and not line.lstrip().startswith("#")]


@lru_cache(maxsize=64)
def shipped_text(*path: str) -> str:
    """The text of one of aoe3's own rule files, or nothing if it has no such file."""
    file = shipped("rules").joinpath(*path)
    return read_source(file).text if file.is_file() else ""
