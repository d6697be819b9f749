"""Remembers which texts have passed a slow check, so that an unchanged file need not pass it again."""

import hashlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from aoe3.common.folders import cache_folder, shipped


class CachedPass:
    """A pass is an empty file in the cache. Its name is a hash of the texts, the schemas and the package's code."""

    def __init__(self, *texts: str) -> None:
        folder = cache_folder()
        name = hashlib.sha256(ascii((_code_stamp(), *texts)).encode()).hexdigest()[:32]
        self._path = folder / "passed" / name if folder else None

    @property
    def passed_before(self) -> bool:
        with suppress(OSError):
            return self._path is not None and self._path.exists()
        return False

    def passes(self) -> None:
        if self._path:
            with suppress(OSError):
                self._path.parent.mkdir(exist_ok=True)
                self._path.touch()


@cache
def _code_stamp() -> str:
    package = Path(__file__).parent.parent
    files = [*package.rglob("*.py"), *package.rglob("*.lark"), *shipped("schemas").glob("*.json")]
    return str([(path.name, (stat := path.stat()).st_mtime_ns, stat.st_size) for path in sorted(files)])
