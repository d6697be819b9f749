"""The built-in functions, as the checker knows them. The engine's `functions` module runs them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from aoe3.language import types as t
from aoe3.language.terms import Term, is_pile
from aoe3.language.types import Type

Typing = Callable[[Sequence[Term]], Type | None]


@dataclass(frozen=True)
class BuiltIn:
    """`typing` gives the type of the result, or None if the arguments are wrong.

    One that `yields` came after the first release, so rules may have a value of their own by its name.
    """

    usage: str
    typing: Typing
    uses_chance: bool = False
    yields: bool = False


def _takes(result: Type, *forms: Sequence[Type]) -> Typing:
    def typing(args: Sequence[Term]) -> Type | None:
        for form in forms:
            if len(form) == len(args) and all(a.type.fits(w) for a, w in zip(args, form, strict=True)):
                return result
        return None

    return typing


def _of_any_list(result: Callable[[Type], Type]) -> Typing:
    def typing(args: Sequence[Term]) -> Type | None:
        return result(args[0].type.item) if len(args) == 1 and args[0].type.item else None

    return typing


def _end_of_list(args: Sequence[Term]) -> Type | None:
    if len(args) == 2 and args[0].type.item and args[1].type == t.NUMBER:
        return args[0].type
    return args[0].type.item if len(args) == 1 else None


def _extreme(args: Sequence[Term]) -> Type | None:
    if len(args) > 1 and all(arg.type == t.NUMBER for arg in args):
        return t.NUMBER
    return _takes(t.NUMBER, [_NUMBERS])(args)


def _best_sets(args: Sequence[Term]) -> Type | None:
    if len(args) != 3 or not (args[0].type.item or t.NOTHING).is_tile or args[1].type != t.NUMBER:
        return None
    row = args[2].type.item
    return t.list_of(t.set_of(row.table)) if row and row.name == "row" else None


def _seen(args: Sequence[Term]) -> Type | None:
    return args[0].type if len(args) == 2 and is_pile(args[0]) and args[1].type == t.PLAYER else None


def _of_a_tile(second: Type) -> Typing:
    return lambda args: t.TRUTH if len(args) == 2 and args[0].type.is_tile and args[1].type == second else None


def _of_rows(args: Sequence[Term]) -> Type | None:
    return args[0].type if len(args) == 1 and (args[0].type.item or t.NOTHING).name == "row" else None


_N, _NUMBERS, _REGIONS = t.NUMBER, t.list_of(t.NUMBER), t.list_of(t.REGION)

BUILT_INS = {
    "count": BuiltIn("count(list)", _of_any_list(lambda _: t.NUMBER)),
    "any": BuiltIn("any(list)", _of_any_list(lambda _: t.TRUTH)),
    "none": BuiltIn("none(list)", _of_any_list(lambda _: t.TRUTH)),
    "all": BuiltIn("all(test for item in list)", _takes(t.TRUTH, [t.list_of(t.TRUTH)])),
    "first": BuiltIn("first(list) or first(list, how many)", _end_of_list),
    "last": BuiltIn("last(list) or last(list, how many)", _end_of_list),
    "distinct": BuiltIn("distinct(list)", _of_any_list(t.list_of)),
    "reversed": BuiltIn("reversed(list)", _of_any_list(t.list_of), yields=True),
    "sum": BuiltIn("sum(number for item in list)", _takes(_N, [_NUMBERS])),
    "min": BuiltIn("min(number, number) or min(list of numbers)", _extreme),
    "max": BuiltIn("max(number, number) or max(list of numbers)", _extreme),
    "remainder": BuiltIn("remainder(number, divisor)", _takes(_N, [_N, _N])),
    "range": BuiltIn("range(lowest, highest)", _takes(_NUMBERS, [_N, _N])),
    "groups": BuiltIn(
        "groups(figures), groups(figures, size) or groups(figures, fewest, most)",
        _takes(t.list_of(t.FIGURES), [t.FIGURES], [t.FIGURES, _N], [t.FIGURES, _N, _N]),
    ),
    "connected": BuiltIn("connected(regions)", _takes(t.list_of(_REGIONS), [_REGIONS]), yields=True),
    "best_sets": BuiltIn("best_sets(tiles, number of jokers, table)", _best_sets),
    "seen": BuiltIn("seen(pile, player)", _seen),
    "otherwise": BuiltIn("otherwise(table)", _of_rows, yields=True),
    "acts_at": BuiltIn("acts_at(tile, event)", _of_a_tile(t.RULE), yields=True),
    "acts_for": BuiltIn("acts_for(tile, player)", _of_a_tile(t.PLAYER), yields=True),
    "roll": BuiltIn("roll(sides)", _takes(_N, [_N]), uses_chance=True),
    "shuffled": BuiltIn("shuffled(list)", _of_any_list(t.list_of), uses_chance=True),
}

# The numbers that `best_sets` reads from each row of its table.
SET_COLUMNS = {"size": t.NUMBER, "payment": t.NUMBER}
OPTIONAL_SET_COLUMNS = {"jokers": t.NUMBER, "alike": t.TRUTH, "different": t.TRUTH}


# These tell only how many tiles a pile has, or those that the player knows.
TELL_NO_SECRET = ("seen", "count", "any", "none")
