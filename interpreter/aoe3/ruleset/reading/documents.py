"""One rule file, read and validated, with its faulty parts left out so that checking can go on."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from aoe3.common.check_cache import CachedPass
from aoe3.common.faults import Fault, RulesError
from aoe3.common.source import Location, SourceFile
from aoe3.ruleset.reading.nodes import Mapping, Node, Path, Scalar, split_path
from aoe3.ruleset.reading.yaml_reader import read_yaml


@dataclass(frozen=True)
class Document:
    """`left_out` holds the paths of the faulty parts. `is_readable` is false if nothing could be kept."""

    file: SourceFile
    root: Mapping
    faults: tuple[Fault, ...] = ()
    left_out: tuple[Path, ...] = ()
    is_readable: bool = True


# In the place of a schema, for a file that has passed its own in another process.
SOUND = "sound"
Reader = Callable[[SourceFile, str], Document]


def read_document(file: SourceFile, schema: str) -> Document:
    return _read_document(file, file.path, schema)


@lru_cache(maxsize=256)
def _read_document(file: SourceFile, _path: object, schema: str) -> Document:
    """Files with one name and text are equal, but a saved game's copy must not stand in for the one on disk."""
    try:
        root, faults = read_yaml(file)
    except RulesError as error:
        return _unreadable(file, *error.faults)
    if schema != "rules" or not isinstance(root, Mapping):
        return _validated(file, root, faults, schema)
    # Base files are long and seldom edited.
    cached = CachedPass(schema, file.text)
    if cached.passed_before:
        return Document(file, root)
    document = _validated(file, root, faults, schema)
    if not document.faults:
        cached.passes()
    return document


def read_setting(setting: str, schema: str = "rules") -> Document:
    """`--set buildings.navy.copies=2`, as the variant that says the same."""
    file = SourceFile("--set", setting)
    path, equals, value = setting.partition("=")
    if not (equals and path.strip() and value.strip()):
        hint = "Write it like `settings.starting_money=20`. `aoe3 show NAME` lists a rule's paths."
        return _unreadable(file, Fault(Location(file, width=len(setting)), "this is not PATH=VALUE", hint))
    node: Node = Scalar(value, Location(file, 1, len(path) + 2, len(value)))
    faults: list[Fault] = []
    if value.lstrip().startswith("["):
        try:
            node, faults = read_yaml(SourceFile(file.name, value))
        except RulesError as error:
            return _unreadable(file, *error.faults)
    end = len(path)
    for key in reversed(split_path(path)[:20]):
        location = Location(file, 1, end - len(key) + 1, len(key))
        node = Mapping(location, {key.strip(): node}, {key.strip(): location})
        end -= len(key) + 1
    return _validated(file, node, faults, schema)


def _validated(file: SourceFile, root: Node, faults: list[Fault], schema: str) -> Document:
    if not isinstance(root, Mapping):
        hint = "A rule file starts with a section and a colon, such as `buildings:`."
        return _unreadable(file, *faults, Fault(root.location, "this is not a rule file", hint))
    if schema == SOUND:
        return Document(file, root)
    from aoe3.ruleset.reading.validation import validate  # jsonschema is large, and workers need none

    found = validate(root, schema)
    left_out = [path for path, _ in found]
    for path, _ in found:
        # With a misspelt section go all its entries.
        if isinstance(part := root.find(path), Mapping):
            left_out += [(*path, key) for key in part.values]
        root = root.without(path) if path else root
    return Document(file, root, (*faults, *(fault for _, fault in found)), tuple(left_out))


def _unreadable(file: SourceFile, *faults: Fault) -> Document:
    return Document(file, Mapping(Location(file)), faults, is_readable=False)
