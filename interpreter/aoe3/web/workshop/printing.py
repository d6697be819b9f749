"""The tab "Print", and the pictures of single cards. The libraries that draw them are slow to import, and so wait."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from starlette.exceptions import HTTPException
from starlette.responses import Response

from aoe3.common.json_data import Json
from aoe3.common.translation import LANGUAGES
from aoe3.engine.game import Rules
from aoe3.engine.inspect import inspect
from aoe3.rulebook.cards.card import Card
from aoe3.rulebook.cards.choosing import changed_tiles, choose_cards
from aoe3.web.workshop.request import Endpoint, WorkshopRequest, to_download
from aoe3.workbench.workshop.kept import Kept

T = TypeVar("T")

_CARDS: Kept[tuple[Card, str]] = Kept(2_000)
_PIXELS = 520


def shown_card(card: Card, language: str) -> Json:
    """`picture` is the id to ask for."""
    picture = _CARDS.add((card, language))
    return {"key": card.key, "name": card.name, "text": card.text, "copies": card.copies, "picture": picture}


def _picture(call: WorkshopRequest) -> Response:
    png = _drawn(*call.still_kept(_CARDS.get(call.word("id"))))
    return Response(png, media_type="image/png", headers={"Cache-Control": "private, max-age=86400, immutable"})


@lru_cache(maxsize=128)
def _drawn(card: Card, language: str) -> bytes:
    from aoe3.rulebook.cards.pictures import preview_card

    return preview_card(card, language, pixels=_PIXELS)


def _cards(call: WorkshopRequest) -> Json:
    rules, language = call.workshop.rules_for(call.word("variant")), _card_language(call)
    kinds = inspect(rules).source.sections["tile_kinds"]
    is_none = not call.word("tiles") and not changed_tiles(rules)
    return {
        "kinds": [{"key": kind.key, "name": kind.plural(call.language)} for kind in kinds if kind.tiles],
        "cards": [] if is_none else [shown_card(card, language) for card in _chosen(call, rules) if card.copies],
    }


def _pdf(call: WorkshopRequest) -> Json:
    from aoe3.rulebook.cards.design import SIZES
    from aoe3.rulebook.cards.sheets import PAPERS, print_cards

    cards = _chosen(call, call.workshop.rules_for(call.word("variant")))
    paper, size = _one_of(call, "paper", list(PAPERS)), _one_of(call, "size", [None, *SIZES])
    printout = print_cards(cards, _card_language(call), paper, size, call.word("backs") != "false")
    file = to_download(f"{_stem(call)}.pdf", printout.pdf)
    return {"file": file, "sheets": printout.sheets, "is_duplex": printout.is_duplex}


def _decks(call: WorkshopRequest) -> Json:
    from aoe3.rulebook.cards.design import SIZES
    from aoe3.rulebook.cards.pictures import tabletop_decks

    cards = _chosen(call, call.workshop.rules_for(call.word("variant")))
    decks = tabletop_decks(cards, _card_language(call), _one_of(call, "size", [None, *SIZES]))
    return {
        "decks": [
            {
                "faces": to_download(f"{_stem(call)}-{number}.png", deck.faces),
                "backs": to_download(f"{_stem(call)}-{number}-backs.png", deck.backs),
                "columns": deck.columns,
                "rows": deck.rows,
                "cards": deck.cards,
            }
            for number, deck in enumerate(decks, 1)
        ]
    }


def _chosen(call: WorkshopRequest, rules: Rules) -> list[Card]:
    """`tiles` is a kind's key, `all`, or empty for those that the variants add or change."""
    tiles = call.word("tiles")
    return choose_cards(rules, [] if tiles in ("", "all") else [tiles], _card_language(call), tiles == "all")


def _card_language(call: WorkshopRequest) -> str:
    return _one_of(call, "printed_in", LANGUAGES)


def _one_of(call: WorkshopRequest, name: str, known: Sequence[T]) -> T:
    """The first is the default."""
    for each in known:
        if call.word(name) in (each, ""):
            return each
    raise HTTPException(400, f"The request lacks a proper `{name}`.")


def _stem(call: WorkshopRequest) -> str:
    return Path(call.word("variant")).stem or "cards"


ENDPOINTS = [
    Endpoint("GET", "cards", _cards),
    Endpoint("GET", "cards/picture", _picture),
    Endpoint("GET", "cards/pdf", _pdf),
    Endpoint("GET", "cards/decks", _decks),
]
