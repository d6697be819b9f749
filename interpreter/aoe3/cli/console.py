"""Results go to standard output, progress and errors to standard error."""

import json
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.console import Console


def console(errors: bool = False) -> "Console":
    """Markup is off, so that a name such as `[bold]` in a rule file stays text. Rich honours NO_COLOR."""
    from rich.console import Console

    stream = sys.stderr if errors else sys.stdout
    width = None if stream.isatty() else 160
    return Console(stderr=errors, markup=False, emoji=False, highlight=False, width=width)


def complain(text: object) -> None:
    print(text, file=sys.stderr)


def print_json(data: Any) -> None:
    """Plain ASCII, so that the bytes are the same on every console."""
    print(json.dumps(data, indent=2, allow_nan=False))
