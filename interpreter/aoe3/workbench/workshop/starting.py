"""New files for the workshop: from a starter, from a moment of a game, or out of a bundle."""

import os
import re
from itertools import count
from pathlib import Path

from aoe3.api import Game
from aoe3.common.faults import fault
from aoe3.common.source import SourceFile
from aoe3.common.translation import translate
from aoe3.engine.inspect import inspect
from aoe3.ruleset.bundle import Bundle, fit_name
from aoe3.ruleset.entries import BUILT_IN_KINDS, Entry
from aoe3.scenarios.export import export_scenario
from aoe3.workbench.designer_folder import ABSENT, DEEPEST, SCENARIOS_ENDING, DesignerFolder
from aoe3.workbench.session import GameSession
from aoe3.workbench.starters.starter import BadRequest, make_starter
from aoe3.workbench.workshop.page_wording import in_place_of_command
from aoe3.workbench.workshop.workshop import Workshop

_STARTERS = ("building", "variant", "kind", "scenario")
# The pointer to schemas, which the page cannot write, and the comments' advice to run a command.
_FOR_A_TERMINAL = re.compile(
    r"(?m)^# (yaml-language-server|`aoe3 ).*\n|(?<=\.) `aoe3 (show|steps)\b.*|, or run `aoe3 .*(?=\.)"
)


def tile_kinds_to_start(workshop: Workshop, variant: str) -> list[Entry]:
    """Under a variant, the kinds that have no starter of their own."""
    kinds = inspect(workshop.rules_for(variant)).source.sections["tile_kinds"]
    return [kind for kind in kinds if kind.id != "buildings"]


def start_files(workshop: Workshop, what: str, title: str, variant: str, language: str = "en") -> list[str]:
    """Write a starter, and return its files' names. A scenario, or a tile of a new kind, builds on `variant`."""
    folder, selection = workshop.folder, workshop.beneath
    if re.search(r"[/\\]", title):
        raise fault(None, "a name cannot hold a slash", "Choose another name.")
    if what not in _STARTERS:
        kinds = {kind.key: kind.id for kind in tile_kinds_to_start(workshop, variant)}
        if what not in kinds:
            raise fault(None, f"there is no starter `{what}`")
        what = kinds[what]
        selection = selection if what in BUILT_IN_KINDS else workshop.selection_for(variant)
    try:
        starter = make_starter(
            what, title, selection, folder.path, in_place_of_command, with_scenarios=True, language=language
        )
    except BadRequest as error:
        raise fault(None, str(error)) from None
    if starter.kind not in (*_STARTERS, "tile"):
        raise fault(None, f"the page cannot start a `{what}`", "Use `aoe3 new`.")
    texts = {path.name: _FOR_A_TERMINAL.sub("", data.decode()) for path, data in starter.files.items()}
    if what == "scenario" and variant:
        folder.path_of(variant)
        texts = {name: _under(variant, text, language) for name, text in texts.items()}
    return [folder.save(name, text, ABSENT).name for name, text in texts.items()]


def _under(variant: str, scenarios: str, language: str) -> str:
    without_hint = re.sub(r"(?m)^# To test a variant.*\n", "", scenarios)
    heading, step = translate(language, "Background:"), translate(language, "Given the variant {file}", file=variant)
    background = f"\n  {heading}\n    {step}\n"
    return re.sub(r"(?m)^(Feature|Funktionalität):.*\n", lambda feature: feature[0] + background, without_hint, count=1)


def scenario_from_moment(workshop: Workshop, session: GameSession, game: Game, title: str) -> str:
    """Write it to a new file. It names the variants that have files here, and so follows their edits."""
    files = workshop.games.rule_files

    def name_of(variant: SourceFile) -> str | None:
        name = files.name_of(variant)
        return name and (workshop.folder.name_of(files.offer()[name]) or name)

    text = export_scenario(game, hide=not session.game.over, name_of=name_of)
    return workshop.folder.save_as_new(fit_name(title) + SCENARIOS_ENDING, text).name


def free_folder_for(folder: DesignerFolder, bundle: Bundle) -> str:
    stem = fit_name(Path(bundle.variant).stem)
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if not os.path.lexists(folder.path / name))


def unpack(folder: DesignerFolder, bundle: Bundle, into: str) -> str:
    """Returns the name of the bundle's variant. With an empty `into`, the files go to the top of the folder."""
    into = into.replace("\\", "/").removesuffix("/")
    if into.count("/") >= DEEPEST:
        raise fault(None, f"the workshop lists only {DEEPEST} levels of folders", "Name a folder nearer to the top.")
    above = f"{into}/" if into else ""
    for name in bundle.files:
        folder.path_of(above + name)
    bundle.unpack(folder.path / into)
    return above + bundle.variant
