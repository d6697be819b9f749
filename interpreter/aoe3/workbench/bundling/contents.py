"""Gathers the files of a bundle, and gives each a plain name by which the others still find it."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import PureWindowsPath

import yaml

from aoe3.common.faults import RulesError
from aoe3.common.source import SourceFile
from aoe3.ruleset.bundle import Bundle, fit_name
from aoe3.ruleset.plugin_code.discovery import plugin_name
from aoe3.ruleset.reading.documents import read_document, read_setting
from aoe3.ruleset.reading.nodes import Mapping, Node, Scalar, leaves
from aoe3.ruleset.selection import Selection
from aoe3.workbench.bundling.renaming import with_names, with_variants
from aoe3.workbench.trials.own_lines import shipped_text

# The variant that a name in a file means, or None if it is not to be had.
Finder = Callable[[SourceFile, Scalar], SourceFile | None]
_Links = list[tuple[Scalar, SourceFile | None]]


def stem_of(name: str) -> str:
    """A saved game may come from Windows, and a Windows path reads both kinds of slash."""
    path = PureWindowsPath(name)
    return path.stem if path.suffix.lower() in (".yaml", ".yml", ".feature") else path.name


def is_shipped(variant: SourceFile) -> bool:
    name = f"{stem_of(variant.name)}.yaml"
    return variant.name == f"rules/variants/{name}" and variant.text == shipped_text("variants", name)


def identity(file: SourceFile) -> Hashable:
    return file.path.resolve() if file.path else file


@dataclass
class _Member:
    file: SourceFile
    ending: str
    links: dict[str, _Links] = field(default_factory=dict)
    name: str = ""


class Contents:
    """Shipped variants are not packed. They go by name, so that they are laid on once beside `--variant NAME`."""

    def __init__(self, find: Finder) -> None:
        self._find = find
        self._members: dict[Hashable, _Member] = {}
        self.shipped: dict[str, None] = {}

    def __contains__(self, file: SourceFile) -> bool:
        return identity(file) in self._members

    def add_variant(self, file: SourceFile) -> None:
        """With those that it requires, and those that it excludes: it does not load without them."""
        if is_shipped(file):
            self.shipped[stem_of(file.name)] = None
        elif file not in self:
            member = self._members[identity(file)] = _Member(file, ".yaml")
            root = read_document(file, "variant").root
            for key in ("requires", "excludes"):
                member.links[key] = [(name, self._find(file, name)) for name in root.scalars(key)]
                for _, other in member.links[key]:
                    if other and (key == "requires" or not is_shipped(other)):
                        self.add_variant(other)

    def add_scenarios(self, file: SourceFile, variants: Sequence[tuple[Scalar, SourceFile]]) -> None:
        self._members[identity(file)] = _Member(file, ".feature", {"steps": list(variants)})
        for _, variant in variants:
            self.add_variant(variant)

    def bundle(
        self, title: str, variants: Sequence[SourceFile], settings: Sequence[str], plugins: Sequence[str]
    ) -> Bundle:
        """Unless it is for one packed variant alone, it gets a variant of its own that requires the others."""
        taken = {name.casefold() + ".yaml" for name in self.shipped}
        for member in self._members.values():
            member.name = _free_name(stem_of(member.file.name), member.ending, taken)
        files = {member.name: self._text(member) for member in self._members.values()}
        if len(variants) == 1 and variants[0] in self and not settings:
            main = self._members[identity(variants[0])].name
        else:
            is_taken = f"{title}.yaml".casefold() in taken
            main = _free_name(f"{title}-bundle" if is_taken else title, ".yaml", taken)
            files = {main: _joining_variant([self._name_of(each) for each in variants], settings)} | files
        own = [name.text for name in read_document(SourceFile(main, files[main]), "variant").root.scalars("plugins")]
        if unnamed := [name for name in plugins if name not in map(plugin_name, own)]:
            files[main] = with_names(files[main], "plugins", [*own, *unnamed])
        return Bundle(main, files)

    def _text(self, member: _Member) -> str:
        text = member.file.text
        for key, links in member.links.items():
            kept = [(name, self._name_of(other, name.text)) for name, other in links if other]
            changed = [(name, new) for name, new in kept if new != name.text]
            if key == "steps":
                text = with_variants(member.file, changed)
            elif changed or len(kept) < len(links):
                text = with_names(text, key, [new for _, new in kept])
        return text

    def _name_of(self, variant: SourceFile, written: str = "") -> str:
        """As it was written, if that still leads to the variant."""
        if variant not in self:
            return stem_of(variant.name)
        name = self._members[identity(variant)].name
        return written if f"{written}.yaml" == name and written not in Selection().named_variants() else name


def _free_name(stem: str, ending: str, taken: set[str]) -> str:
    names = (f"{fit_name(stem)}{f'-{number}' if number > 1 else ''}{ending}" for number in count(1))
    name = next(each for each in names if each.casefold() not in taken)
    taken.add(name.casefold())
    return name


def _joining_variant(requires: list[str], settings: Sequence[str]) -> str:
    sections: dict[str, object] = {"requires": requires} if requires else {}
    for document in map(read_setting, settings):
        if document.faults:
            raise RulesError(*document.faults)
        _merge(document.root, sections)
    # As in any rule file, each value is plain text, and needs no quotes to stay so.
    return yaml.dump(sections, Dumper=_PlainDumper, allow_unicode=True, sort_keys=False)


class _PlainDumper(yaml.SafeDumper):
    yaml_implicit_resolvers = {}  # noqa: RUF012 - PyYAML's own way to set them


def _merge(node: Mapping, into: dict[str, object]) -> None:
    for key, value in node.values.items():
        if isinstance(value, Mapping):
            inner = into.get(key)
            into[key] = inner = inner if isinstance(inner, dict) else {}
            _merge(value, inner)
        else:
            into[key] = _plain(value)


def _plain(node: Node) -> str | list[str]:
    return node.text.strip() if isinstance(node, Scalar) else [scalar.text for _, scalar in leaves(node)]
