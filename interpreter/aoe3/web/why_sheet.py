"""Why the rules did or did not act on one thing, as far as those at the screen may know."""

from dataclasses import asdict

from aoe3.common.json_data import Json
from aoe3.common.translation import translate
from aoe3.engine.inspect import inspect
from aoe3.views.sight import Sight
from aoe3.views.why.inquiry import why


def why_sheet(sight: Sight, key: str, round_: int | None, language: str) -> Json:
    """Raises `ValueError` for a thing or a round that the game does not have."""
    position = sight.position
    if (thing := inspect(position.rules).thing(key)) is None:
        raise ValueError(translate(language, "The rules of this game have no such entry."))
    reasons = why(position, key, round_, language, sight.viewers)
    return {
        "key": key,
        "name": thing.name(language),
        "round": round_,
        "rounds": position.round,
        "reasons": list(map(asdict, reasons)),
    }
