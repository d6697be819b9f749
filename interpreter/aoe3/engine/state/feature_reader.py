"""Works out features for bots, which read dozens of them at each choice and so cannot afford a sample."""

from collections.abc import Iterable

from aoe3.engine.runtime.cells import FRAME, OPEN, Frame, Trouble
from aoe3.engine.runtime.choices import Answer, Feature
from aoe3.engine.runtime.secrets import rules_hold_secret
from aoe3.engine.runtime.things import Value
from aoe3.engine.state.open_choice import OpenChoice
from aoe3.engine.state.position import Position
from aoe3.engine.state.rules import Rules
from aoe3.engine.state.sampling import sample_of


class Features(tuple[Feature, ...]):
    """Features that are read together."""

    def __init__(self, features: Iterable[Feature]) -> None:
        self._computes = [feature.compute for feature in self]
        self._padding = [None] * max((feature.size for feature in self), default=0)
        self._reads_hidden = any(feature.reads_hidden for feature in self)


class FeatureReader:
    """Reads a whole position, or at an open choice only what the chooser knows: all that is hidden is then guessed.

    Advice must never stop a game, so a feature that fails gives an empty list.
    """

    __slots__ = ("_cells", "_is_sample", "_may_peek", "_rules", "_true")

    def __init__(self, rules: Rules, moment: Position | OpenChoice) -> None:
        self._rules = rules
        self._true, self._cells = moment._cells, moment._cells.copy()
        self._may_peek = self._is_sample = isinstance(moment, Position)

    def read(self, features: Features, *arguments: Value) -> list[Value]:
        """Features that take these arguments."""
        return self._read(features, [*arguments, *features._padding])

    def read_choice(self, features: Features, option: Answer = None) -> list[Value]:
        """The open choice's own features, for one of its options or for none."""
        if not self._is_sample and rules_hold_secret(self._cells):
            self._take_sample()
        v = self._cells[FRAME].copy()
        if option is not None:
            self._cells[OPEN][0].bind(v, option)
        return self._read(features, v)

    def _take_sample(self) -> None:
        """A guess would leave the secrets that a running rule's variables or a plugin hold."""
        self._cells = sample_of(self._rules._program, self._true, [self._true[OPEN][1]], 0)
        self._may_peek = self._is_sample = True

    def _read(self, features: Features, v: Frame) -> list[Value]:
        if features._reads_hidden and not self._may_peek:
            if self._rules.plugins:
                self._take_sample()
            else:
                self._cells = Position(self._rules, self._cells).guess([self._cells[OPEN][1]])._cells
                self._may_peek = True
        c, values = self._cells, []
        for compute in features._computes:
            try:
                values.append(compute(c, v))
            except Trouble:
                values.append(())
        return values
