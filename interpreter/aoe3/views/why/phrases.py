"""Words for the parts of a formula: figures somewhere, a player's money, a pile, a named value."""

from collections import Counter
from collections.abc import Sequence

from aoe3.common.translation import listed, translate
from aoe3.engine.history import Reading
from aoe3.engine.inspect import (
    Balance,
    Counted,
    Figure,
    Holding,
    Pile,
    Place,
    Standing,
    Thing,
    Value,
    compose,
    counted,
    say,
    whereabouts,
)
from aoe3.language import terms
from aoe3.language import types as t
from aoe3.language.terms import Term
from aoe3.ruleset.entries import Entry

_ITEMS_NAMED = 6
_SIGNS = {"+": "+", "-": "\N{MINUS SIGN}", "*": "\N{MULTIPLICATION SIGN}", "/": "/"}


def code(term: Term) -> str:
    """The formula as it is written."""
    if term.span is None:
        return ""
    snippet, start, end = term.span
    return f"`{' '.join(snippet.text[start:end].split())}`"


def title(rule: Entry, language: str) -> str:
    """A box, phase, tile or figure goes by its name. That of any other rule is quoted, as it may be a whole phrase."""
    name = rule.name(language)
    return (
        name
        if rule.is_tile or rule.section in ("boxes", "phases", "figures")
        else translate(language, "“{name}”", name=name)
    )


def is_players_pile(holding: Holding | None) -> bool:
    return isinstance(holding, Pile) and holding.holder is not None and holding.holder.type == t.PLAYER


def counted_tiles(pile: Sequence[Thing], language: str) -> str:
    """`2 × sugar and fur`."""
    counts = Counter(tile.name(language) for tile in pile)
    return listed([name if count == 1 else f"{count} {_SIGNS['*']} {name}" for name, count in counts.items()], language)


def depends_on(term: Term, slot: int) -> bool:
    return any(isinstance(each, terms.Local) and each.slot == slot for each in term.walk())


def counted_figures(term: Term) -> terms.Select | None:
    match term:
        case terms.BuiltInCall(name="count", args=[terms.Select() as figures]):
            return figures
    return None


class Phrases:
    """A sentence that has named the place `there` already does not name it again."""

    def __init__(self, language: str, there: Value = None) -> None:
        self.language, self.there = language, there
        self.possessions: dict[str, tuple[str, str]] = {}  # for each clause that `has` gave: who has what

    def value(self, value: Value) -> str:
        if isinstance(value, Figure):
            figure, player = value.kind.name(self.language), value.owner.name(self.language)
            return translate(self.language, "{player}'s {figure}", player=player, figure=figure)
        if type(value) is tuple and len(value) > _ITEMS_NAMED and not isinstance(value[0], Figure):
            return listed([*map(self.value, value[:_ITEMS_NAMED]), translate(self.language, "others")], self.language)
        # Where a German name stands decides its article, so there it gets one only from `as_object` and `at`.
        return (
            self.as_object(value) if self.language == "en" and isinstance(value, Thing) else say(value, self.language)
        )

    def as_object(self, value: Value, preposition: str = "") -> str:
        """With the article and the case that it has after a verb: `the Caribbean`, `1 Kolonisten`."""
        return compose([f"_ {preposition} ", value], self.language).removeprefix("_ ")

    def at(self, place: Thing) -> str:
        """`in the Caribbean`, `on space 1 of Warfare`."""
        if isinstance(place, Place) and place.type != t.REGION:
            return whereabouts(place, self.language)
        return self.as_object(place, "in")

    def holding(self, holding: Holding) -> str:
        name = holding.thing.name(self.language)
        if holding.holder is None:
            return translate(self.language, "“{name}”", name=name)
        return translate(self.language, "“{name}” of {holder}", name=name, holder=self.value(holding.holder))

    def held(self, holding: Holding, content: Value) -> str:
        """`$3`, `sugar and fur`, `no goods`."""
        if isinstance(holding, Balance):
            return counted(content, holding.thing, self.language)
        return (
            counted_tiles(content, self.language)
            if content
            else translate(self.language, "no {things}", things=holding.thing.name(self.language))
        )

    def has(self, player: str, what: str) -> str:
        clause = translate(self.language, "{player} has {amount}", player=player, amount=what)
        self.possessions[clause] = player, what
        return clause

    def state(self, holding: Holding, content: Value) -> str:
        """What a resource, pile or marker holds, as a clause."""
        if isinstance(holding, Balance) or is_players_pile(holding):
            return self.has(self.value(holding.holder), self.held(holding, content))
        return translate(self.language, "{name} is {value}", name=self.holding(holding), value=self.value(content))

    def troop(self, player: Thing, kinds: Sequence[Thing], place: Place) -> str:
        language, each = self.language, [self.as_object(Counted(count, kind)) for kind, count in Counter(kinds).items()]
        figures, where = (
            listed(each, language) if each else translate(language, "no figures"),
            self.at(place),
        )
        return translate(
            language, "{player} has {figures} {where}", player=self.value(player), figures=figures, where=where
        )

    def rank(self, standing: Standing) -> str:
        words = {"player": self.value(standing[0]), "rank": standing.rank, "tied": standing.tied}
        if standing.tied == 1:
            return translate(self.language, "{player} is alone in place {rank}", **words)
        return translate(self.language, "{player} is one of {tied} who share place {rank}", **words)

    def call(self, name: str, arguments: tuple[Value, ...]) -> str:
        """`“Price” for Navy`."""
        things = [self.value(each) for each in arguments if isinstance(each, Thing | Figure)]
        if not things:
            return translate(self.language, "“{name}”", name=name)
        return translate(self.language, "“{value}” for {things}", value=name, things=listed(things, self.language))

    def name(self, reading: Reading) -> str:
        """What a formula is called. Without a name of its own, it is quoted."""
        if holding := reading.holding:
            return self.holding(holding)
        match reading.term:
            case terms.ValueCall():
                return self.call(reading.working.routine.entry.name(self.language), reading.working.arguments)
        return code(reading.term)

    def figures(self, select: Reading, count: int | None) -> str:
        """`2 soldiers`, or with no count `no soldier`."""
        assert isinstance(select.term, terms.Select)
        if select.term.kind is None:
            if not count:
                return translate(self.language, "no figures")
            one, many = translate(self.language, "1 figure"), translate(self.language, "{count} figures", count=count)
            return one if count == 1 else many
        kind = select.part(select.term.kind).value
        if not count:
            return translate(self.language, "no {things}", things=kind.entry.plural(self.language))
        return self.as_object(Counted(count, kind))

    def where(self, select: Reading) -> str:
        assert isinstance(select.term, terms.Select)
        pool = select.part(select.term.pool)
        if pool.value is self.there:
            return translate(self.language, "there")
        if isinstance(pool.value, Place):
            return self.at(pool.value)
        return translate(self.language, "in {place}", place=code(pool.term))

    def standing(self, select: Reading) -> str:
        """`Red has 2 figures in Peru`."""
        assert isinstance(select.term, terms.Select)
        figures, where = self.figures(select, select.length), self.where(select)
        if select.term.owner:
            player = self.value(select.part(select.term.owner).value)
            return translate(
                self.language, "{player} has {figures} {where}", player=player, figures=figures, where=where
            )
        if select.length != 1:
            return translate(self.language, "there are {figures} {where}", figures=figures, where=where)
        return translate(self.language, "there is {figures} {where}", figures=figures, where=where)

    def amount(self, reading: Reading, number: Value) -> str:
        """A number in the unit of a formula: `$3`, `3 figures`."""
        if isinstance(holding := reading.holding, Balance):
            return counted(number, holding.thing, self.language)
        if (figures := counted_figures(reading.term)) and number:
            return self.figures(reading.part(figures), number)
        return self.value(number)

    def fact(self, reading: Reading) -> str:
        """What a formula comes to, as a clause: `Red has $3`."""
        language, holding = self.language, reading.holding
        if figures := counted_figures(reading.term):
            return self.standing(reading.part(figures))
        if holding and holding.key == "round":
            return translate(language, "it is round {round}", round=reading.value)
        if holding:
            return self.state(holding, reading.value)
        match reading.term:
            case terms.BuiltInCall(name="count", args=[listing]) if terms.is_pile(listing):
                pile = reading.part(listing)
                return translate(language, "{pile} holds {count}", pile=self.name(pile), count=pile.length)
        return translate(language, "{name} is {value}", name=self.name(reading), value=self.sum(reading))

    def sum(self, reading: Reading) -> str:
        """A formula's value, after the arithmetic that led to it if there was any."""
        term = reading.term
        if not isinstance(term, terms.Sum | terms.Product):
            return self.value(reading.value)
        first, *rest = (self.value(reading.part(operand).value) for operand in term.operands)
        steps = "".join(f" {_SIGNS[sign]} {number}" for sign, number in zip(term.signs, rest, strict=True))
        return f"{first}{steps} = {reading.value}"
