"""Integrals, derivatives, gradients and limits."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....symbolic.terms.lowering import squared_symbol
from ....symbolic.terms.term import ONE, Op, Term, bare, fresh_name, node, plain, symbol
from . import names, series, sets
from .lexemes import UnreadError

if TYPE_CHECKING:
    from .parser import Parser

_HIGHEST_ORDER = 6


def _is_d(parser: Parser, position: int) -> bool:
    return bool(parser.texts[position]) and parser.lexemes[position].text == "d"


def at_differential(parser: Parser) -> bool:
    if not parser.integrals or not _is_d(parser, parser.position):
        return False
    if parser.word():
        return True
    if not names.starts_name(parser, 1) or parser.word(1):
        return parser.peek(1) == "(" and "d" not in parser.notation.variables
    later = [position for position in parser.level(parser.position + 1) if _is_d(parser, position)]
    return (
        "d" not in parser.notation.declared
        or len(later) < parser.integrals
        or "\\int" in parser.texts[parser.position :]
    )


def operator(parser: Parser) -> Term:
    start = parser.position
    command = parser.advance()
    if command.endswith("int"):
        return _integral(parser, start, command.count("i"))
    order = 1
    if parser.take("^"):
        if command == "\\nabla":
            parser.remarks.opaque = "Hessians and Laplacians"
        order = _order(parser)
    if parser.take("_"):
        target = parser.argument()
        body = _operand(parser)
        return _differentiate(parser, start, body, [target] * order)
    if command == "\\partial":
        return _slashed_partial(parser, start)
    resume = parser.position
    body = parser.primary() if names.starts_name(parser) else ONE
    if body.op is not Op.APPLY:  # ∇f(x)ᵀd is (∇f(x))ᵀd
        parser.position = resume
        body = _operand(parser)
    if body.op is not Op.APPLY or len(body.args) != 1:
        parser.remarks.opaque = "a gradient that does not name its variable"
        return parser.make(start, Op.APPLY, body, data="\\nabla")
    point = plain(body.args[0])
    known = (parser.notation.signatures.get(names.stem_of(body.data)) or (point,))[0]
    variable = known if known.op is Op.SYMBOL else symbol("u")
    return parser.make(start, Op.DERIVATIVE, variable, body.with_args((variable,)), body.args[0])


def _slashed_partial(parser: Parser, start: int) -> Term:
    body = _numerator(parser)
    if not (parser.take("/") and parser.take("\\partial")):
        raise parser.error("this ∂ is not part of a derivative that is understood", start)
    return _differentiate(parser, start, body, [_target(parser)])


def _numerator(parser: Parser, *extent: int) -> Term:
    """A symbol that is differentiated does not count as standing alone."""
    bare_use = set(parser.learned.variables)
    body = parser.within(*extent) if extent else parser.factor()
    if body.op is Op.SYMBOL:
        parser.learned.variables.intersection_update(bare_use)
    return body


def _order(parser: Parser) -> int:
    order = parser.argument()
    if order.op is not Op.NUMBER or order.data not in range(1, _HIGHEST_ORDER + 1):
        raise parser.error("only derivatives of a small fixed order are understood", parser.position - 1)
    return int(order.data)


def _operand(parser: Parser) -> Term:
    start = parser.position
    if parser.peek() not in ("(", "[", "\\{"):
        return parser.signed() if parser.peek() == "-" else parser.product(stop=("\\cdot", "\\times"))
    factors = [parser.factor()]
    if parser.starts_factor():
        usual = factors[0].op is not Op.PAREN
        if parser.choose(
            "derivative-scope", usual, "the whole product differentiated", "only the bracket differentiated"
        ):
            factors += parser.factors()
    return parser.multiply(start, factors)


def _target(parser: Parser) -> Term:
    return parser.primary() if parser.peek() in ("(", "{") else names.variable(parser)


def _differentiate(parser: Parser, start: int, body: Term, targets: list[Term]) -> Term:
    for target in targets:
        if body.op is Op.SYMBOL and body != target and Op.INDEXED not in target.ops:
            parser.learned.dependents[body.data].append(plain(target))
        if len(parser.notation.dependents) > 1 and plain(target).op is Op.APPLY:
            parser.remarks.vague[None] = "what depends on what is only inferred from the derivatives written"
        body = _at_estimate(parser, start, body, target) or parser.make(start, Op.PARTIAL, body, target)
    return body


def _at_estimate(parser: Parser, start: int, body: Term, target: Term) -> Term | None:
    """dL(β̂)/dβ is the derivative in β, taken at β̂."""
    root = squared_symbol(target) or plain(target)
    if body.op is not Op.APPLY or root.op is not Op.SYMBOL or root.data in body.names:
        return None
    for position, argument in enumerate(body.args):
        inner = squared_symbol(argument) if squared_symbol(target) else plain(argument)
        if inner is not None and inner.op is Op.SYMBOL and _undecorated(inner.data) == root.data:
            variable = symbol(fresh_name(root.data, body.names))
            return parser.make(start, Op.DERIVATIVE, variable, body.replaced((position,), variable), argument)
    return None


def _undecorated(name: str) -> str:
    return names.base_letter(name) + name[len(names.letter_of(name)) :].removesuffix("^{*}")


def fraction(parser: Parser, start: int) -> Term | None:
    """A derivative in Leibniz's notation, or None for an ordinary fraction."""
    top, top_end = parser.script_range()
    if not (_is_d(parser, top) or parser.texts[top] == "\\partial"):
        return None
    resume = parser.position
    parser.skip_script()
    bottom, bottom_end = parser.script_range()
    marked = _is_d(parser, bottom) or parser.texts[bottom] == "\\partial"
    parser.position = bottom + 1
    if not (marked and bottom + 1 < bottom_end and (names.starts_name(parser) or parser.peek() in ("(", "{"))):
        parser.position = resume
        return None
    parser.position = top + 1
    order = _order(parser) if parser.take("^") else 1
    first = parser.position
    targets = _targets(parser, bottom, bottom_end, order)
    if first == top_end:
        parser.position = bottom_end + 1
        return _differentiate(parser, start, _operand(parser), targets)
    body = _numerator(parser, first, top_end)
    parser.position = bottom_end + 1
    return _differentiate(parser, start, body, targets)


def _targets(parser: Parser, first: int, end: int, order: int) -> list[Term]:
    cuts = [p for p in parser.level(first) if p < end and (_is_d(parser, p) or parser.texts[p] == "\\partial")]
    parts = [parser.within(cut + 1, stop) for cut, stop in zip(cuts, [*cuts[1:], end], strict=True)]
    targets: list[Term] = []
    for part in parts:
        repeated = order > len(parts) and part.op is Op.POW and part.args[1].op is Op.NUMBER
        targets += [part.args[0]] * min(int(part.args[1].data), _HIGHEST_ORDER + 1) if repeated else [part]
    if len(targets) != order:
        raise parser.error("the orders above and below this derivative differ", first)
    if any(bare(target).op is Op.TRANSPOSE for target in targets):
        parser.remarks.opaque = "derivatives in a transposed variable"
    return targets[::-1]


def _integral(parser: Parser, start: int, count: int) -> Term:
    lower, upper = series.limits(parser)
    floor = None if lower is None else _lower_limit(parser, lower)
    outside = set(parser.texts[: parser.position])
    parser.integrals += count
    try:
        body, differentials = _integrand(parser, start, count)
    finally:
        parser.integrals -= count
    for differential in differentials:
        variable = _variable_of(parser, start, differential, outside)
        if variable != differential:
            body = node(Op.MUL, body, node(Op.PARTIAL, differential, variable))
        if variable.op is not Op.SYMBOL:
            body, variable = _abstracted(body, variable)
        if differential.op is not Op.PAREN:
            parser.learned.integration_variables.add(variable.data)
        body = parser.make(start, Op.INTEGRAL, variable, body, _domain(parser, variable, floor, upper))
    return body


def _lower_limit(parser: Parser, script: tuple[int, int]) -> Term:
    limit = parser.within(*script)
    return limit.args[1] if limit.op in (Op.EQ, Op.MEMBER) else limit


def _integrand(parser: Parser, start: int, count: int) -> tuple[Term, list[Term]]:
    if at_differential(parser):
        differentials = _differentials(parser, count)
        waiting, parser.integrals = parser.integrals, parser.integrals - count
        body = parser.product() if parser.starts_factor() else ONE
        parser.integrals = waiting
        return body, differentials
    if parser.peek() == "\\frac" and parser.peek(1) == "{" and _is_d(parser, parser.position + 2):
        resume, end = parser.position, parser.matching(parser.position + 1)
        parser.position += 2
        if at_differential(parser) and not _is_d(parser, end + 2):
            differentials = _differentials(parser, count)
            parser.close(resume + 1, "}")
            return parser.make(resume, Op.DIV, ONE, parser.argument()), differentials
        parser.position = resume
    body = parser.expression()
    if not at_differential(parser):
        if parser.peek() and parser.peek() not in (")", "]", "}", ","):
            raise parser.unexpected()
        raise parser.error("this integral has no differential", start)
    return body, _differentials(parser, count)


def _differentials(parser: Parser, count: int) -> list[Term]:
    found: list[Term] = []
    while len(found) < count and at_differential(parser):
        parser.advance()
        found.append(parser.primary() if parser.peek() == "(" else names.variable(parser))
        if parser.peek() == "(" and not parser.lexeme.spaced and len(names.bracket_content(parser)) == 1:
            raise parser.error("integrals against a measure are not understood")
    return found


def _variable_of(parser: Parser, start: int, differential: Term, outside: set[str]) -> Term:
    if differential.op is not Op.PAREN:
        return differential
    candidates = differential.names & parser.notation.integration_variables or differential.names
    # In d(σs + μ), the variable is the one that the limits and the rest of the side do not use.
    candidates = candidates - outside or candidates
    if len(candidates) != 1 and parser.learned is not parser.notation:
        raise parser.error("the variable of this integral is not clear", start)
    return symbol(min(candidates, default="x"))


def _abstracted(body: Term, cell: Term) -> tuple[Term, Term]:
    """Integrate over a cell such as x_i by giving it a name of its own."""
    indices = iter(cell.args)
    variable = symbol("".join(str(next(indices)) if character == "#" else character for character in cell.data))

    def rename(term: Term) -> Term:
        if term.op is Op.SLOT and term.args[0] == cell:
            return Term(Op.SLOT, (variable,), variable.data, term.span)
        return variable if term == cell else term.map(rename)

    return rename(body), variable


def _domain(parser: Parser, variable: Term, floor: Term | None, upper: Term | None) -> Term:
    if floor is not None and upper is not None:
        return node(Op.INTERVAL, floor, upper, data="[]")
    if upper is not None:
        raise UnreadError("this integral has only an upper limit", *(upper.span or (0, 0)))
    if floor is None or floor == variable:
        return Term(Op.WHOLE, data=sets.label_of(parser, variable.data))
    return sets.own_set(parser, variable, sets.as_set(floor))


def evaluated(parser: Parser, start: int, body: Term, lower: tuple[int, int]) -> Term:
    """`[F(x)]_a^b`, with limits so that an infinite end makes sense."""
    floor = parser.within(*lower)
    parser.advance()
    ceiling = parser.argument()
    if floor.op is Op.EQ:
        variable, floor = floor.args
        ceiling = ceiling.args[1] if ceiling.op is Op.EQ else ceiling
    else:
        candidates = (body.names & parser.notation.integration_variables or body.names) - floor.names - ceiling.names
        if len(candidates) != 1 and parser.learned is not parser.notation:
            raise parser.error("the variable of this evaluation is not clear", start)
        variable = symbol(min(candidates, default="x"))
    if variable.op is not Op.SYMBOL:
        raise parser.error("the variable of this evaluation is not clear", start)
    difference = node(Op.LIMIT, variable, body, ceiling, data="-") - node(Op.LIMIT, variable, body, floor, data="+")
    return parser.make(start, Op.PAREN, difference, data="(")


def named(parser: Parser, name: names.Name) -> Term | None:
    if name.letter == "\\mathrm{lim}":
        return _limit(parser, name.start)
    if name.letter != "\\mathrm{d}" or not (names.starts_name(parser) or parser.peek() == "("):
        return None
    body = _numerator(parser)
    if parser.peek() == "/" and parser.word(1) == "d":
        parser.position += 2
        return _differentiate(parser, name.start, body, [_target(parser)])
    if body.op not in (Op.SYMBOL, Op.APPLY):
        raise parser.error("this differential stands outside an integral", name.start)
    label = f"\\mathrm{{d}}{body.data.removesuffix('{}')}"
    parser.remarks.vague[label] = f"the differential ${label}$ is read as a symbol"
    return parser.make(name.start, Op.SYMBOL, data=label)


def _limit(parser: Parser, start: int) -> Term:
    script, _ = series.limits(parser)
    first, end = script or (start, start)
    arrows = [p for p in range(first, end) if parser.texts[p] in ("\\to", "\\downarrow", "\\uparrow", "\\searrow")]
    if len(arrows) != 1:
        raise parser.error("this limit does not say what tends to what", start)
    side = {"\\to": "", "\\uparrow": "-"}.get(parser.texts[arrows[0]], "+")
    for suffix in (["^", "+"], ["^", "-"], ["^", "{", "+", "}"], ["^", "{", "-", "}"], ["+"], ["-"]):
        if parser.texts[end - len(suffix) : end] == suffix:
            side, end = "+" if "+" in suffix else "-", end - len(suffix)
            break
    variable, point = parser.within(first, arrows[0]), parser.within(arrows[0] + 1, end)
    if variable.op is not Op.SYMBOL:
        raise parser.error("the variable of this limit is not understood", first)
    begin = parser.position
    terms = [parser.signed()]
    while parser.peek() in ("+", "-") and series.next_term_uses(parser, [variable.data]):
        terms.append(parser.signed())
    body = terms[0] if len(terms) == 1 else parser.make(begin, Op.ADD, *terms)
    return parser.make(start, Op.LIMIT, variable, body, point, data=side)
