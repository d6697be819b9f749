"""`--watch`: run a command again whenever one of its files is saved."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from aoe3.cli.console import complain
from aoe3.common.faults import RulesError
from aoe3.common.folders import shipped
from aoe3.ruleset.selection import Selection

if TYPE_CHECKING:
    from watchfiles import Change

_WATCHED = (".yaml", ".yml", ".feature", ".py")


def rerun_on_save(selection: Selection, run: Callable[[], object], others: Iterable[Path] = ()) -> None:
    """Run now, and after each save in the folders of these rules and other paths, until Ctrl-C."""
    from watchfiles import watch  # slow to import, and few runs need it

    named = [Path(name) for name in (*selection.variants, *selection.plugins) if isinstance(name, str)]
    paths = [selection.folder or shipped("rules"), *named, *others]
    # Editors save by replacing the file, so it is the folder that must be watched.
    nearest = {path.resolve() if path.is_dir() else path.resolve().parent for path in paths}
    folders = [folder for folder in nearest if folder.is_dir()] or [Path.cwd()]
    saves = watch(
        *folders,
        watch_filter=saves_in(folders),
        ignore_permission_denied=True,
        rust_timeout=200,
        yield_on_timeout=True,
    )
    with suppress(KeyboardInterrupt):
        # The first, empty batch comes once the watcher is up, so that no save during the first run is missed.
        for count, changes in enumerate(saves):
            if count and not changes:
                continue
            try:
                run()
            except RulesError as error:
                complain(error)
            except typer.Exit:
                pass
            print(end="", flush=True)
            complain("\nWaiting for the next save. Ctrl-C ends.")


def saves_in(folders: list[Path]) -> Callable[["Change", str], bool]:
    """watchfiles' own filter, narrowed to rules, scenarios and plugins."""
    from watchfiles import DefaultFilter

    usual = DefaultFilter(
        # Not every environment is called .venv, and macOS puts a `._` file beside each file on a foreign disk.
        ignore_dirs=[*DefaultFilter.ignore_dirs, "site-packages"],
        ignore_entity_patterns=[*DefaultFilter.ignore_entity_patterns, r"^\._"],
    )

    def is_save(change: "Change", name: str) -> bool:
        path = Path(name)
        # A watched folder may itself lie in an ignored one, as the shipped rules do in .venv.
        inside = [str(path.relative_to(folder)) for folder in folders if path.is_relative_to(folder)]
        return path.suffix.lower() in _WATCHED and any(usual(change, each) for each in inside or [name])

    return is_save
