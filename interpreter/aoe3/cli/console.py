"""Results go to standard output, progress and errors to standard error."""

import json
import re
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def console(errors: bool = False) -> "Console":
    """Markup is off, so that a name such as `[bold]` in a rule file stays text. Rich honours NO_COLOR."""
    from rich.console import Console  # slow to import, and `aoe3 check` needs none of it

    stream = sys.stderr if errors else sys.stdout
    width = None if stream.isatty() else 160
    return Console(stderr=errors, markup=False, emoji=False, highlight=False, width=width)


def printable(text: object) -> str:
    """Without control characters, so that text from a user's file cannot steer the terminal."""
    return _CONTROLS.sub("?", str(text))


def complain(*texts: object) -> None:
    """Each that is not None, on standard error."""
    for text in filter(None, texts):
        print(printable(text), file=sys.stderr)


def print_json(data: object) -> None:
    """Plain ASCII, so that the bytes are the same on every console."""
    print(json.dumps(data, indent=2, allow_nan=False))
