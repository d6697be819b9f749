"""The two folders that the package reaches on its own: its shipped data and the user's cache."""

import os
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path


@cache
def shipped(folder: str) -> Path:
    """`rules`, `schemas`, `plugins`, `features` or `docs`: inside an installed package, or beside a checkout's."""
    package = Path(__file__).resolve().parent.parent
    installed = package / "_data"
    return (installed if installed.is_dir() else package.parent.parent) / folder


def cache_folder() -> Path | None:
    """Where results worth keeping go, or None if nothing can be written there."""
    folder = Path(os.environ.get("AOE3_CACHE") or user_cache_path("aoe3", appauthor=False))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None
