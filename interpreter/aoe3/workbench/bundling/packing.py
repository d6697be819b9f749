"""Makes a bundle of the variants that a user has chosen, or of those in a saved game."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from aoe3.common.faults import RulesError, fault
from aoe3.common.source import SourceFile
from aoe3.engine.game import build_rules
from aoe3.records.saved_game import SavedGame
from aoe3.ruleset.bundle import ENDING, Bundle, fit_name, is_bundled, open_bundle, read_file, scenarios_in
from aoe3.ruleset.plugin_code.discovery import plugin_name
from aoe3.ruleset.reading.documents import read_document
from aoe3.ruleset.reading.nodes import Scalar
from aoe3.ruleset.selection import Selection
from aoe3.scenarios.bundled import variants_named
from aoe3.scenarios.gherkin.feature_files import feature_files, read_scenarios
from aoe3.scenarios.run_options import RunOptions
from aoe3.workbench.bundling.contents import Contents, identity, is_shipped, stem_of


@dataclass(frozen=True)
class Packed:
    """`data` is the file, and `name` what to call it. `notes` say what it needs but does not hold."""

    name: str
    data: bytes
    bundle: Bundle
    notes: list[str]


def pack_variants(selection: Selection, scenarios: Sequence[Path] = (), folders: Sequence[Path] = ()) -> Packed:
    """The selection's variants and settings, with their scenarios. Raises `RulesError` if the rules are faulty.

    Scenarios are looked for under each variant's folder and under `folders`. Those in `scenarios` are always packed.
    """
    if not (selection.variants or selection.settings):
        raise fault(None, "there is no variant to pack", "Name a variant's file, or a saved game.")
    recipe = selection.recipe()
    build_rules(recipe)
    chosen = [each if isinstance(each, SourceFile) else selection.find_variant(each) for each in selection.variants]
    contents = Contents(lambda file, name: _find(file, name, recipe.variants, selection))
    for variant in chosen:
        contents.add_variant(variant)
    for path in scenarios:
        file = read_file(path)
        contents.add_scenarios(file, _variants_of(file, selection))
    notes = list(_add_scenarios_found(contents, chosen, recipe.variants, selection, folders))
    if selection.folder:
        notes.append(f"The base game in {selection.folder} is not in the bundle. Hand that folder over too.")
    origins = {plugin.name: str(plugin.origin) for plugin in recipe.plugins}
    title = stem_of(chosen[-1].name) if chosen else "settings"
    bundle = contents.bundle(title, chosen, selection.settings, _unnamed(origins, recipe.variants))
    return _packed(title, bundle, [*notes, *_needs(contents, origins)])


def pack_saved_game(saved: SavedGame, scenarios: Sequence[Path] = ()) -> Packed:
    """The variants and settings that it was played with. No plugin is loaded, and the game is not replayed."""
    base, variants = saved.files("base"), saved.files("variants")
    settings, origins = saved.sources["settings"], {plugin["name"]: plugin["origin"] for plugin in saved.plugins}
    if not (variants or settings):
        raise fault(None, f"{saved.file.name} was played with no variant and no --set", "There is nothing to pack.")
    contents = Contents(lambda file, name: _find(file, name, variants, Selection()))
    for variant in variants:
        contents.add_variant(variant)
    for file in map(read_file, scenarios):
        named = variants_named(read_scenarios(file))
        found = [(name, _by_id(name, variants) or _in_step(name, Selection())) for name in named]
        contents.add_scenarios(file, found)
    notes = []
    if [file.text for file in base] != [file.text for file in Selection().recipe().base]:
        notes.append("The game's base rules differ from those of this aoe3, and are not in the bundle. Check it.")
    # The last variant alone will do if what it requires makes up the same stack.
    is_alone = bool(variants) and list(dict.fromkeys(_stack(variants[-1], variants))) == list(variants)
    chosen = variants[-1:] if is_alone else variants
    title = stem_of(chosen[0].name) if is_alone else Path(saved.file.name).stem
    bundle = contents.bundle(title, chosen, settings, _unnamed(origins, variants))
    return _packed(title, bundle, [*notes, *_needs(contents, origins)])


def _packed(title: str, bundle: Bundle, notes: list[str]) -> Packed:
    name, data = fit_name(title) + ENDING, bundle.to_bytes()
    # Opening it here refuses one that is too large before anybody is sent it.
    return Packed(name, data, open_bundle(data, name), notes)


def _find(file: SourceFile, name: Scalar, stack: Sequence[SourceFile], selection: Selection) -> SourceFile | None:
    """Text without a path, as from a saved game, names other variants by their ids."""
    at = replace(name.location, file=file)
    if file.path:
        return selection.find_variant(name.text, at)
    is_on_offer = name.text in selection.named_variants()
    return _by_id(name, stack) or (selection.find_variant(name.text, at) if is_on_offer else None)


def _by_id(name: Scalar, stack: Sequence[SourceFile]) -> SourceFile | None:
    others = (file for file in stack if file != name.location.file)
    return next((file for file in others if stem_of(file.name) == stem_of(name.text)), None)


def _stack(variant: SourceFile, saved: Sequence[SourceFile]) -> Iterator[SourceFile]:
    earlier = saved[: saved.index(variant)]
    for name in read_document(variant, "variant").root.scalars("requires"):
        if required := _by_id(name, earlier):
            yield from dict.fromkeys(_stack(required, earlier))
    yield variant


def _in_step(name: Scalar, selection: Selection) -> SourceFile:
    return RunOptions(selection).variant(name.text, name.location)


def _variants_of(feature: SourceFile, selection: Selection) -> list[tuple[Scalar, SourceFile]]:
    return [(name, _in_step(name, selection)) for name in variants_named(read_scenarios(feature))]


def _add_scenarios_found(
    contents: Contents,
    chosen: Sequence[SourceFile],
    stack: Sequence[SourceFile],
    selection: Selection,
    folders: Sequence[Path],
) -> Iterator[str]:
    """A file belongs if it names a chosen variant, or required ones and no others, or is called as one beside it.

    Yields a note for each file that may belong, but cannot be read.
    """
    own = [file for file in stack if file.path and not is_shipped(file)]
    paths = [file.path for file in own if file.path]
    found: dict[Path, Path] = {}
    for folder in dict.fromkeys([*(path.parent for path in paths), *(folders if own else ())]):
        for path in scenarios_in(folder) or filter(selection.reaches, feature_files(folder)):
            found.setdefault(path.resolve(), path)
    for path in found.values():
        is_namesake = any(path.resolve().with_suffix("") == each.resolve().with_suffix("") for each in paths)
        file = None
        try:
            file = read_file(path)
            variants = _variants_of(file, selection)
        except RulesError as error:
            if is_namesake or (file and any(each.stem in file.text for each in paths)):
                yield f"{path} is left out, as it has a fault: {error.faults[0].message}."
            continue
        named = {identity(variant) for _, variant in variants if not is_shipped(variant)}
        is_about_them = named & set(map(identity, chosen)) or (named and named <= set(map(identity, own)))
        is_of_their_bundle = is_bundled(path) and not named
        if (is_namesake or is_about_them or is_of_their_bundle) and file not in contents:
            contents.add_scenarios(file, variants)


def _unnamed(plugins: Iterable[str], variants: Sequence[SourceFile]) -> list[str]:
    """The plugins that are on although no variant names them."""
    names = (name for file in variants for name in read_document(file, "variant").root.scalars("plugins"))
    named = {plugin_name(name.text) for name in names}
    return [plugin for plugin in plugins if plugin not in named]


def _needs(contents: Contents, origins: dict[str, str]) -> Iterator[str]:
    if contents.shipped:
        yield f"These variants come with aoe3, and go by their names: {', '.join(contents.shipped)}."
    for name, origin in origins.items():
        how = {
            "shipped": "It comes with aoe3.",
            "installed": "Whoever opens the bundle must install it.",
        }.get(origin, "Hand its file over too. Whoever opens the bundle must name that file with --plugin.")
        yield f"It needs the plugin `{name}`, and a bundle holds no code. {how}"
