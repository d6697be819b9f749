"""Standard output and standard error while a command runs: where a plugin's `print` goes, and what if one fails."""

import atexit
import errno
import io
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from aoe3.common.plugin_flag import is_plugin_running

# Windows reports a closed pipe as EINVAL.
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)


class _OutputFailed(BaseException):
    """Ends the command as Ctrl-C does, past any handler that would take it for the failure of another file."""

    def __init__(self, error: OSError) -> None:
        self.error = error


class _Stream:
    """Stands in for the text or binary stream that `target` picks at each use."""

    def __init__(self, target: Callable[[], IO[Any]], on_failure: Callable[[OSError], None]) -> None:
        self._target, self._on_failure = target, on_failure

    def __getattr__(self, name: str) -> Any:
        return getattr(self._target(), name)

    @property
    def buffer(self) -> "_Stream":
        buffer = self.__getattr__("buffer")
        return _Stream(lambda: buffer, self._on_failure)

    def write(self, data: str | bytes) -> int:
        self._attempt(self._target().write, data)
        return len(data)

    def writelines(self, lines: Iterable[str | bytes]) -> None:
        self._attempt(self._target().writelines, lines)

    def flush(self) -> None:
        self._attempt(self._target().flush)

    def _attempt(self, action: Callable[..., object], *arguments: object) -> None:
        try:
            action(*arguments)
        except OSError as error:
            self._on_failure(error)


@contextmanager
def command_streams() -> Iterator[None]:
    """If results cannot be written, exits with 1 and says why, or for a closed pipe says nothing.

    A message that cannot be written is dropped, as that is no reason to give up the work.
    """
    usual = sys.stdout, sys.stderr
    out, err = map(_prepared, usual)
    messages: Any = _Stream(lambda: err, lambda _: _discard(err))
    command = threading.current_thread()

    def results_or_messages() -> IO[str]:
        """A plugin may also print from a thread of its own. No command does."""
        return messages if is_plugin_running() or threading.current_thread() is not command else out

    sys.stdout, sys.stderr = _Stream(results_or_messages, _give_up), messages
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except _OutputFailed as failure:
        _discard(out)
        if failure.error.errno not in _CLOSED_PIPE:
            print(f"the output cannot be written: {failure.error.strerror or failure.error}", file=sys.stderr)
        sys.exit(1)
    finally:
        sys.stdout, sys.stderr = usual
        # Registered last, this runs before whatever a plugin has left to print at exit.
        atexit.register(lambda: setattr(sys, "stdout", sys.stderr))


def _prepared(stream: IO[str] | None) -> IO[str]:
    if stream is None:
        # The caller has closed it. Writing to what is open only for reading fails in the same way.
        stream = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w", encoding="utf-8", buffering=1)
    if isinstance(stream, io.TextIOWrapper):
        # A console that is not UTF-8 must not stop a command over an umlaut.
        stream.reconfigure(errors="replace")
    return stream


def _give_up(error: OSError) -> None:
    raise _OutputFailed(error)


def _discard(stream: IO[str]) -> None:
    """Python flushes once more on its way out, and would complain again."""
    with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
