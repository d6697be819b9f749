"""What a variant says in vain when two sets of rules are compared, because both sides overrule it."""

from collections.abc import Iterator

from aoe3.common.source import SourceFile
from aoe3.common.translation import listed
from aoe3.ruleset.reading.documents import Document
from aoe3.ruleset.reading.layers import Layers, sections
from aoe3.ruleset.reading.nodes import Path, leaves, split_path
from aoe3.ruleset.recipe import variant_id


def cancellations(before: Layers, after: Layers) -> Iterator[str]:
    """A sentence for each layer of both sides that overrules one which only `after` has."""
    shared = {document.file for document in before.later}
    for number, own in enumerate(after.later):
        if own.file in shared:
            continue
        said = _paths(own)
        for later in (each for each in after.later[number + 1 :] if each.file in shared):
            if lost := _overlap(said, _paths(later)):
                name = _name(own.file) if len(lost) == len(said) else f"part of {_name(own.file)}"
                paths = listed([f"`{'.'.join(path)}`" for path in lost])
                yield f"{_name(later.file, 'The')} cancels {name}: it decides {paths} on both sides."


def replaced_settings(before: Layers, after: Layers) -> Iterator[str]:
    """Each `--set` of both sides that the last layer of `after` overrules."""
    last = [path for each in after.later[-1:] for path in _paths(each)]
    return (_name(each.file) for each in before.later if _is_setting(each.file) and _overlap(_paths(each), last))


def _paths(document: Document) -> list[Path]:
    """All that it sets or removes."""
    removed = [split_path(target.text) for target in document.root.scalars("remove")]
    return list(dict.fromkeys([*removed, *(path for path, _ in leaves(sections(document.root)))]))


def _overlap(paths: list[Path], others: list[Path]) -> list[Path]:
    """The paths that are one of the others, or lie within or around one."""
    return [path for path in paths if any(path[: len(other)] == other[: len(path)] for other in others)]


def _is_setting(file: SourceFile) -> bool:
    return file.name == "--set"


def _name(file: SourceFile, article: str = "the") -> str:
    return f"`--set {file.text}`" if _is_setting(file) else f"{article} variant {variant_id(file.name)}"
