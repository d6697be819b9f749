"""Checks effects line by line, and goes on after a faulty line so that one run reports them all."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, assert_never

from aoe3.common import limits
from aoe3.common.faults import RulesError
from aoe3.language import statements
from aoe3.language import syntax as s
from aoe3.language import types as t
from aoe3.language.expression_checker import ExpressionChecker
from aoe3.language.parser import parse_effect
from aoe3.language.scope import Scope, Variable
from aoe3.language.statements import Assign, Condition, Question, Statement, Statements
from aoe3.language.terms import Attribute, Constant, ListOf, Local, Store, Stored, Sum, Term, can_be_blank, is_pile
from aoe3.language.types import Type

# Stands for an optional part that was left out, and for a faulty one.
_NOTHING = Constant(t.NOTHING, None)
_VERB_FOR = {"event": "announce", "box": "resolve", "phase": "resolve", "table": "resolve"}


@dataclass(kw_only=True)
class StatementChecker(ExpressionChecker):
    """`complete` adds to a question what the rule file says of it, while its variables are in scope.

    `change` gives the formula of a `let`, `for`, `if`, `while` or choice as other rules would have it.
    `on_line` gets each checked line with the names before it, and for a choice also those under it.
    """

    complete: Callable[[Question, Scope], None] | None = None
    change: Callable[[str, Term, Scope, Term | None], Term] = lambda name, term, scope, chooser: term
    on_line: Callable[[Statement, Scope, Scope | None], None] | None = None
    _depth: int = -1  # of the block being checked; the effect's own lines are at 0
    _errors: list[RulesError] = field(default_factory=list)
    _list_types: dict[int, Type] = field(default_factory=dict)

    allows_chance = True

    def effect(self) -> Statements:
        nodes = parse_effect(self.snippet)
        if "[" in self.snippet.text:
            self._settle_empty_lists(nodes)
        checked = self._block(nodes)
        if self._errors:
            raise RulesError(*(fault for error in self._errors for fault in error.faults))
        return checked

    def _settle_empty_lists(self, nodes: s.Stmts) -> None:
        """A list that begins as `[]` has the type of what is later put in it, also in the lines between."""
        while True:
            rehearsal = StatementChecker(self.glossary, self.scope, self.snippet)
            rehearsal._list_types = dict(self._list_types)
            rehearsal._block(nodes)
            if rehearsal._list_types == self._list_types:
                return
            self._list_types = rehearsal._list_types

    def _block(self, nodes: s.Stmts | None) -> Statements:
        checked = []
        nodes = nodes or ()
        self._depth += 1
        with self.scope.nested():
            for index, node in enumerate(nodes):
                try:
                    if self._depth > limits.NESTING:
                        message = f"this is nested more than {limits.NESTING} levels deep, each choice counted"
                        raise self.fault(node, message, "Use a loop, or split the effect into procedures.")
                    if isinstance(node, s.ChooseStmt | s.PlaceStmt):
                        # A choice with no block of its own governs the rest of this one.
                        checked.append(self._choice(node, nodes[index + 1 :], None))
                        break
                    before = self.scope.copy() if self.on_line else self.scope
                    checked.append(self._statement(node))
                    if self.on_line and not isinstance(node, s.ChoiceBlockStmt):
                        self.on_line(checked[-1], before, None)
                except RulesError as error:
                    self._errors.append(error)
                    if self._depth > limits.NESTING:
                        break
        self._depth -= 1
        return tuple(checked)

    def _statement(self, node: s.PlainStmt) -> Statement:
        span = self.span(node)
        match node:
            case s.IfStmt():
                test = self._changed("if", self._attempt(lambda: self.term(node.test, t.TRUTH)))
                return statements.If(span, test, self._block(node.body), self._block(node.otherwise))
            case s.WhileStmt():
                test = self._changed("while", self._attempt(lambda: self.term(node.test, t.TRUTH)))
                return statements.While(span, test, self._block(node.body))
            case s.ForStmt():
                return self._for(node)
            case s.KeywordStmt():
                return self._as_usual(node) if node.word == "usual" else statements.Keyword(span, node.word)
            case s.CallStmt():
                return self._run(node)
            case s.DirectStmt():
                return self._announce_to(node)
            case s.ChoiceBlockStmt():
                return self._choice(node.choice, node.body, node.otherwise)
            case s.LetStmt():
                return self._let(node)
            case s.SetStmt():
                return self._set(node) if node.verb == "set" else self._increase(node)
            case s.TransferStmt():
                return self._transfer(node)
            case s.AddStmt():
                count, kind = self.term(node.count, t.NUMBER), self.term(node.kind, t.KIND)
                owner, place = self.term(node.owner, t.PLAYER), self.term(node.place, t.PLACE)
                return statements.AddFigures(span, count, kind, owner, place, self._spare_slot())
            case s.MoveStmt():
                return self._move(node)
            case s.PromoteStmt():
                what = self.term(node.what)
                if what.type not in (t.PLAYER, t.FIGURE):
                    raise self.wrong_type(node.what, what, "a player or a figure")
                return statements.Promote(span, what)
            case s.RemoveStmt():
                return self._remove(node, self._figures(node.figures))
            case s.ReplaceStmt():
                return statements.ReplaceFigures(span, self._figures(node.figures), self.term(node.kind, t.KIND))
            case s.DrawStmt():
                count, source = self.term(node.count, t.NUMBER), self._pile(node.source)
                destination = self._pile(node.destination, source)
                wanted = self._filter(source, node.test, "it") if node.test else source
                return statements.DrawTiles(span, count, wanted, source, destination)
            case s.ShuffleStmt():
                return statements.ShufflePile(span, self._pile(node.pile))
            case s.RevealStmt():
                audience, shown = self._audience(node.audience), self.term(node.pile)
                if isinstance(shown, Stored) and shown.store.kind == "marker" and shown.store.id != "turn_order":
                    return statements.RevealMarker(span, shown, audience)
                return statements.RevealPile(span, self._pile(node.pile), audience)
        assert_never(node)

    def _attempt(self, check: Callable[[], Term]) -> Term:
        """Check a heading, and let the block under it be checked even if it is faulty."""
        try:
            return check()
        except RulesError as error:
            self._errors.append(error)
            return _NOTHING

    # Control

    def _for(self, node: s.ForStmt) -> Statement:
        source = self._attempt(lambda: self.filtered(node.source, node.name.text))
        source = self._changed(node.name.text, source)
        with self.scope.nested():
            slot = self.scope.bind(node.name.text, source.type.item)
            self.scope.reserve(2)
            return statements.For(self.span(node), source, self._block(node.body), slot)

    def _changed(self, name: str, term: Term, chooser: Term | None = None) -> Term:
        return term if term is _NOTHING else self.change(name, term, self.scope, chooser)

    def _as_usual(self, node: s.KeywordStmt) -> Statement:
        if self.scope.doomed:
            return self._remove(node, self.scope.doomed)
        if not self.scope.is_instead:
            hint = "It belongs in an `instead of` trigger, where it runs what that has replaced."
            raise self.fault(node, "`as usual` has nothing to go on with here", hint)
        return statements.AsUsual(self.span(node))

    def _run(self, node: s.CallStmt) -> Statement:
        call = node.call
        if not isinstance(call, s.CallExpr | s.Ident):
            raise self.fault(node, "this line does nothing", "An effect reads like `owner gains $5`.")
        name = call if isinstance(call, s.Ident) else call.name
        routine = self.glossary.routines.get(name.text)
        if routine is None:
            kind = {"announce": "event", "resolve": "box, phase or table", "run": "procedure"}[node.verb]
            known = [r.id for r in self.glossary.routines.values() if _VERB_FOR.get(r.kind, "run") == node.verb]
            raise self.unknown(name, f"there is no {kind} `{name.text}`", known)
        verb = _VERB_FOR.get(routine.kind, "run")
        if verb != node.verb:
            usage = f"{verb} {routine}".removeprefix("run ")
            raise self.fault(node, f"`{routine.id}` is among the {routine.kind} rules", f"Write `{usage}`.")
        if routine.kind == "box" and call is name:
            return statements.RunRoutine(self.span(node), routine.id, (self.term(name, t.BOX),))
        run = statements.RunPluginEffect if routine.kind == "effect" else statements.RunRoutine
        return run(self.span(node), routine.id, self.arguments(call, routine))

    def _announce_to(self, node: s.DirectStmt) -> Statement:
        routine = self.moment(node.call if isinstance(node.call, s.Ident) else node.call.name)
        if routine.kind == "box" and isinstance(node.call, s.Ident):
            args: tuple[Term, ...] = (self.term(node.call, t.BOX),)
        else:
            args = self.arguments(node.call, routine)
        tile = self.term(node.tile)
        if not tile.type.is_tile:
            raise self.wrong_type(node.tile, tile, "a tile", "To reach every rule, leave out `to …`.")
        owners = [self.term(node.owner, t.PLAYER)] if node.owner else [arg for arg in args if arg.type is t.PLAYER]
        owners += [Attribute(t.PLAYER, arg, "owner") for arg in args if arg.type is t.FIGURE]
        if not owners:
            raise self.fault(node, "it is not clear for whom the tile is to act", "Add `for owner`, or another player.")
        return statements.AnnounceTo(self.span(node), routine.id, args, tile, owners[0])

    # Choices

    def _choice(self, node: s.ChooseStmt | s.PlaceStmt, body: s.Stmts, otherwise: s.Stmts | None) -> Statement:
        # Options are worked out again after a free action, so no die may decide them.
        asking = ExpressionChecker(self.glossary, self.scope, self.snippet, self.on_name)
        with self.scope.nested():
            slot = self.scope.reserve(3)
            player = self._attempt(lambda: asking.term(node.player, t.PLAYER))
            question = Question((node.spot if isinstance(node, s.PlaceStmt) else node.name).text, _mode(node), slot)
            question.secret = "secretly" in node.verb
            bound: list[tuple[str, Type | None]]
            if isinstance(node, s.PlaceStmt):
                options = None
                tests = [node.test] if node.test else []
                bound = [(node.figure.text, t.FIGURE), (node.spot.text, t.SPOT)]
            else:
                pool, tests = _without_where(node.options)
                options = self._changed(node.name.text, self._attempt(lambda: self._options(asking, pool)), player)
                bound = [(node.name.text, options.type.item)]
            for offset, (name, type_) in enumerate([("chooser", t.PLAYER), *bound]):
                self.scope.variables[name] = Variable(slot + offset, type_)
            question.conditions += [self._inline_condition(asking, test, question.name) for test in tests]
            if self.complete:
                self.complete(question, self.scope)
            with_option = self.scope.copy() if self.on_line else None
            chosen = self._block(body)
        choice = statements.Choose(self.span(node), player, options, question, chosen, self._block(otherwise))
        if self.on_line:
            self.on_line(choice, self.scope, with_option)
        return choice

    def _options(self, asking: ExpressionChecker, node: s.Expr) -> Term:
        term, item = asking.items(node)
        if item.name in ("standing", "set") or (item.item is not None and item != t.FIGURES):
            message = f"a player cannot choose from {term.type}"
            raise self.fault(node, message, "Offer things that have names, numbers, or groups of figures.")
        return term

    def _inline_condition(self, asking: ExpressionChecker, node: s.Expr, name: str) -> Condition:
        with self.scope.nested():
            self.scope.variables["it"] = self.scope.variables[name]
            test = self._attempt(lambda: asking.term(node, t.TRUTH))
        return Condition(self.quote(node), test, {}, self.span(node).location)

    # Variables and markers

    def _let(self, node: s.LetStmt) -> Statement:
        name = node.name
        if name.text in self.scope.variables:
            hint = f"Pick another name, or change it with `set {name.text} to …`."
            raise self.fault(name, f"`{name.text}` has a meaning here already", hint)
        value = self._attempt(lambda: self.term(node.value))
        type_ = None if value is _NOTHING else self._list_types.get(name.start, value.type)
        if type_:
            value = self._changed(name.text, value.widened(type_))
        slot = self.scope.bind(name.text, type_)
        self.scope.variables[name.text].made_at = name.start
        return Assign(self.span(node), Local(value.type, slot, span=self.span(name)), value)

    def _changeable(self, node: s.Expr) -> Local | Stored:
        target = self.term(node)
        hint = "Only markers and names made with `let` can be changed."
        if isinstance(target, Stored):
            if target.store.kind == "marker":
                return target
            hint = "Use `move` or `draw`." if target.store.kind == "pile" else "Use `gains`, `pays` or `loses`."
        variable = self.scope.variables.get(self.quote(node))
        if isinstance(target, Local) and variable and variable.made_at is not None:
            return target
        raise self.fault(node, f"`{self.quote(node)}` cannot be changed like this", hint)

    def _set(self, node: s.SetStmt) -> Statement:
        target = self._changeable(node.target)
        if can_be_blank(target) and (blank := self.term(node.value)).type is t.BLANK:
            return Assign(self.span(node), target, blank)
        if target.type.item is not t.NOTHING:
            return Assign(self.span(node), target, self.term(node.value, target.type))
        value, item = self.items(node.value)
        variable = self.scope.variables[self.quote(node.target)]
        if item is not t.NOTHING and variable.made_at is not None:
            variable.type = self._list_types[variable.made_at] = value.type
        return Assign(self.span(node), target, value)

    def _increase(self, node: s.SetStmt) -> Statement:
        self.term(node.target, t.NUMBER)
        target, amount = self._changeable(node.target), self.term(node.value, t.NUMBER)
        sign = "+" if node.verb == "increase" else "-"
        return Assign(self.span(node), target, Sum(t.NUMBER, (target, amount), (sign,)))

    # Resources

    def _transfer(self, node: s.TransferStmt) -> Statement:
        player, amount = self.term(node.player, t.PLAYER), self.term(node.amount, t.NUMBER)
        unit = self._unit(node.amount, node.unit)
        if not isinstance(unit, Store):
            if node.verb != "gains":
                raise self.fault(node, "figures cannot be paid or lost", "Take them away with `remove`.")
            hand = self.glossary.names["hand"]
            return statements.AddFigures(self.span(node), amount, unit, player, hand, self._spare_slot())
        self.note(unit.symbol, node.unit or node.amount)
        subject = self._subject(node.subject) if node.subject else _NOTHING
        payee = self.term(node.payee, t.PLAYER) if node.payee else _NOTHING
        return statements.Transfer(self.span(node), node.verb, unit, player, amount, subject, payee)

    def _subject(self, node: s.Expr) -> Term:
        subject = self.term(node)
        if subject.type.item or subject.type.name in ("number", "truth", "standing", "set"):
            raise self.wrong_type(node, subject, "something with a name", "Such as `for region`.")
        return subject

    def _unit(self, amount: s.Expr, unit: s.Expr | None) -> Store | Term:
        """The resource or the kind of figure that is meant."""
        units = self.glossary.units
        has_symbol = self.quote(amount).lstrip("+-( ").startswith("$")
        if has_symbol and not unit and "$" in units:
            return units["$"]
        if has_symbol or not unit:
            raise self.fault(amount, "it is not clear what this amount is of", "Write `$5` or `5 VP`, say.")
        if not isinstance(unit, s.Ident) or unit.text in self.scope.variables:
            return self.term(unit, t.KIND)
        if unit.text.lower() in units:
            return units[unit.text.lower()]
        kinds = [name for name, term in self.glossary.names.items() if term.type == t.KIND]
        if unit.text in kinds:
            return self.term(unit, t.KIND)
        if (named := self.glossary.names.get(unit.text)) and named.type.is_tile:
            hint = f"Tiles come from a pile: `draw 1 from PILE to PILE where it == {unit.text}`."
            raise self.fault(unit, f"`{unit.text}` is {named.type}, which cannot be gained or lost like this", hint)
        raise self.unknown(unit, f"`{unit.text}` is neither a resource nor a figure", [*units, *kinds])

    # Figures and tiles

    def _figures(self, node: s.Expr) -> Term:
        term = self.term(node)
        if term.type != t.FIGURE and not term.type.fits(t.FIGURES):
            hint = "Tiles go from pile to pile: `move TILE from PILE to PILE`."
            raise self.wrong_type(node, term, "a figure or a list of figures", hint)
        return term

    def _remove(self, node: s.Syntax, figures: Term) -> Statement:
        doomed = self.scope.doomed
        is_settled = doomed is not None and isinstance(figures, Local) and figures.slot == doomed.slot
        return statements.RemoveFigures(self.span(node), figures, self._spare_slot(3), is_settled)

    def _spare_slot(self, count: int = 1) -> int:
        """The first of the slots that a statement needs only while it runs."""
        with self.scope.nested():
            return self.scope.reserve(count)

    def _move(self, node: s.MoveStmt) -> Statement:
        if node.source or is_pile(self.term(node.what)):
            source = self._pile(node.source or node.what)
            tiles = self.term(node.what)
            if not (tiles.type.fits(source.type) or tiles.type == source.type.item):
                raise self.wrong_type(node.what, tiles, str(source.type.item))
            return statements.MoveTiles(self.span(node), tiles, source, self._pile(node.destination, source))
        figures, place = self._figures(node.what), self.term(node.destination, t.PLACE)
        return statements.MoveFigures(self.span(node), figures, place, self._spare_slot())

    def _pile(self, node: s.Expr, like: Term | None = None) -> Stored:
        term = self.term(node, like.type if like else None)
        if is_pile(term):
            return term
        raise self.wrong_type(node, term, "a pile", "Name one of the entries under `piles`.")

    def _audience(self, node: s.Expr) -> Term:
        audience = self.term(node)
        if audience.type == t.PLAYER:
            return ListOf(t.PLAYERS, (audience,))
        if not audience.type.fits(t.PLAYERS):
            raise self.wrong_type(node, audience, "a player or a list of players")
        return audience


def _mode(node: s.ChooseStmt | s.PlaceStmt) -> Literal["chooses", "may", "must"]:
    if node.verb.startswith("may"):
        return "may"
    return "must" if node.verb.startswith("must") else "chooses"


def _without_where(node: s.Expr) -> tuple[s.Expr, list[s.Expr]]:
    """A list, and the tests of its closing `where`s in the order written."""
    tests: list[s.Expr] = []
    while isinstance(node, s.WhereExpr):
        tests.insert(0, node.test)
        node = node.source
    return node, tests
