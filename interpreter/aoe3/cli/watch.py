"""`--watch`: run a command again whenever one of its files is saved."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import typer

from aoe3.cli.console import complain
from aoe3.language.faults import RulesError

_WATCHED = (".yaml", ".yml", ".feature", ".py")


def rerun_on_save(paths: Iterable[Path], run: Callable[[], object]) -> None:
    """Run now, and after each save in the folders of these paths, until Ctrl-C."""
    from watchfiles import watch

    # Editors save by replacing the file, so it is the folder that must be watched.
    folders = {path.resolve() if path.is_dir() else path.resolve().parent for path in paths}
    saves = watch(
        *[folder for folder in folders if folder.is_dir()] or [Path()],
        watch_filter=lambda _, name: Path(name).suffix.lower() in _WATCHED,
        ignore_permission_denied=True,
        rust_timeout=200,
        yield_on_timeout=True,
    )
    with suppress(KeyboardInterrupt):
        # The first, empty batch comes once the watcher is up, so that no save during the first run is missed.
        for count, changes in enumerate(saves):
            if changes or not count:
                _run_once(run)


def _run_once(run: Callable[[], object]) -> None:
    try:
        run()
    except RulesError as error:
        complain(error)
    except typer.Exit:
        pass
    print(end="", flush=True)
    complain("\nWaiting for the next save. Ctrl-C ends.")
