"""What goes into the starters for a kind of tile and for one more tile, so that each fits the rules in force."""

import json
import re
import textwrap
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from aoe3.common.translation import translate
from aoe3.engine.inspect import Inspector
from aoe3.language import types as t
from aoe3.language.terms import Symbol
from aoe3.ruleset.binding.tile_kinds import kinds_by_name
from aoe3.ruleset.checked_rules import SHORTHANDS
from aoe3.ruleset.entries import BUILT_IN_KINDS, Entry
from aoe3.ruleset.lookup import folded

_PER_ROUND, _POINTS, _PRICE = 2, 3, 5


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def free_id(rules: Inspector, title: str, fallback: str) -> str:
    """An id that nothing else has. With a taken id, a variant would change that thing and add nothing."""
    plain = unicodedata.normalize("NFKD", folded(title)).encode("ascii", "ignore").decode()
    found = "_".join(re.findall(r"[a-z0-9]+", plain)) or fallback
    taken = {thing.id for thing in (rules.hand, *rules.things())}
    while found in taken or not found[0].isalpha():
        found = f"my_{found}"
    return found


def kind_blanks(rules: Inspector, title: str, id_: str, language: str) -> dict[str, str]:
    """The ids and names for templates/kind.txt."""
    while id_ in t.TAKEN_NAMES or id_ in kinds_by_name(rules.source.sections["tile_kinds"]):
        id_ = free_id(rules, f"my_{id_}", "")
    pile = free_id(rules, t.tile_of(id_).plural, "")
    ids = {"deck": f"{id_}_deck", "rich": f"rich_{id_}", "thrifty": f"thrifty_{id_}"}
    names = {
        "deck": translate(language, "{kind} deck", kind=title),
        "pile": pile.replace("_", " "),
        "rich": translate(language, "Rich {kind}", kind=title),
        "thrifty": translate(language, "Thrifty {kind}", kind=title),
    }
    blanks = {key: free_id(rules, wanted, "") for key, wanted in ids.items()}
    return {"id": id_, "pile": pile} | blanks | {f"{key}_name": quoted(name) for key, name in names.items()}


@dataclass(frozen=True)
class TileStarter:
    """The tile acts if a pile makes its kind act, and has points or a price if others of its kind have."""

    rules: Inspector
    kind: Entry
    id: str
    title: str
    language: str

    def variant(self) -> str:
        above = [self.kind.id] if self.kind.id in BUILT_IN_KINDS else ["tile_kinds", self.kind.id, "tiles"]
        text = "\n".join(self._fields())
        for key in reversed([*above, self.id]):
            text = f"{key}:\n{textwrap.indent(text, '  ')}"
        return text

    def scenarios(self, players: int) -> str:
        found, language = [], self.language
        game = translate(language, "Given a {players}-player game", players=players)
        if pile := self._acting_pile:
            names = {"pile": pile.id, "contain": "contain" if pile.id.endswith("s") else "contains", "tile": self.id}
            lies_there = (
                translate(language, "And Red's {pile} {contain} {tile}", **names)
                if pile.node.text("of")
                else translate(language, "And the pile {pile} {contain} {tile}", **names)
            )
            title = translate(language, "Scenario: It pays ${money} a round", money=_PER_ROUND)
            check = translate(language, "Then Red has gained ${money} from {tile}", money=_PER_ROUND, tile=self.id)
            found.append([title, game, lies_there, translate(language, "When Building Benefits resolves"), check])
        for key, title, call, number in (
            ("points", translate(language, "Scenario: It has its points"), f"points({self.id}, red)", _POINTS),
            ("price", translate(language, "Scenario: It has its price"), f"list_price({self.id})", _PRICE),
        ):
            if self._has(key):
                found.append([title, game, self._gives(call, number)])
        if not found:
            piles = (pile for pile in self.rules.source.sections["piles"] if pile.tile_kind is self.kind)
            supply = next((pile.id for pile in piles if pile.node.flag("starts_full")), self.kind.tile_type.plural)
            game = translate(language, "Given a {players}-player game before set-up", players=players)
            check = self._gives(f"count({supply} where it == {self.id})", 1)
            found.append([translate(language, "Scenario: One copy is in the game"), game, check])
        return "\n\n".join("  " + "\n    ".join(lines) for lines in found)

    def _gives(self, formula: str, number: int) -> str:
        return translate(self.language, 'Then the formula "{formula}" gives {number}', formula=formula, number=number)

    @property
    def _acting_pile(self) -> Entry | None:
        piles = self.rules.source.acting_piles(self.kind)
        return next((pile for pile in piles if pile.node.text("of") in ("player", "")), None)

    def _has(self, key: str) -> bool:
        return any(key in tile.node for tile in self.kind.tiles) and SHORTHANDS[key] in self.rules.source.values

    def _fields(self) -> Iterator[str]:
        numbers, sentences, rules = self._common_numbers(), [], []
        language = self.language
        if self._acting_pile:
            numbers["per_round"] = _PER_ROUND
            is_held = self._acting_pile.node.text("of")
            if is_held:
                sentences.append(translate(language, "Each round you gain ${money}.", money="{per_round}"))
                owner = translate(language, "`owner` is the player who has it")
            else:
                sentences.append(translate(language, "Each player gains ${money}.", money="{per_round}"))
                owner = translate(language, "`owner` is each player in turn")
            rules += [f"when:  # {owner}", "  each_round: owner gains $per_round"]
        if self._has("points"):
            numbers["vp"] = _POINTS
            sentences.append(translate(language, "It is worth {vp} VP.", vp="{vp}"))
            rules.append("points: vp  # " + translate(language, "a formula such as `2 * owner.ships` works too"))
        if self._has("price"):
            rules.append(f"price: {_PRICE}")
        yield from (f"name: {quoted(self.title)}", "copies: 1")
        if numbers:
            yield f"numbers: {{{', '.join(f'{name}: {json.dumps(value)}' for name, value in numbers.items())}}}"
        yield (
            "text: " + " ".join(sentences) if sentences else "# text: " + translate(language, "What the players read.")
        )
        yield from rules

    def _common_numbers(self) -> dict[str, int | bool]:
        """Rules may read a number of any tile of the kind, so the new one needs it too. It gets the first tile's."""
        first = self.kind.tiles[0].numbers if self.kind.tiles else {}
        is_read = self.rules.source.index.roles_of
        return {
            name: value
            for name, value in first.items()
            if name not in self.kind.numbers and is_read(Symbol(self.kind.tile_type, name))
        }
