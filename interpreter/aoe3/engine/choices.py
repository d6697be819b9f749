"""Choices: listing the options, and saying why something is not among them.

Options are plain values. Declining is None, and a placement is a pair of figure and spot.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple

from aoe3.engine import changes
from aoe3.engine.cells import FRAME, OPEN, SEATS, Cells, Compute, Frame, Instruction, Trouble
from aoe3.engine.formulas import Template
from aoe3.engine.machine import HALT
from aoe3.engine.places import Figure, Place, Queue
from aoe3.engine.things import Site, Thing
from aoe3.engine.wording import pick, say
from aoe3.language import limits
from aoe3.language.checked import Condition, Step
from aoe3.ruleset.entries import Entry

if TYPE_CHECKING:
    from aoe3.engine.effects import Effects
    from aoe3.engine.program import Program

# Given the cells, the choice, the player and an option: a plugin's objection, if it has one.
Veto = Callable[[Cells, "Choice", Thing, Any, str], "Refusal | None"]


class Refusal(NamedTuple):
    reason: str
    site: Site
    condition: str = ""


@dataclass(frozen=True, slots=True)
class Test:
    """A lowered condition."""

    holds: Compute
    reason: Template | None
    id: str
    site: Site

    def refusal(self, c: Cells, v: Frame, language: str) -> Refusal | None:
        if self.holds(c, v):
            return None
        unexplained = pick(language, f"It fails the condition `{self.id}`.", f"`{self.id}` ist nicht erfüllt.")
        return Refusal(self.reason(c, v, language) if self.reason else unexplained, self.site, self.id)


def lower_conditions(program: "Program", rule: Entry | None, conditions: Sequence[Condition]) -> list[Test]:
    tests = []
    for condition in conditions:
        holds = program.formulas.test(condition.test)
        holds = program.probes.around_test(holds, condition.location) if program.probes else holds
        reason = program.formulas.template(condition.reason)
        tests.append(Test(holds, reason, condition.id, Site(rule, condition.location)))
    return tests


@dataclass(eq=False)
class Choice:
    """One choice in the rules. The chooser is in frame slot `slot`, and the option goes in the next.

    `asks`, `chosen` and `declined` are instructions. `id` is its rule's id and the option's name.
    """

    id: str
    site: Site
    mode: str
    slot: int
    source: Compute
    asks: int
    chosen: int
    declined: int
    tests: list[Test] = field(default_factory=list)
    prompt: Template | None = None
    missing: Template | None = None
    features: dict[str, Compute] = field(default_factory=dict)
    allows: tuple[str, ...] = ()
    unit: Thing | None = None
    veto: Veto | None = None
    spots: "Spots | None" = None

    def bind(self, v: Frame, option: Any) -> None:
        """Put an option into a frame, for conditions and features to look at."""
        v[self.slot + 1] = option

    def candidates(self, c: Cells, v: Frame, player: Thing) -> list[Any]:
        """What the choice is from, before any condition."""
        return list(dict.fromkeys(self.source(c, v)))

    def offer(self, c: Cells, v: Frame, player: Thing) -> int:
        """Open the choice and halt, or go on if there is nothing to take."""
        v[self.slot] = player
        options = self.spots.placements(c, player) if self.spots else list(dict.fromkeys(self.source(c, v)))
        for test in self.tests:
            options = self._passing(c, v, options, test.holds)
        if self.veto:
            options = [option for option in options if not self.veto(c, self, player, option, "en")]
        if not options:
            if self.mode == "must":
                raise self._stuck(player)
            return self.declined
        if len(options) > limits.OPTIONS or player not in c[SEATS]:
            changes.require_seated(c, player)
            raise Trouble(f"this choice has more than {limits.OPTIONS:,} options", "Split it into two choices.")
        if self.mode == "may":
            options.append(None)
        c[FRAME], c[OPEN] = v, (self, player, options)
        return HALT

    def refusal(self, c: Cells, v: Frame, player: Thing, option: Any, language: str) -> Refusal | None:
        """The first condition that a candidate fails."""
        self.bind(v, option)
        return next(filter(None, self._refusals(c, v, player, option, language)), None)

    def _refusals(self, c: Cells, v: Frame, player: Thing, option: Any, language: str) -> Iterator[Refusal | None]:
        yield from (test.refusal(c, v, language) for test in self.tests)
        yield self.veto(c, self, player, option, language) if self.veto else None

    def _passing(self, c: Cells, v: Frame, options: list[Any], holds: Compute) -> list[Any]:
        kept, slot = [], self.slot + 1
        for option in options:
            v[slot] = option
            if holds(c, v):
                kept.append(option)
        return kept

    def _stuck(self, player: Thing) -> Trouble:
        return Trouble(f"{player} must choose, but there is no option", "Leave one open, or write `chooses`.")


class Spots:
    """The boxes and named spaces where figures are placed, with the conditions that they set."""

    def __init__(self, program: "Program") -> None:
        self.hand = program.components.hand
        stages = [program.components.things[stage] for stage in (*program.checked.start, *program.checked.round)]
        self.all = [spot for box in stages if isinstance(box, Place) for spot in (box, *box.named)]
        self.open = [spot for spot in self.all if not self._is_closed(spot)]
        self.tests: dict[Place, list[Test]] = {}
        self.padding: list[None] = []
        admissions = program.checked.admissions
        for spot in self.open:
            for entry in filter(admissions.__contains__, dict.fromkeys((spot.box.entry, spot.entry))):
                conditions, size = admissions[entry]
                self.tests.setdefault(spot, []).extend(lower_conditions(program, entry, conditions))
                self.padding += [None] * (size - len(self.padding))
        checks = [(spot, *spot.gauge, [test.holds for test in self.tests.get(spot, ())]) for spot in self.open]
        every_figure = (figure for figures in self.hand.cast for figure in figures)
        self._pairs: dict[Figure, list[Any]] = {
            each: [((each, spot), *rest) for spot, *rest in checks] for each in every_figure
        }

    def placements(self, c: Cells, player: Thing) -> list[Any]:
        """Most of a game's choices are these, so the pairs are made once and looked up."""
        options, hand = [], c[self.hand.slot + player.index]
        for figure in hand[:1] if hand and hand[0] is hand[-1] else dict.fromkeys(hand):
            for option, figures, capacity, tests in self._pairs[figure]:
                if len(c[figures]) < c[capacity]:
                    for holds in tests:
                        if not holds(c, [player, figure, *self.padding]):
                            break
                    else:
                        options.append(option)
        return options

    def refusals(self, c: Cells, site: Site, figure: Figure, spot: Place, language: str) -> Iterator[Refusal | None]:
        def because(english: str, german: str, where: Site = site) -> Refusal:
            return Refusal(pick(language, english, german), where)

        player, kind, name = (say(each, language) for each in (figure.owner, figure.kind, spot))
        own = Site(spot.entry, spot.entry.location)
        if spot is not spot.box:
            box = spot.box.name(language)
            name = pick(language, f"The {name} space of {box}", f"Das Feld {name} von {box}")
        if figure not in self.hand.figures_of(c, figure.owner):
            yield because(f"{player} has no {kind} in hand.", f"{player} hat keine Figur {kind} auf der Hand.")
        if spot.entry.node.flag("reserved"):
            yield because(f"{name} is not open to placement.", f"{name} ist nicht frei besetzbar.", own)
        if self._is_closed(spot):
            yield because(f"In {name}, pick a space by its name.", f"In {name} ist ein Feld zu nennen.", own)
        if not spot.has_room(c):
            yield because(f"{name} is full.", f"{name} ist voll.", own)
        v = [figure.owner, figure, *self.padding]
        yield from (test.refusal(c, v, language) for test in self.tests.get(spot, ()))

    def _is_closed(self, spot: Place) -> bool:
        return spot.entry.node.flag("reserved") or (isinstance(spot, Queue) and "spaces" not in spot.entry.node)


class Placement(Choice):
    """The choice of a figure from hand and a spot for it."""

    spots: Spots

    def bind(self, v: Frame, option: Any) -> None:
        v[self.slot + 1], v[self.slot + 2] = option

    def candidates(self, c: Cells, v: Frame, player: Thing) -> list[Any]:
        return list(product(self.spots.hand.cast[player.index], self.spots.all))

    def _passing(self, c: Cells, v: Frame, options: list[Any], holds: Compute) -> list[Any]:
        def pair_holds(c: Cells, v: Frame) -> Any:
            self.bind(v, v[self.slot + 1])
            return holds(c, v)

        return super()._passing(c, v, options, pair_holds)

    def _refusals(self, c: Cells, v: Frame, player: Thing, option: Any, language: str) -> Iterator[Refusal | None]:
        yield from self.spots.refusals(c, self.site, option[0], option[1], language)
        yield from super()._refusals(c, v, player, option, language)

    def _stuck(self, player: Thing) -> Trouble:
        hint = "Keep one box open to any number of figures, or give the players fewer."
        return Trouble(f"{player} must place a figure, but it has nowhere to go", hint)


def lower_choice(effects: "Effects", step: Step, site: Site, then: int, at: int) -> Instruction:
    program, question = effects.program, step.detail
    formulas, slot = program.formulas, question.slot
    chooser, *source = formulas.lower_all(step.args)
    body = effects.block(step.body, then)
    declined = effects.block(step.otherwise, then)

    def place(c: Cells, v: Frame) -> int:
        figure, v[slot + 2] = v[slot + 1]
        v[slot + 1] = changes.move_figure(c, site, figure, v[slot + 2])
        return body

    choice = (Choice if source else Placement)(
        f"{site.rule.id}.{question.name}" if site.rule else question.name,
        site,
        question.mode,
        slot,
        source[0] if source else chooser,
        asks=at,
        chosen=effects.branch(step, "chosen", body if source else program.machine.emit(place, site)),
        declined=declined if question.mode == "must" else effects.branch(step, "not chosen", declined),
        tests=lower_conditions(program, site.rule, question.conditions),
        prompt=formulas.template(question.prompt),
        missing=formulas.template(question.missing),
        features={name: formulas.lower(term) for name, term in question.features.items()},
        allows=question.allows,
        unit=program.components.by_key.get(f"resources.{question.unit}"),
        veto=program.hooks.veto,
        spots=None if source else program.spots,
    )
    program.choices.append(choice)
    offer = choice.offer
    if step.args[0].op == "local":
        variable = step.args[0].detail
        return lambda c, v: offer(c, v, v[variable])
    return lambda c, v: offer(c, v, chooser(c, v))
