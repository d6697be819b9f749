"""`aoe3.Step`. Plugins import it when they load, so this module imports nothing of the package."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Step:
    """A scenario step, for the hook `aoe3_steps` to return.

    `says` is a pattern such as `{player} has {number} blessing[s]`, a list of them, or either per language.
    `given(table, **slots)` sets what the step says. `then(table, **slots)` returns True if it is so, and
    otherwise False or a sentence that says what is so instead. `aoe3 steps` shows `text` and `example`.
    """

    says: str | Sequence[str] | Mapping[str, str | Sequence[str]]
    given: Callable[..., None] | None = None
    then: Callable[..., bool | str] | None = None
    text: str = ""
    example: str = ""
