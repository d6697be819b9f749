"""The list of saved games in the reader's language. Their files name colours in English, and variants by id."""

from dataclasses import replace
from itertools import islice

from aoe3.common.json_data import Json
from aoe3.engine.inspect import inspect
from aoe3.web.variant_headers import added_colours, variants_on_offer
from aoe3.workbench.game_folder import GameFolder


def saved_games(folder: GameFolder, count: int, language: str) -> Json:
    """The latest `count` games."""
    files, games = folder.rule_files, list(islice(folder.recent(), count + 1))
    rules = files.load(files.default).rules or files.load(files.select([])).rules
    entries = [*added_colours(files), *(player.entry for player in (inspect(rules).players if rules else ()))]
    colours = {entry.name(): entry.name(language) for entry in entries}
    variants = {each["id"]: each["name"] for each in variants_on_offer(files, language)}
    worded = [
        replace(
            game,
            players=[colours.get(name, name) for name in game.players],
            winners=[colours.get(name, name) for name in game.winners],
            variants=[variants.get(name, name) for name in game.variants],
        )
        for game in games[:count]
    ]
    return {"games": worded, "has_more": len(games) > count}
