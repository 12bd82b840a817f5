"""From the author's tree to the engines' terms: no brackets, no definitions, explicit variables."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from .context import Context
from .operators import operator_of
from .sorts import Sort, may_be_complex, shape_of
from .term import BINDERS, NAMED, ONE, TRUE, Op, Term, bare, call, fresh_name, node, number, plain, substitute, symbol

_TWO = number(2)
_ELEMENTARY = frozenset({Op.ADD, Op.NEG, Op.MUL, Op.DIV, Op.POW, Op.CALL})


def squared_symbol(term: Term) -> Term | None:
    """σ, if the term is σ²."""
    term = bare(term)
    if term.op is Op.POW and bare(term.args[0]).op is Op.SYMBOL and bare(term.args[1]) == _TWO:
        return bare(term.args[0])
    return None


def in_terms_of_square(body: Term, root: Term, square: Term) -> Term:
    """Rewrite a function of σ as a function of `square`, which stands for σ²."""

    def rewrite(term: Term) -> Term:
        if root.data not in term.names:
            return term
        if squared_symbol(term) == root:
            return square
        if term == root:
            return call("sqrt", square)
        if term.op in BINDERS and term.args[0] == root:
            return term.with_args((*term.args[:2], *map(rewrite, term.args[2:])))
        return term.map(rewrite)

    return rewrite(body)


def _function_of_one(term: Term) -> Term | None:
    """The x of 1/x or cos x, and the σₖ of σₖ²."""
    found = quantities(term)
    return found[0] if len(found) == 1 and found[0] != term and found[0].op in NAMED else None


def quantities(term: Term) -> list[Term]:
    """The parts of which it is made by arithmetic and elementary functions."""
    if term.op not in _ELEMENTARY or operator_of(term).on_matrices:
        return [term] if term.names else []
    return list(dict.fromkeys(found for part in term.args for found in quantities(part)))


def _swap(term: Term, old: Term, new: Term) -> Term:
    """The rate of `old` stays as it is: in ∂L/∂q, the velocity is a variable of its own."""
    if term != old and term.op is Op.DERIVATIVE and term.args[0].data in old.names:
        return term
    return new if term == old else term.map(lambda arg: _swap(arg, old, new))


class Lowering:
    """Lowers terms under the definitions among `facts`, leaving the `opaque` names folded.

    A defined name stands for its body where it is used, so ∫ u dx with u := x − μ depends on x.
    """

    def __init__(self, symbols: Mapping[str, Sort], facts: Sequence[Term], opaque: Collection[str] = ()) -> None:
        self._facts = facts
        self._positions = definitions(facts)
        self._active = frozenset(self._positions).difference(opaque)
        self._memo: dict[tuple[Term, frozenset[str]], Term] = {}
        self._unfolding: set[str] = set()
        self.symbols = dict(symbols)
        for name in sorted(opaque):
            self.symbols[name] = self._type_of_definition(name, symbols)

    def __call__(self, term: Term) -> Term:
        return self._lower(term, self._active)

    def context(self, leave_out: Collection[int] = ()) -> Context:
        """The facts at their own positions, with TRUE in place of definitions and those left out."""
        facts = (
            TRUE if fact.op is Op.DEFINE or position in leave_out else self(fact)
            for position, fact in enumerate(self._facts)
        )
        return Context(self.symbols, tuple(facts))

    def unfolded(self, terms: Iterable[Term]) -> set[int]:
        """Positions of the definitions that lowering these terms draws on."""
        names = frozenset[str]().union(*(term.names for term in terms))
        return {self._positions[name] for name in reachable(names, self._facts, self._active) & self._active}

    def _type_of_definition(self, name: str, symbols: Mapping[str, Sort]) -> Sort:
        context = Context(symbols)
        body = Lowering(symbols, self._facts)(self._facts[self._positions[name]].args[1])
        random = any(context.symbol(inner).random for inner in body.names)
        shape, is_complex = shape_of(body, context), may_be_complex(body, context)
        return replace(context.symbol(name), shape=shape, random=random, is_complex=is_complex)

    def _lower(self, term: Term, active: frozenset[str]) -> Term:
        if not term.args and term.data not in active:
            return term
        key = term, active
        if (known := self._memo.get(key)) is None:
            known = self._memo[key] = self._lower_new(term, active)
        return known

    def _lower_new(self, term: Term, active: frozenset[str]) -> Term:
        if definition := operator_of(term).definition:
            return self._lower(definition(*term.args), active)
        if term.op is Op.PARTIAL:
            return self._derivative(term.args[0], plain(term.args[1]), active)
        if term.op in BINDERS:
            variable, body, *rest = self._sized(term).args if term.op is Op.DERIVATIVE else term.args
            body = self._lower(body, active - variable.names)
            return term.with_args((variable, body, *(self._lower(arg, active) for arg in rest)))
        term = term.map(lambda arg: self._lower(arg, active))
        if term.op in NAMED and term.data in active:
            return self._unfold(term, active)
        return term

    def _sized(self, derivative: Term) -> Term:
        """The variable of a derivative has the shape of the point, whatever else its letter stands for."""
        variable, body, point = derivative.args
        context = Context(self.symbols)
        shape = shape_of(point, context) if point.op in NAMED else None
        if shape is None or shape == context.symbol(variable.data).shape:
            return derivative
        own = symbol(f"{variable.data}_{{{point.data.replace('#', '')}}}")
        self.symbols[own.data] = Sort(shape)
        return derivative.with_args((own, substitute(body, {variable.data: own}), point))

    def _unfold(self, use: Term, active: frozenset[str]) -> Term:
        head, body = self._facts[self._positions[use.data]].args
        head = plain(head)
        if head.op is not use.op or len(head.args) != len(use.args) or use.data in self._unfolding:
            return use
        self._unfolding.add(use.data)
        body = self._lower(body, active - {parameter.data for parameter in head.args})
        self._unfolding.remove(use.data)
        return substitute(body, {parameter.data: arg for parameter, arg in zip(head.args, use.args, strict=True)})

    def _derivative(self, body: Term, target: Term, active: frozenset[str]) -> Term:
        point = self._lower(target, active)
        if target.op is Op.SYMBOL:
            return node(Op.DERIVATIVE, target, self._lower(body, active - target.names), point)
        if target.op in (Op.INDEXED, Op.ENTRY):
            held = target.names if target.op is Op.ENTRY else {target.data}
            if point == plain(target) or (point.op is Op.INDEXED and point.data == target.data):
                return node(Op.PARTIAL, self._lower(body, active - held), point)
        if target.op is Op.CALL and target.data == "log" and (inner := target.args[0]).op in NAMED:
            return self._lower(inner, active) * self._derivative(body, inner, active)
        if root := squared_symbol(target):
            body = self._lower(body, active - root.names)
            square = symbol(fresh_name(root.data, body.names | root.names))
            return node(Op.DERIVATIVE, square, in_terms_of_square(body, root, square), point)
        if (root := _function_of_one(target)) and not self.symbols.get(root.data, Sort()).shape:
            return self._derivative(body, root, active) / self._derivative(target, root, active)
        if root and target == root**-ONE:
            transposed = self._lower(node(Op.TRANSPOSE, root), active)
            return -node(Op.MUL, transposed, self._derivative(body, root, active), transposed)
        name = target.data if target.op in NAMED else "u"
        variable = symbol(fresh_name(name, reachable(body.names, self._facts) | target.names))
        kept = active - {name}
        exposed = _swap(self._lower(body, kept), self._lower(target, kept), variable)
        return node(Op.DERIVATIVE, variable, self._lower(exposed, active), point)


def definitions(facts: Sequence[Term]) -> dict[str, int]:
    """The position of each defined name's definition."""
    return {bare(fact.args[0]).data: position for position, fact in enumerate(facts) if fact.op is Op.DEFINE}


def reachable(names: Iterable[str], facts: Sequence[Term], through: Collection[str] | None = None) -> set[str]:
    """The names, and all that their definitions mention."""
    positions = definitions(facts)
    found = set(names)
    pending = list(found)
    while pending:
        name = pending.pop()
        if name in positions and (through is None or name in through):
            head, body = facts[positions[name]].args
            new = body.names - {arg.data for arg in bare(head).args} - found
            found |= new
            pending += new
    return found


def foldable(claim: Term, facts: Sequence[Term]) -> list[str]:
    """The defined names that can stay folded: no binder or derivative reaches into their bodies."""
    varied = varied_in([claim, *facts])
    targets = (plain(term.args[1]) for term in claim.walk() if term.op is Op.PARTIAL)
    cells = {name for target in targets if target.op is Op.INDEXED for index in target.args for name in index.names}
    names = (name for name in definitions(facts) if name not in cells)  # which cell varies must be in sight
    return [name for name in names if varied.isdisjoint(reachable([name], facts) - {name})]


def varied_in(terms: Iterable[Term]) -> set[str]:
    """The names that a binder, a derivative or a definition's head runs over."""
    varied: set[str] = set()
    for term in terms:
        for inner in term.walk():
            if inner.op in BINDERS:
                varied.add(inner.args[0].data)
            elif inner.op is Op.PARTIAL:
                varied |= inner.args[1].names
            elif inner.op in (Op.PROPORTIONAL, Op.OFFSET):
                varied.update(*(variable.names for variable in inner.args[2:]))
            elif inner.op is Op.ASYMPTOTIC:
                varied.update(*(variable.names for variable in inner.args[2:3]))
        if term.op is Op.DEFINE:
            varied.update(arg.data for arg in bare(term.args[0]).args)
    return varied
