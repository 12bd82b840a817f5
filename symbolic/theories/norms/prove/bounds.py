"""The inequalities of norms, for the terms as they are written."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from ....prover.congruence import factors_of, summands
from ....prover.polynomial import Poly
from ....prover.rules import NONNEGATIVE, head_of
from ....prover.session import Session
from ....prover.sets import UNORIENTED, domain_of, evident, is_infinite, opened, oriented
from ....prover.writing import joined, write
from ....terms.term import INFINITY, INTEGERS, ONE, ZERO, Op, Term, call, node
from ...inequalities.prove.gaps import Scene, at_most, bounds
from ...matrices.prove.words import dimensions, extent, grouped, spelled

_NORMS = ("abs()", "norm()", "pnorm()", "spectral()", "normed()", "induced()")
_MAX_GROUPED, _MAX_FACTORS = 5, 6


def _of(norm: Term, operand: Term) -> Term:
    """The same norm of something else."""
    return norm.with_args((operand, *norm.args[1:]))


def _is_subadditive(session: Session, norm: Term) -> bool:
    order = norm.args[-1]
    if norm.data == "pnorm" or (norm.data == "normed" and (order.op is Op.NUMBER or order.data in ("p", "q"))):
        return order == INFINITY or evident(session, at_most(ONE, order))
    return True


def _cores(session: Session, norm: Term) -> Iterator[Term]:
    """The operand, without the numbers that multiply it. A modulus is that of each factor."""
    operand = norm.args[0]
    if operand.op in (Op.NEG, Op.DIV):
        yield from _cores(session, _of(norm, operand.args[0]))
    elif operand.op is Op.MUL and len(shaped := _shaped(session, operand)) < 2:
        for factor in shaped or operand.args:
            yield from _cores(session, _of(norm, factor))
    else:
        yield operand


def _shaped(session: Session, product: Term) -> list[Term]:
    return [factor for factor in factors_of(product) if session.normal(factor).shape]


def _sum(parts: list[Term]) -> Term:
    return joined(Op.ADD, parts, ZERO)


@bounds("triangle inequality", *_NORMS)
def _triangle(scene: Scene, norm: Term) -> Iterator[Term]:
    session = scene.session
    if not _is_subadditive(session, norm):
        return
    for core in _cores(session, norm):
        whole = _of(norm, core)
        if core.op is Op.ADD:
            yield from _split(scene, whole, summands(core))
        elif core.op is Op.EXPECT or (core.op in (Op.SUM, Op.INTEGRAL) and _keeps_order(session, core)):
            place = int(core.op is not Op.EXPECT)
            tag = frozenset[str]().union(*(part.names for part in norm.args[1:]))
            if not (core.args[0].data in tag if place else any(session.space.declared(name).random for name in tag)):
                yield at_most(whole, core.replaced((place,), _of(norm, core.args[place])))
                yield from _squared_average(scene, norm, core, place) if _has_squares(scene) else ()
    value = session.normal(norm.args[0])
    if norm.data == "norm" and not session.coarse:
        return
    if 1 < len(value) <= _MAX_GROUPED and (session.solved or len(value) != len(summands(norm.args[0]))):
        yield at_most(norm, _sum([_of(norm, part) for part in summands(write(value))]))
    yield from _by_way_of_others(scene, norm)


def _keeps_order(session: Session, total: Term) -> bool:
    domain, direction = oriented(session, total.args[2])
    return direction > 0 and domain.data != UNORIENTED


def _has_squares(scene: Scene) -> bool:
    return any(e > 1 or atom.kind.name == "" for monomial in scene.goal.terms for atom, e in monomial if atom.args)


def _squared_average(scene: Scene, norm: Term, total: Term, place: int) -> Iterator[Term]:
    """‖Σ wv‖² ≤ Σ w · Σ w‖v‖², for weights that are not negative."""
    session, body = scene.session, total.args[place]
    ways = [(ONE, body)]
    if total.op is Op.SUM and body.op is Op.MUL:
        first, *rest = factors_of(body)
        weight = session.normal(opened(session, total.replaced((1,), first), domain_of(session, total.args[2]))[1])
        ways += [(first, joined(Op.MUL, rest, ONE))] * (not weight.shape and session.shows(weight, NONNEGATIVE))
    for factor, vector in ways:
        mass, squares = (total.replaced((place,), part) for part in (factor, factor * _of(norm, vector) ** 2))
        if total.op is Op.EXPECT or all(not is_infinite(end) for end in total.args[2].args):
            yield at_most(_of(norm, total) ** 2, mass * squares)


def _split(scene: Scene, norm: Term, parts: list[Term]) -> Iterator[Term]:
    yield at_most(norm, _sum([_of(norm, part) for part in parts]))
    if _has_squares(scene):
        yield at_most(norm**2, len(parts) * _sum([_of(norm, part) ** 2 for part in parts]))
    for count in range(2, len(parts)) if len(parts) <= _MAX_GROUPED else ():
        for chosen in combinations(range(len(parts)), count):
            group = _of(norm, _sum([parts[at] for at in chosen]))
            if scene.occurs(group):
                yield at_most(norm, group + _of(norm, _sum([p for at, p in enumerate(parts) if at not in chosen])))


def _by_way_of_others(scene: Scene, norm: Term) -> Iterator[Term]:
    """Add and subtract the operand of another norm that is written."""
    session, operand = scene.session, norm.args[0]
    value = session.normal(operand)
    alike = (other for other in scene.written(head_of(norm)) if other.args[1:] == norm.args[1:])
    others = {session.normal(other.args[0]): other for other in alike if other in scene.original}
    for there, other in others.items():
        if there.shape != value.shape or there in (value, -value):
            continue
        for rest in (value - there, value + there):
            # What is left is written too, or is no longer and may be split again.
            goes_on = len(others) > 3 and len(rest) <= len(value) and len(rest) < len(value) + len(there) - 1
            if rest in others or -rest in others or goes_on or (norm in scene.original and len(rest) < len(value)):
                yield at_most(norm, other + _of(norm, write(rest)))


@bounds("triangle inequality", "abs()")
def _reversed(scene: Scene, term: Term) -> Iterator[Term]:
    """| ‖a‖ - ‖b‖ | ≤ ‖a - b‖"""
    parts = summands(term.args[0])
    if len(parts) == 2 and parts[1].op is Op.NEG and head_of(first := parts[0]) in _NORMS:
        second = parts[1].args[0]
        if head_of(second) == head_of(first) and second.args[1:] == first.args[1:]:
            if _is_subadditive(scene.session, first):
                yield at_most(term, _of(first, first.args[0] - second.args[0]))


def _cuts(session: Session, product: Term) -> Iterator[tuple[Term, Term]]:
    """The ways to see the matrices of a product as two factors."""
    shaped = _shaped(session, product)
    for cut in range(1, len(shaped)) if len(shaped) <= _MAX_FACTORS else ():
        halves = joined(Op.MUL, shaped[:cut], ONE), joined(Op.MUL, shaped[cut:], ONE)
        first, second = (session.attempt(session.normal, half) for half in halves)
        if first and second and first.shape and second.shape and first.shape[1] == second.shape[0]:
            yield halves


def _factored(session: Session, operand: Term) -> Iterator[Term]:
    """Ax - Ay as A(x - y)."""
    value = session.normal(operand)
    terms = grouped(value) if value.shape else []
    for end in (0, -1) if len(terms) > 1 or session.solved else ():
        if terms and all(len(letters) > 1 and letters[end] is terms[0][1][end] for _, letters in terms):
            rest = write(Poly.sum(c * spelled(session, letters[:-1] if end else letters[1:]) for c, letters in terms))
            yield rest * terms[0][1][end].term if end else terms[0][1][end].term * rest


@bounds("submultiplicativity", "norm()", "spectral()")
def _submultiplicative(scene: Scene, norm: Term) -> Iterator[Term]:
    session = scene.session
    for core in (*_cores(session, norm), *_factored(session, norm.args[0])):
        if core.op is Op.TRANSPOSE:
            core = core.args[0]
        if core.op is Op.POW and session.normal(core).shape:
            base, count = core.args
            least = ONE if norm.data == "norm" else ZERO
            if evident(session, node(Op.AND, node(Op.MEMBER, count, INTEGERS), at_most(least, count))):
                yield at_most(_of(norm, core), _of(norm, base) ** count)
        for first, second in _cuts(session, core) if core.op is Op.MUL else ():
            whole = _of(norm, first * second)
            yield at_most(whole, _of(norm, first) * _of(norm, second))
            if norm.data == "norm" and "spectral()" in session.space.met:
                yield at_most(whole, call("spectral", first) * _of(norm, second))
                yield at_most(whole, _of(norm, first) * call("spectral", second))


@bounds("comparison of norms", "spectral()")
def _below_frobenius(scene: Scene, norm: Term) -> Iterator[Term]:
    yield at_most(norm, call("norm", norm.args[0]))


@bounds("comparison of norms", "pnorm()")
def _between_orders(scene: Scene, norm: Term) -> Iterator[Term]:
    session, (vector, order) = scene.session, norm.args
    if order not in (ONE, INFINITY) or not (shape := session.normal(vector).shape):
        return
    size = write(extent(session, shape[0] * shape[1]))
    largest, length, total = call("pnorm", vector, INFINITY), call("norm", vector), call("pnorm", vector, ONE)
    for small, large in ((largest, length), (length, total)):
        yield at_most(small, large)
        yield at_most(large, call("sqrt", size) * small)


@bounds("comparison of norms", Op.ENTRY)
def _of_an_entry(scene: Scene, entry: Term) -> Iterator[Term]:
    session, vector = scene.session, entry.args[0]
    shape = session.normal(vector).shape
    if len(entry.args) == 2 and shape:
        if evident(session, node(Op.MEMBER, entry.args[1], node(Op.RANGE, ONE, write(shape[0] * shape[1])))):
            for norm in (call("pnorm", vector, INFINITY), call("pnorm", vector, ONE), call("norm", vector)):
                yield from [at_most(call("abs", entry), norm)] * scene.occurs(norm)


def _within(value: Term, bound: Term) -> Iterator[Term]:
    yield from (at_most(value, bound), at_most(-bound, value), at_most(call("abs", value), bound))


def _inner_products(session: Session, term: Term) -> Iterator[tuple[Term, Term, Term]]:
    """A number as an inner product, with its two sides."""
    is_trace = term.op is Op.CALL
    product = term.args[0] if is_trace else term
    if product.op is Op.MUL and not session.normal(term).shape:
        for row, column in _cuts(session, product):
            yield call("trace", row * column) if is_trace else row * column, node(Op.TRANSPOSE, row), column


@bounds("Cauchy–Schwarz", Op.MUL, "trace()")
def _schwarz(scene: Scene, term: Term) -> Iterator[Term]:
    if "norm()" in scene.space.met or "spectral()" in scene.space.met:
        for value, first, second in _inner_products(scene.session, term):
            yield from _within(value, call("norm", first) * call("norm", second))


@bounds("Cauchy–Schwarz", Op.SUM, Op.EXPECT)
def _schwarz_on_average(scene: Scene, total: Term) -> Iterator[Term]:
    session, place = scene.session, int(total.op is Op.SUM)
    if "norm()" in scene.space.met and total.args[place].op is Op.MUL and not session.normal(total).shape:
        for row, column in _cuts(session, total.args[place]):
            parts = (row * column, call("norm", row) ** 2, call("norm", column) ** 2)
            value, first, second = (total.replaced((place,), part) for part in parts)
            if dimensions(session.normal(row))[0].integer == 1 and scene.occurs(first) and scene.occurs(second):
                yield from _within(value, call("sqrt", first) * call("sqrt", second))


@bounds("Hölder's inequality", Op.MUL)
def _hoelder(scene: Scene, term: Term) -> Iterator[Term]:
    session, met = scene.session, scene.space.met
    orders = list(dict.fromkeys(norm.args[1] for norm in met.get("pnorm()", ())))
    weights = list(dict.fromkeys(norm.args[1] for norm in met.get("induced()", ())))
    for value, first, second in _inner_products(session, term) if orders or weights else ():
        if dimensions(session.normal(second))[1].integer != 1:
            continue
        finite = [order for order in orders if order != INFINITY and evident(session, at_most(ONE, order))]
        pairs = [(p, q) for p, q in combinations(finite, 2) if _are_conjugate(session, p, q)]
        for p, q in [*pairs, *[(ONE, INFINITY)] * (ONE in orders or INFINITY in orders)]:
            for one, other in ((first, second), (second, first)):
                yield from _within(value, call("pnorm", one, p) * call("pnorm", other, q))
        for weight in (tag for tag in weights if _is_inverse_weight(session, tag, second)):
            for one, other in ((first, second), (second, first)):
                yield from _within(value, call("induced", one, weight) * call("induced", other, weight.args[0]))


def _are_conjugate(session: Session, p: Term, q: Term) -> bool:
    stated = (node(Op.EQ, a, b) for x, y in ((p, q), (q, p)) for a, b in [(1 / x + 1 / y, ONE)])
    return not session.real(1 / p + 1 / q - 1) or any(map(session.facts.states, stated))


def _is_inverse_weight(session: Session, tag: Term, vector: Term) -> bool:
    if tag.op is not Op.POW or session.real(tag.args[1]).integer != -1:
        return False
    size = dimensions(session.normal(vector))[0]
    return session.normal(tag.args[0]).shape == (size, size)


@bounds("Cauchy–Schwarz", "pairing()")
def _schwarz_by_tag(scene: Scene, term: Term) -> Iterator[Term]:
    first, second, tag = term.args
    if first != second:
        yield from _within(term, call("induced", first, tag) * call("induced", second, tag))


@bounds("a square is not negative", "norm()", "induced()")
def _square(scene: Scene, norm: Term) -> Iterator[Term]:
    if norm.data == "induced" or not scene.session.coarse:
        yield at_most(ZERO, norm**2)
