"""One question being answered: what is asked, in which language, and the helpers that all its parts use."""

from collections.abc import Sequence
from dataclasses import dataclass

from aoe3.common.translation import listed, translate
from aoe3.engine.history import Step
from aoe3.engine.inspect import Figure, Position, Thing, Value, inspect
from aoe3.language import types as t
from aoe3.views.texts import Texts
from aoe3.views.why.amounts import Amounts
from aoe3.views.why.clauses import Clauses
from aoe3.views.why.phrases import Phrases
from aoe3.views.why.reach import Reach
from aoe3.views.why.topic import Topic, at_hand


@dataclass
class Case:
    position: Position
    topic: Topic
    language: str

    def __post_init__(self) -> None:
        self.inspector = inspect(self.position.rules)
        self.texts = Texts(self.position.rules, len(self.position.seats))
        self.phrases = Phrases(self.language)
        self.amounts = Amounts(self.language, self.topic, self.texts)
        self.reach = Reach(self.inspector.source)

    @property
    def things(self) -> list[Thing]:
        """Those that the question names."""
        return [thing for entry in self.topic.entries if (thing := self.inspector.thing(entry.key))]

    def clauses(self, there: Value = None) -> Clauses:
        return Clauses(self.language, self.topic, there)

    def focus(self, step: Step) -> tuple[str, Thing | None]:
        """Whom and what a step is about, as in `Red in Peru`, and the region if there is one."""
        values: Sequence[Value] = [each.owner if isinstance(each, Figure) else each for each in at_hand(step)]
        things = [each for each in values if isinstance(each, Thing) and each.type not in (t.BOX, t.SPACE, t.WORD)]
        things = list(dict.fromkeys(things))
        region = next((each for each in reversed(things) if each.type == t.REGION), None)
        others = [self.phrases.value(each) for each in things if each is not region]
        if region and others:
            words = {"who": listed(others, self.language), "where": self.phrases.at(region)}
            return translate(self.language, "{who} {where}", **words), region
        return self.phrases.as_object(region) if region else listed(others, self.language) if others else "", region
