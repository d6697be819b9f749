"""The rules that hand a tile to a player, laid over those under test."""

import json
from dataclasses import replace

from aoe3.common.faults import RulesError
from aoe3.common.files import read_source
from aoe3.common.folders import shipped
from aoe3.common.source import SourceFile
from aoe3.engine.game import Rules, build_rules
from aoe3.engine.inspect import inspect
from aoe3.lab.layering import own_folder
from aoe3.ruleset.entries import BUILT_IN_KINDS, Entry

GIFT_FILE = "lab/gift.yaml"
PURCHASE_FILE = "lab/purchase.yaml"
# The gift file of an older rules folder has this pile for each player, and no marker.
OLD_GIFT_PILE = "gift"


def with_gifts(rules: Rules, kinds: set[str]) -> Rules:
    """The rules with a gift pile for each of these kinds of tile, and with the purchase if that fits them."""
    dealt = [_dealing(rules, kind, pile) for kind in sorted(kinds - {"buildings"}) if (pile := own_pile(rules, kind))]
    files = [_lab_file(rules, GIFT_FILE), *dealt]
    try:
        return _with(rules, *files, _lab_file(rules, PURCHASE_FILE))
    except RulesError:
        if _has_own(rules, PURCHASE_FILE):
            raise
    try:
        return _with(rules, *(files if "buildings" in kinds else dealt))
    except RulesError as error:
        hint = f"`aoe3 worth` gives buildings away by this file. Make {GIFT_FILE} in a --rules folder fit your rules."
        raise RulesError(*(replace(fault, hint=hint) for fault in error.faults)) from None


def can_charge(rules: Rules) -> bool:
    """Whether rules from `with_gifts` make the player pay."""
    return inspect(rules).thing("markers.lab_buys") is not None


def gift_pile(kind: str) -> str:
    """It lies on the table, as a tile counts as gained only if it comes from outside its player's piles."""
    return f"lab_gift_{kind}"


def gift_marker(kind: str) -> str:
    return f"lab_gets_{kind}"


def own_pile(rules: Rules, kind: str) -> Entry | None:
    """Where a player keeps tiles of this kind. None for a kind that only ever lies on the table."""
    piles = inspect(rules).source.sections["piles"]
    own = [pile for pile in piles if pile.tile_kind and pile.tile_kind.id == kind and pile.node.text("of") == "player"]
    own = [pile for pile in own if kind != "buildings" or pile.id != OLD_GIFT_PILE]
    return max(own, key=lambda pile: pile.acts, default=None)


def _dealing(rules: Rules, kind: str, pile: Entry) -> SourceFile:
    """As the first round begins, the gift goes into the player's pile. A designer's tile replaces what is there."""
    gift, aside = gift_pile(kind), f"lab_aside_{kind}"
    lines = [f"for player in players where player.{gift_marker(kind)} and any({gift}):"]
    lines += [] if kind in BUILT_IN_KINDS else [f"  move player.{pile.id} to {aside}"]
    lines += [f"  move {gift} to player.{pile.id}"]
    moment = f"before {inspect(rules).round_stages[0].id}"
    variant = {
        "piles": {gift: {"holds": kind, "face_down": True}, aside: {"holds": kind, "face_down": True}},
        "markers": {gift_marker(kind): {"name": "gets the gift", "of": "player", "starts": False}},
        "rules": {f"lab_hand_over_{kind}": {"name": "Handing over the gift", "when": {moment: "\n".join(lines)}}},
    }
    return SourceFile(f"gift-of-{kind}.yaml", json.dumps(variant, indent=1))


def _has_own(rules: Rules, name: str) -> bool:
    folder = own_folder(rules)
    if folder is None or not (folder / name).is_file():
        return False
    # `aoe3 new rules` copies the shipped file.
    return read_source(folder / name).text != read_source(shipped("rules") / name).text


def _lab_file(rules: Rules, name: str) -> SourceFile:
    """That of their own folder, or else the shipped one."""
    if (folder := own_folder(rules)) and (folder / name).is_file():
        return read_source(folder / name)
    return read_source(shipped("rules") / name, f"rules/{name}")


def _with(rules: Rules, *files: SourceFile) -> Rules:
    recipe = inspect(rules).source.recipe
    return build_rules(replace(recipe, variants=(*recipe.variants, *files)))
