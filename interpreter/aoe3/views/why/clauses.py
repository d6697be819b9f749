"""Says why a test came out as it did, or why a list is empty, in a clause with the actual values.

Only the deciding part is told: of an `and` that fails its first failing test, and of a list that nothing passed
the items that came nearest. Where no plainer words are known for a formula, it is quoted.
"""

from collections.abc import Iterable, Sequence

from aoe3.common.translation import listed, translate
from aoe3.engine.history import Reading, Working
from aoe3.engine.inspect import Thing, Value, say
from aoe3.language import terms
from aoe3.language import types as t
from aoe3.views.why.findings import Grounds
from aoe3.views.why.phrases import Phrases, code, counted_figures, depends_on, is_players_pile, title
from aoe3.views.why.topic import Topic, entries_in

_ITEMS_TOLD = 3
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_Items = Sequence[tuple[Value, Reading]]


class Clauses:
    """`grounds` gathers what the clauses have named and rested on."""

    def __init__(self, language: str, topic: Topic, there: Value = None) -> None:
        self._language, self._topic = language, topic
        self.phrases = Phrases(language, there)
        self.grounds = Grounds()
        # For a clause: who have no figures, of which kind, and where.
        self._lacks: dict[str, tuple[list[str], str, str]] = {}

    def test(self, reading: Reading) -> str:
        """True whichever way the test came out, so it serves for its `not` as well."""
        language, reading = self._language, reading.origin()
        match term := reading.term:
            case terms.Logic(word="not"):
                return self.test(reading.part(term.operands[0]))
            case terms.Logic():
                operands = list(reading.parts())
                one_decides = bool(reading.value) == (term.word == "or")
                return self._all(map(self.test, operands[-1:] if one_decides else operands))
            case terms.Either():
                test, branch = reading.parts()
                return self.test(test if isinstance(branch.term, terms.Constant) else branch)
            case terms.Compare():
                return self._comparison(reading, term)
            case terms.BuiltInCall(name="any" | "none" | "all", args=[items]):
                return (
                    self._truths(reading, items) if items.type.item == t.TRUTH else self.contents(reading.part(items))
                )
            case terms.ValueCall():
                return self._changed(reading.working) or self.test(self._inside(reading.working))
            case terms.Contains():
                return self.membership(reading.part(term.pool), reading.part(term.item).value)
            case terms.Computed(name="has_room"):
                place = self.phrases.value(reading.part(term.subject).value)
                if reading.value:
                    return translate(language, "{place} has room", place=place)
                return translate(language, "{place} is full", place=place)
            case terms.Stored() if (marker := reading.holding) and marker.holder and _is_participle(marker.thing):
                self.grounds.mentioned.add(marker.holder.entry)
                holder, state = self.phrases.value(marker.holder), marker.thing.name(language)
                if reading.value:
                    return translate(language, "{name} is {value}", name=holder, value=state)
                return translate(language, "{name} is not {value}", name=holder, value=state)
            case terms.ActsFor():
                tile, player = (self.phrases.value(each.value) for each in reading.parts())
                if reading.value:
                    return translate(language, "{rule} acts for {who}", rule=tile, who=player)
                return translate(language, "{rule} does not act for {who}", rule=tile, who=player)
        if reading.holding:
            return self.phrases.fact(reading)
        if reading.value:
            return translate(language, "{test} holds", test=self.phrases.name(reading))
        return translate(language, "{test} does not hold", test=self.phrases.name(reading))

    def contents(self, reading: Reading) -> str:
        """Why a list is empty, or else why it is not."""
        language, reading = self._language, reading.origin()
        match term := reading.term:
            case terms.Select():
                self.grounds.mentioned.update(entries_in([part.value for part in reading.parts()]))
                return self._standing(reading)
            case terms.Computed(name="figures") if not reading.length:
                place = self.phrases.value(reading.part(term.subject).value)
                return translate(language, "nobody stands in {place}", place=place)
            case terms.Where() if items := reading.items():
                return self._among(term, items, bool(reading.length))
            case terms.Loop():
                return self.contents(reading.part(term.source))
            case terms.ValueCall():
                return self._changed(reading.working) or self.contents(self._inside(reading.working))
            case terms.Either():
                test, branch = reading.parts()
                return self.test(test) if isinstance(branch.term, terms.ListOf) else self.contents(branch)
            case terms.BuiltInCall(name="groups", args=[figures, size, *_]) if reading.part(figures).length:
                return self.phrases.fact(reading.part(size))
            case terms.BuiltInCall(name="groups" | "distinct" | "reversed" | "shuffled", args=[listing, *_]):
                return self.contents(reading.part(listing))
            case terms.BuiltInCall(name="best_sets", args=[tiles, jokers, _]) if not reading.length:
                held = self._all([self.phrases.fact(reading.part(tiles)), self.phrases.fact(reading.part(jokers))])
                return translate(language, "{held}, which makes no set", held=held)
            case terms.Join() if set(term.signs) == {"+"} and not reading.length:
                return self._all(map(self.contents, reading.parts()))
        if is_players_pile(reading.holding) and not reading.length:
            return self.phrases.fact(reading)
        if reading.length:
            return translate(language, "{pile} holds {count}", pile=self.phrases.name(reading), count=reading.length)
        return translate(language, "there is nothing in {pile}", pile=self.phrases.name(reading))

    def membership(self, reading: Reading, item: Value) -> str:
        """Why a list does or does not hold an item."""
        reading = reading.origin()
        match term := reading.term:
            case terms.Where():
                test = next((test for each, test in reading.items() if each == item), None)
                return self.test(test) if test else self.membership(reading.part(term.source), item)
            case terms.ValueCall():
                for change in reversed(reading.working.amendments):
                    if (item in change.old) != (item in change.reading.value):
                        return self._change(reading.working, reading.working.amendments.index(change))
                return self.membership(self._inside(reading.working), item)
        words = {"item": self.phrases.value(item), "pile": self.phrases.name(reading)}
        if item in reading.value:
            return translate(self._language, "{item} is in {pile}", **words)
        return translate(self._language, "{item} is not in {pile}", **words)

    # Named values

    def _inside(self, working: Working) -> Reading:
        assert working.routine.formula
        self.grounds.rules.append(working.routine.entry)
        self.grounds.lines.append(working.routine.formula.location)
        return working.start

    def _changed(self, working: Working) -> str:
        """The last change that turned a yes into a no or emptied a list, or the other way round. Empty if none did."""
        turned = [n for n, each in enumerate(working.amendments) if bool(each.old) != bool(each.reading.value)]
        return self._change(working, turned[-1]) if turned else ""

    def _change(self, working: Working, index: int) -> str:
        change, language = working.amendments[index], self._language
        self.grounds.rules += [working.routine.entry, change.listener.entry]
        self.grounds.lines.append(change.listener.location)
        self.grounds.mentioned.update([change.listener.entry, *entries_in(working.arguments)])
        words = translate(
            language,
            "{rule} turns {value} from {old} to {new}",
            rule=title(change.listener.entry, language),
            value=self.phrases.call(working.routine.entry.name(language), working.arguments),
            old=self.phrases.value(change.old),
            new=self.phrases.value(change.reading.value),
        )
        if change.reading.term.type != t.TRUTH or isinstance(change.reading.term, terms.Constant):
            return words
        return translate(language, "{claim}, as {reason}", claim=words, reason=self.test(change.reading))

    # Comparisons

    def _comparison(self, reading: Reading, term: terms.Compare) -> str:
        language, (left, right), sign = self._language, reading.parts(), term.sign
        if isinstance(left.term, terms.Constant) and not isinstance(right.term, terms.Constant):
            left, right, sign = right, left, _MIRRORED[sign]
        if left.term.type != t.NUMBER:
            subject = left.origin()
            is_plain = isinstance(subject.term, terms.Constant) or code(subject.term) == "`it`"
            name = translate(language, "it") if is_plain else self.phrases.name(subject)
            words = translate(language, "{name} is {value}", name=name, value=self.phrases.value(left.value))
            if left.value == right.value:
                if isinstance(right.origin().term, terms.ValueCall | terms.Stored):
                    return translate(
                        language, "{fact}, and so is {name}", fact=words, name=self.phrases.name(right.origin())
                    )
                return words
            return translate(language, "{fact}, not {other}", fact=words, other=self.phrases.value(right.value))
        fact, bound = self.phrases.fact(left.origin()), self._bound(sign, left, right)
        if reading.value:
            return translate(language, "{fact}, and it takes {bound}", fact=fact, bound=bound)
        return translate(language, "{fact}, but it takes {bound}", fact=fact, bound=bound)

    def _bound(self, sign: str, measure: Reading, limit: Reading) -> str:
        language, number = self._language, self.phrases.amount(measure, limit.value)
        if (holding := measure.holding) and holding.key == "round":
            number = translate(language, "round {round}", round=number)
        words = {
            "<": translate(language, "less than {number}", number=number),
            "<=": translate(language, "at most {number}", number=number),
            ">": translate(language, "more than {number}", number=number),
            ">=": translate(language, "at least {number}", number=number),
            "==": number,
            "!=": translate(language, "anything but {number}", number=number),
        }[sign]
        limit = limit.origin()
        if isinstance(limit.term, terms.ValueCall | terms.Stored):
            return f"{words} ({self.phrases.name(limit)})"
        if counted_figures(limit.term):
            return f"{words} ({self.phrases.fact(limit)})"
        return f"{words} ({limit.term.name.replace('_', ' ')})" if isinstance(limit.term, terms.NumberOf) else words

    # Lists

    def _truths(self, reading: Reading, listing: terms.Term) -> str:
        assert isinstance(reading.term, terms.BuiltInCall)
        truths = reading.part(listing).origin()
        if not isinstance(truths.term, terms.Each):
            return self.phrases.fact(truths)
        if not (items := truths.items()):
            return self.contents(truths)
        deciding = [test for _, test in items if bool(test.value) != (reading.term.name == "all")]
        return self.test(deciding[0]) if deciding else self._some([test for _, test in items])

    def _among(self, where: terms.Where, items: _Items, is_found: bool) -> str:
        if is_found:
            return self.test(self._asked_first([(item, test) for item, test in items if test.value])[0][1])
        if words := self._best(where, items) or self._nobody(where, items):
            return words
        depths = [len(list(test.parts())) if _is_and(test.term) else 0 for _, test in items]
        nearest = [(item, test) for (item, test), depth in zip(items, depths, strict=True) if depth == max(depths)]
        nearest = self._asked_first(nearest)
        if max(depths) <= 1 and (words := self._nobody(where, [(item, _first_test(test)) for item, test in items])):
            return words
        self.grounds.mentioned.update(entries_in([item for item, _ in nearest[:_ITEMS_TOLD]]))
        return self._some([test for _, test in nearest])

    def _asked_first(self, items: _Items) -> list[tuple[Value, Reading]]:
        return sorted(items, key=lambda each: not any(map(self._topic.names, entries_in(each[0]))))

    def _best(self, where: terms.Where, items: _Items) -> str:
        """`a player needs 3 figures there, and the most is Red's 2`, where all fall short of one number."""
        test, language = where.body, self._language
        if not isinstance(test, terms.Compare) or test.sign not in (">=", ">") or depends_on(test.right, where.slot):
            return ""
        measures = [(item, each.part(test.left)) for item, each in items]
        most, sample = max(each.value for _, each in measures), measures[0][1]
        needed = self.phrases.amount(sample, items[0][1].part(test.right).value + (test.sign == ">"))
        leaders = [self.phrases.value(item) for item, each in measures if each.value == most]
        # Those who have nothing there hear of it only if they ask about the place.
        is_asked = any(map(self._topic.names, entries_in(self.phrases.there)))
        self.grounds.mentioned.update(entries_in([item for item, each in measures if each.value or is_asked]))
        figures = counted_figures(test.left)
        if where.type.item != t.PLAYER or (figures and depends_on(figures.pool, where.slot)):
            others = [translate(language, "others")] if len(leaders) > _ITEMS_TOLD else []
            words = {"needed": needed, "most": most, "who": listed([*leaders[:_ITEMS_TOLD], *others], language)}
            return translate(language, "it takes {needed}, and the most is {most}, for {who}", **words)
        if figures:
            needed = f"{needed} {self.phrases.where(sample.part(figures))}"
        elif not sample.holding or sample.holding.thing.entry.section != "resources":
            needed = translate(language, "{number} for {name}", number=needed, name=code(test.left))
        if not most:
            return translate(language, "a player needs {needed}, and nobody has any", needed=needed)
        words = {"needed": needed, "most": most, "who": listed(leaders, language)}
        if len(leaders) == 1:
            return translate(language, "a player needs {needed}, and the most is {who}'s {most}", **words)
        return translate(language, "a player needs {needed}, and {who} have the most, {most} each", **words)

    def _nobody(self, where: terms.Where, items: _Items) -> str:
        """One clause for all items, where each lacks the same figures."""
        test, language = items[0][1], self._language
        match test.term:
            case terms.BuiltInCall(name="any", args=[terms.Select(kind=kind, owner=owner, pool=pool) as select]):
                if owner is None or (kind and depends_on(kind, where.slot)):
                    return ""
                figures = self.phrases.figures(test.part(select), 0)
                if not depends_on(pool, where.slot) and code(where.source) in ("`players`", "`seats`"):
                    place = self.phrases.where(test.part(select))
                    return translate(language, "there are {figures} {where}", figures=figures, where=place)
                if not depends_on(owner, where.slot):
                    player = self.phrases.value(test.part(select).part(owner).value)
                    place = translate(language, "in any of {places}", places=code(where.source))
                    if where.type.item == t.REGION and isinstance(where.source, terms.Constant):
                        place = translate(language, "in any region")
                    words = {"player": player, "figures": figures, "where": place}
                    return translate(language, "{player} has {figures} {where}", **words)
        return ""

    def _some(self, tests: Sequence[Reading]) -> str:
        words = self._all(map(self.test, tests[:_ITEMS_TOLD]))
        if len(tests) <= _ITEMS_TOLD:
            return words
        return translate(self._language, "{reasons}, and likewise for the rest", reasons=words)

    def _all(self, clauses: Iterable[str]) -> str:
        """Clauses become one where several players lack the same figures, or where all say what one player has."""
        clauses, owned = list(dict.fromkeys(clauses)), self.phrases.possessions
        if all(each in owned for each in clauses) and len(owners := {owned[each][0] for each in clauses}) == 1:
            return self.phrases.has(owners.pop(), listed([owned[each][1] for each in clauses], self._language))
        groups: dict[object, list[str]] = {}
        for clause in clauses:
            groups.setdefault(self._lacks[clause][1:] if clause in self._lacks else clause, []).append(clause)
        said = [self._all_lack(group) if len(group) > 1 else group[0] for group in groups.values()]
        is_plain = len(said) == len(clauses) <= 2 and not any("," in each or ";" in each for each in said)
        return listed(said, self._language) if is_plain else "; ".join(said)

    def _standing(self, select: Reading) -> str:
        assert isinstance(select.term, terms.Select)
        phrases, clause = self.phrases, self.phrases.standing(select)
        if select.term.owner and not select.length:
            owner = phrases.value(select.part(select.term.owner).value)
            self._lacks[clause] = [owner], phrases.figures(select, 0), phrases.where(select)
        return clause

    def _all_lack(self, clauses: Sequence[str]) -> str:
        _, figures, where = self._lacks[clauses[0]]
        players = list(dict.fromkeys(player for clause in clauses for player in self._lacks[clause][0]))
        words = {"players": listed(players, self._language), "figures": figures, "where": where}
        clause = translate(self._language, "{players} have {figures} {where}", **words)
        self._lacks[clause] = players, figures, where
        return clause


def _is_and(term: terms.Term) -> bool:
    return isinstance(term, terms.Logic) and term.word == "and"


def _first_test(test: Reading) -> Reading:
    return next(test.parts()) if _is_and(test.term) else test


def _is_participle(marker: Thing) -> bool:
    """True for a name such as `discovered`, which can follow "is"."""
    name = say(marker)
    return name.islower() and name.endswith("ed") and " " not in name
