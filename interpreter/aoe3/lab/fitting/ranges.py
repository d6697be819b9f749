"""The numbers that a fit may change, each with the values that it may take."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from numbers import Integral

from aoe3.common.faults import nearest
from aoe3.common.translation import listed
from aoe3.engine.game import Rules
from aoe3.engine.inspect import inspect
from aoe3.lab.layering import laid_over
from aoe3.lab.options import OptionError
from aoe3.ruleset.reading.nodes import Scalar

MOST_NUMBERS = 5
_WHOLE = r"\s*([-+]?[0-9]{1,9})\s*"
_RANGE = re.compile(rf"{_WHOLE}\.\.{_WHOLE}(?::\s*0*([1-9][0-9]{{0,8}})\s*)?")

# A value for each of the numbers, in their order.
Point = tuple[int, ...]


@dataclass(frozen=True)
class NumberRange:
    """`values` rise. `present` is what the rules say now, if they give a plain number."""

    path: str
    values: Sequence[int]
    present: int | None = None

    @property
    def span(self) -> str:
        return f"{self.values[0]} to {self.values[-1]}"


def read_ranges(asked: str | Iterable[str] | Mapping[str, Iterable[int] | str], rules: Rules) -> list[NumberRange]:
    """Raises `OptionError` for a range that will not do, and `RulesError` for a path or value that the rules refuse."""
    if isinstance(asked, Mapping):
        parts = list(asked.items())
    else:
        parts = [text.partition("=")[::2] for text in ([asked] if isinstance(asked, str) else asked)]
    if not 0 < len(parts) <= MOST_NUMBERS:
        raise OptionError("ranges", f"a fit takes 1 to {MOST_NUMBERS} numbers, not {len(parts)}")
    ranges = [_range(".".join(map(str.strip, path.split("."))), values, rules) for path, values in parts]
    paths = [each.path for each in ranges]
    if twice := next((path for path in paths if paths.count(path) > 1), None):
        raise OptionError("ranges", f"`{twice}` is named twice")
    for each in ranges:
        for end in (each.values[0], each.values[-1]):
            rules_at(rules, [each], (end,))
    return ranges


def settings_at(ranges: Sequence[NumberRange], point: Point) -> list[str]:
    return [f"{each.path}={value}" for each, value in zip(ranges, point, strict=True)]


def name_at(ranges: Sequence[NumberRange], point: Point) -> str:
    return listed(settings_at(ranges, point))


def rules_at(rules: Rules, ranges: Sequence[NumberRange], point: Point) -> Rules:
    return laid_over(rules, settings=settings_at(ranges, point))


def rules_at_ends(rules: Rules, ranges: Sequence[NumberRange]) -> list[Rules]:
    """With all numbers at their lowest, and with all at their highest."""
    return [rules_at(rules, ranges, tuple(each.values[end] for each in ranges)) for end in (0, -1)]


def _range(path: str, written: Iterable[int] | str, rules: Rules) -> NumberRange:
    values = _read_values(written) if isinstance(written, str) else written
    if isinstance(values, range):
        values = values if values.step > 0 else values[::-1]
    else:
        values = list(values)
        if not all(isinstance(value, Integral) for value in values):
            raise OptionError("ranges", f"the values of `{path}` must be whole numbers")
        values = sorted(set(map(int, values)))
    if not (path and values):
        raise OptionError("ranges", "write PATH=RANGE, with whole numbers such as 0..20 or 0..20:5 or 5,10,20")
    if len(values) < 2:
        raise OptionError("ranges", f"`{path}` needs at least two values to choose from. --set fixes a number")
    root = inspect(rules).source.layers.root
    if "." not in path and (setting := nearest(path, root.constants("settings"))):
        raise OptionError("ranges", f"there is no number `{path}`. Did you mean `settings.{setting}`?")
    node, present = root.find(tuple(path.split("."))), None
    if isinstance(node, Scalar):
        with suppress(ValueError):
            present = int(node.text)
    elif node is not None:
        raise OptionError("ranges", f"`{path}` is no number. `aoe3 show NAME` lists a rule's paths")
    return NumberRange(path, values, present)


def _read_values(text: str) -> Sequence[int]:
    """Empty if the text is neither a range nor a list."""
    if found := _RANGE.fullmatch(text):
        low, high = sorted((int(found[1]), int(found[2])))
        return range(low, high + 1, int(found[3] or 1))
    parts = text.split(",")
    return [int(part) for part in parts] if all(re.fullmatch(_WHOLE, part) for part in parts) else []
