"""Checks effects line by line, and goes on after a faulty line so that one run reports them all."""

from collections.abc import Callable
from typing import Any, Literal

from aoe3.language import limits
from aoe3.language import types as t
from aoe3.language.checked import Condition, Question, Step, Store, Term, constant
from aoe3.language.expressions import ExpressionChecker
from aoe3.language.faults import Fault, RulesError
from aoe3.language.names import Glossary, Scope, Variable
from aoe3.language.parser import parse
from aoe3.language.source import Snippet
from aoe3.language.syntax import ABSENT, Node
from aoe3.language.types import Type

_NOBODY = constant(None, t.NOTHING)
_VERB_FOR = {"event": "announce", "box": "resolve", "phase": "resolve", "table": "resolve"}


class StatementChecker(ExpressionChecker):
    """`complete` adds to a question what the rule file says of it, while its variables are in scope."""

    allows_chance = True

    def __init__(
        self, glossary: Glossary, scope: Scope, snippet: Snippet, complete: Callable[[Question, Scope], None]
    ) -> None:
        super().__init__(glossary, scope, snippet)
        self._complete = complete
        self._faults: list[Fault] = []
        self._failed = False
        self._list_types: dict[int, Type] = {}

    def effect(self) -> tuple[Step, ...]:
        nodes = parse(self.snippet, "effect").parts
        if "[" in self.snippet.text:
            self._settle_empty_lists(nodes)
        steps = self._block(nodes)
        if self._failed:
            raise RulesError(*self._faults)
        return steps

    def _settle_empty_lists(self, nodes: tuple[Node, ...]) -> None:
        """A list that begins as `[]` has the type of what is later put in it, also in the lines between."""
        while True:
            rehearsal = StatementChecker(self.glossary, self.scope, self.snippet, lambda question, scope: None)
            rehearsal._list_types = dict(self._list_types)
            rehearsal._block(nodes)
            if rehearsal._list_types == self._list_types:
                return
            self._list_types = rehearsal._list_types

    def _block(self, nodes: tuple[Node, ...]) -> tuple[Step, ...]:
        steps: list[Step] = []
        with self.scope.nested():
            for index, node in enumerate(nodes):
                try:
                    if self.scope.depth > limits.NESTING:
                        message = f"this is nested more than {limits.NESTING} levels deep, each choice counted"
                        raise self.fault(node, message, "Use a loop, or split the effect into procedures.")
                    if node.kind in ("choose", "place"):
                        # A choice with no block of its own governs the rest of this one.
                        steps.append(self._ask(node, nodes[index + 1 :], ABSENT))
                        break
                    steps.append(getattr(self, f"_do_{node.kind}")(node))
                except RulesError as error:
                    self._note(error)
                    if self.scope.depth > limits.NESTING:
                        break
        return tuple(steps)

    def _note(self, error: RulesError) -> None:
        self._faults += error.faults
        self._failed = True

    def _attempt(self, check: Callable[[], Term]) -> Term:
        """Check a heading, and let the block under it be checked even if it is faulty."""
        try:
            return check()
        except RulesError as error:
            self._note(error)
            return _NOBODY

    def _step(self, op: str, node: Node, *args: Term, **rest: Any) -> Step:
        return Step(op, self.snippet.locate(node.start, node.end), args, **rest)

    def _otherwise(self, node: Node) -> tuple[Step, ...]:
        if not node:
            return ()
        return self._block(node.parts[0].parts if node.parts[0].kind == "block" else node.parts)

    # Control

    def _do_if(self, node: Node) -> Step:
        test = self._attempt(lambda: self.term(node.parts[0], t.TRUTH))
        body = self._block(node.parts[1].parts)
        return self._step("if", node, test, body=body, otherwise=self._otherwise(node.parts[2]))

    def _do_while(self, node: Node) -> Step:
        test = self._attempt(lambda: self.term(node.parts[0], t.TRUTH))
        return self._step("while", node, test, body=self._block(node.parts[1].parts))

    def _do_for(self, node: Node) -> Step:
        name, pool, block = node.parts
        source = self._attempt(lambda: self.filtered(pool, name.text))
        with self.scope.nested():
            slot = self.scope.bind(name.text, source.type.item)
            self.scope.reserve(2)
            return self._step("for", node, source, body=self._block(block.parts), slot=slot)

    def _do_stop(self, node: Node) -> Step:
        return self._step(node.kind, node)

    _do_end = _do_nothing = _do_stop

    def _do_run(self, node: Node) -> Step:
        call = node.parts[0]
        if call.kind not in ("call", "name"):
            raise self.fault(node, "this line does nothing", "An effect reads like `owner gains $5`.")
        routine = self.glossary.routines.get(call.text)
        if routine is None:
            kind = {"announce": "event", "resolve": "box, phase or table"}.get(node.kind, "procedure")
            known = [r.id for r in self.glossary.routines.values() if _VERB_FOR.get(r.kind, "run") == node.kind]
            raise self.unknown(call.parts[0], f"there is no {kind} `{call.text}`", known)
        verb = _VERB_FOR.get(routine.kind, "run")
        if verb != node.kind:
            usage = f"{verb} {routine}".removeprefix("run ")
            raise self.fault(node, f"`{routine.id}` is among the {routine.kind} rules", f"Write `{usage}`.")
        if routine.kind == "box" and call.kind == "name":
            return self._step("call", node, self.term(call, t.BOX), detail=routine.id)
        op = "plugin_effect" if routine.kind == "effect" else "call"
        return self._step(op, node, *self.arguments(call, routine), detail=routine.id)

    _do_announce = _do_resolve = _do_run

    # Choices

    def _do_choice(self, node: Node) -> Step:
        return self._ask(node.parts[0], node.parts[1].parts, node.parts[2])

    def _ask(self, node: Node, body: tuple[Node, ...], otherwise: Node) -> Step:
        mode: Literal["chooses", "may", "must"] = "chooses"
        if node.parts[1].text.startswith("m"):
            mode = "may" if node.parts[1].text.startswith("may") else "must"
        # Options are worked out again after a free action, so no die may decide them.
        asking = ExpressionChecker(self.glossary, self.scope, self.snippet)
        with self.scope.nested():
            slot = self.scope.reserve(3)
            args = [self._attempt(lambda: asking.term(node.parts[0], t.PLAYER))]
            bound: list[tuple[str, Type | None]]
            if node.kind == "place":
                tests, source = [node.parts[4]] if node.parts[4] else [], ""
                bound = [(node.parts[2].text, t.FIGURE), (node.parts[3].text, t.SPOT)]
            else:
                pool, tests = node.parts[3], []
                while pool.kind == "where":
                    pool, tests = pool.parts[0], [pool.parts[1], *tests]
                args.append(self._attempt(lambda: self._options(asking, pool)))
                source, bound = self.quote(pool), [(node.parts[2].text, args[1].type.item)]
            for offset, (name, type_) in enumerate([("chooser", t.PLAYER), *bound]):
                self.scope.variables[name] = Variable(slot + offset, type_)
            question = Question(bound[-1][0], mode, slot, source)
            question.conditions += [self._inline_condition(asking, test, question.name) for test in tests]
            self._complete(question, self.scope)
            chosen = self._block(body)
        rest = self._otherwise(otherwise)
        return self._step(node.kind, node, *args, body=chosen, otherwise=rest, detail=question)

    def _options(self, asking: ExpressionChecker, node: Node) -> Term:
        term, item = asking.items(node)
        if item.name in ("standing", "set") or (item.item is not None and item != t.FIGURES):
            message = f"a player cannot choose from {term.type}"
            raise self.fault(node, message, "Offer things that have names, numbers, or groups of figures.")
        return term

    def _inline_condition(self, asking: ExpressionChecker, node: Node, name: str) -> Condition:
        with self.scope.nested():
            self.scope.variables["it"] = self.scope.variables[name]
            test = self._attempt(lambda: asking.term(node, t.TRUTH))
        return Condition(self.quote(node), test, {}, self.snippet.locate(node.start, node.end))

    # Variables and markers

    def _do_let(self, node: Node) -> Step:
        name = node.parts[0]
        if name.text in self.scope.variables:
            hint = f"Pick another name, or change it with `set {name.text} to …`."
            raise self.fault(name, f"`{name.text}` has a meaning here already", hint)
        term = self._attempt(lambda: self.term(node.parts[1]))
        slot = self.scope.bind(name.text, None if term is _NOBODY else self._list_types.get(name.start, term.type))
        self.scope.variables[name.text].made_at = name.start
        return self._step("set", node, Term("local", term.type, detail=slot), term)

    def _changeable(self, node: Node) -> Term:
        target = self.term(node)
        if target.op == "store" and target.detail.kind == "marker":
            return target
        if node.kind == "name" and target.op == "local" and self.scope.variables[node.text].made_at is not None:
            return target
        hint = "Only markers and names made with `let` can be changed."
        if target.op == "store":
            hint = "Use `move` or `draw`." if target.detail.kind == "pile" else "Use `gains`, `pays` or `loses`."
        raise self.fault(node, f"`{self.quote(node)}` cannot be changed like this", hint)

    def _do_set(self, node: Node) -> Step:
        target = self._changeable(node.parts[0])
        if target.type.item is not t.NOTHING:
            return self._step("set", node, target, self.term(node.parts[1], target.type))
        term, item = self.items(node.parts[1])
        variable = self.scope.variables[node.parts[0].text]
        if item is not t.NOTHING and variable.made_at is not None:
            variable.type = self._list_types[variable.made_at] = term.type
        return self._step("set", node, target, term)

    def _do_increase(self, node: Node) -> Step:
        self.term(node.parts[0], t.NUMBER)
        target, amount = self._changeable(node.parts[0]), self.term(node.parts[1], t.NUMBER)
        sign = "+" if node.kind == "increase" else "-"
        return self._step("set", node, target, Term("sum", t.NUMBER, (target, amount), (sign,)))

    _do_decrease = _do_increase

    # Resources

    def _do_gains(self, node: Node) -> Step:
        player, amount = self.term(node.parts[0], t.PLAYER), self.term(node.parts[1], t.NUMBER)
        unit = node.parts[2]
        resource = self._resource(node.parts[1], unit)
        if resource is None:
            kind = self.term(unit, t.KIND)
            if node.kind != "gains":
                raise self.fault(node, "figures cannot be paid or lost", "Take them away with `remove`.")
            return self._add(node, amount, kind, player, self.glossary.names["hand"])
        subject = self.term(node.parts[-1]) if node.parts[-1] else _NOBODY
        if subject.type.item or subject.type.name in ("number", "truth", "standing", "set"):
            raise self.wrong_type(node.parts[-1], subject, "something with a name", "Such as `for region`.")
        payee = self.term(node.parts[3], t.PLAYER) if node.kind == "pays" and node.parts[3] else _NOBODY
        return self._step(node.kind, node, player, amount, subject, payee, detail=resource)

    _do_loses = _do_pays = _do_gains

    def _resource(self, amount: Node, unit: Node) -> Store | None:
        """The resource that is meant, or None if the unit is a kind of figure."""
        units = self.glossary.units
        has_symbol = self.quote(amount).lstrip("+-( ").startswith("$")
        if has_symbol and not unit and "$" in units:
            return units["$"]
        if has_symbol or not unit:
            raise self.fault(amount, "it is not clear what this amount is of", "Write `$5` or `5 VP`, say.")
        if unit.kind != "name" or unit.text in self.scope.variables:
            return None
        if unit.text.lower() in units:
            return units[unit.text.lower()]
        kinds = [name for name, term in self.glossary.names.items() if term.type == t.KIND]
        if unit.text in kinds:
            return None
        if (named := self.glossary.names.get(unit.text)) and named.type in t.TILES:
            hint = f"Tiles come from a pile: `draw 1 from PILE to PILE where it == {unit.text}`."
            raise self.fault(unit, f"`{unit.text}` is {named.type}, which cannot be gained or lost like this", hint)
        raise self.unknown(unit, f"`{unit.text}` is neither a resource nor a figure", [*units, *kinds])

    # Figures

    def _figures(self, node: Node) -> Term:
        term = self.term(node)
        if term.type != t.FIGURE and not term.type.fits(t.FIGURES):
            hint = "Tiles go from pile to pile: `move TILE from PILE to PILE`."
            raise self.wrong_type(node, term, "a figure or a list of figures", hint)
        return term

    def _do_add(self, node: Node) -> Step:
        wanted = (t.NUMBER, t.KIND, t.PLAYER, t.PLACE)
        return self._add(node, *(self.term(part, type_) for part, type_ in zip(node.parts, wanted, strict=True)))

    def _add(self, node: Node, *args: Term) -> Step:
        with self.scope.nested():
            return self._step("add", node, *args, slot=self.scope.reserve())

    def _do_move(self, node: Node) -> Step:
        what, origin, destination = node.parts
        if origin or _is_pile(self.term(what)):
            source = self._pile(origin or what)
            tiles = self.term(what)
            if not (tiles.type.fits(source.type) or tiles.type == source.type.item):
                raise self.wrong_type(what, tiles, str(source.type.item))
            return self._step("move_tiles", node, tiles, source, self._pile(destination, source))
        with self.scope.nested():
            args = self._figures(what), self.term(destination, t.PLACE)
            return self._step("move_figures", node, *args, slot=self.scope.reserve())

    def _do_promote(self, node: Node) -> Step:
        term = self.term(node.parts[0])
        if term.type not in (t.PLAYER, t.FIGURE):
            raise self.wrong_type(node.parts[0], term, "a player or a figure")
        return self._step("promote", node, term)

    def _do_remove(self, node: Node) -> Step:
        return self._step("remove", node, self._figures(node.parts[0]))

    def _do_replace(self, node: Node) -> Step:
        return self._step("replace", node, self._figures(node.parts[0]), self.term(node.parts[2], t.KIND))

    # Tiles

    def _pile(self, node: Node, like: Term | None = None) -> Term:
        term = self.term(node, like.type if like else None)
        if not _is_pile(term):
            raise self.wrong_type(node, term, "a pile", "Name one of the entries under `piles`.")
        return term

    def _do_draw(self, node: Node) -> Step:
        amount, source = self.term(node.parts[0], t.NUMBER), self._pile(node.parts[1])
        destination = self._pile(node.parts[2], source)
        pool = self._filter(source, node.parts[3], "it") if node.parts[3] else source
        return self._step("draw", node, amount, pool, source, destination)

    def _do_shuffle(self, node: Node) -> Step:
        return self._step("shuffle", node, self._pile(node.parts[0]))

    def _do_reveal(self, node: Node) -> Step:
        audience = self.term(node.parts[1])
        if audience.type == t.PLAYER:
            audience = Term("list", t.PLAYERS, (audience,))
        if not audience.type.fits(t.PLAYERS):
            raise self.wrong_type(node.parts[1], audience, "a player or a list of players")
        return self._step("reveal", node, self._pile(node.parts[0]), audience)


def _is_pile(term: Term) -> bool:
    return term.op == "store" and term.detail.kind == "pile"
