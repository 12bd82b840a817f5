"""Integrals, wherever their differential stands, and those that have none."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ....symbolic.terms.printing import to_tex
from ....symbolic.terms.term import (
    BINDERS,
    INFINITY,
    NAMED,
    ONE,
    REALS,
    ZERO,
    Op,
    Term,
    bare,
    fresh_name,
    node,
    plain,
    symbol,
)
from . import names, ranges, sets
from . import vocabulary as words
from .cursor import is_uninterpreted
from .evaluation import value_at
from .letters import base_letter, is_capital, letter_of, stem_of
from .notation import Topic

if TYPE_CHECKING:
    from .parser import Parser

_IN_SPACE = "integrals over a region in several dimensions"
_MOST_SPARED_SIGNS = 6
_USUAL_VARIABLES = frozenset({"x", "y", "t", "\\theta"})
_PROCESS = re.compile(r"([BMNWXZ])_\{?([stu]|\\tau)\}?")
"""The limits of ∫ dWₜ are values of t, and not of Wₜ."""
_MEASURES = frozenset({"\\mu", "\\nu", "P", "Q", "\\mathbb{P}", "\\mathbb{Q}", "m", "S", "V", "A", "\\Omega"})


def at_differential(parser: Parser) -> bool:
    if not parser.integrals or not parser.is_d(parser.position):
        return False
    if parser.word() or (parser.peek(1) == "^" and "d" not in parser.notation.declared):
        return True
    if not names.starts_name(parser, 1):
        return parser.peek(1) == "(" and "d" not in parser.notation.variables
    later = [position for position in parser.level(parser.position + 1) if parser.is_d(position)]
    return (
        "d" not in parser.notation.declared
        or len(later) < parser.integrals
        or "\\int" in parser.texts[parser.position :]
    )


def integral(parser: Parser) -> Term:
    start, sign = parser.position, parser.advance()
    if sign.startswith(("\\o", "\\idots")):
        parser.remarks.opaque = "integrals of this kind"
    lower, upper = ranges.limits(parser)
    opaque = parser.remarks.opaque
    region = [item.term for item in parser.listing(*lower)] if lower else []
    if lower and upper is None and parser.texts[lower[0]] == "\\partial":
        parser.remarks.opaque = opaque  # a boundary is one more region
    outside = set(parser.texts[: parser.position])
    body, differentials = _integrand(parser, words.INTEGRALS[sign])
    if words.INTEGRALS[sign] > 1 and (len(differentials) < words.INTEGRALS[sign] or upper):
        parser.remarks.opaque = _IN_SPACE
    dimensions = {each.args[0]: each.args[1] for each in differentials if each.op is Op.POW}
    differentials = [each.args[0] if each.op is Op.POW else each for each in differentials]
    if len(differentials) > words.INTEGRALS[sign] and upper:
        parser.remarks.opaque = _IN_SPACE
    is_a_variable = len(region) == 1 and region[0].op is Op.SYMBOL and not is_capital(region[0].data)
    if not differentials and upper is None and is_a_variable and region[0].data in body.names:
        differentials = region  # ∫_z p(z)
    elif not differentials:
        body, variable = _without_differential(parser, body, outside)
        differentials = [variable]
    if (
        lower
        and upper is None
        and not (len(differentials) == len(region) == 1 and _is_plain(region[0], differentials[0]))
    ):
        body, region = (
            node(
                Op.MUL,
                ranges.weight(parser, lower, differentials, "integrals over a region"),
                node(Op.PAREN, body, data="("),
            ),
            [],
        )
    for differential in differentials:
        if upper is not None and (process := _PROCESS.fullmatch(to_tex(differential))):
            differential = _measure(parser, start, symbol(process[1]), [symbol(process[2])])
        is_measure = _is_measure(differential, body)
        body, variable = _with_variable(parser, body, differential, outside)
        domain = _domain(parser, variable, region, upper)
        if is_measure and domain.op is Op.NAMED_SET:  # or dμ and dν would only be two names for the variable
            body = node(Op.MUL, body, _measure(parser, start, differential, [variable]))
        if differential in dimensions:
            body, domain = _in_space(parser, body, variable, domain, dimensions[differential], outside)
        sifted = _sifted(parser, start, variable, body, domain)
        body = sifted or parser.make(start, Op.INTEGRAL, variable, body, domain)
    return body


def _in_space(
    parser: Parser, body: Term, variable: Term, domain: Term, dimension: Term, outside: set[str]
) -> tuple[Term, Term]:
    """∫ d³x runs over a set of which nothing is known, and fields are written without their argument."""
    if domain.op is Op.WHOLE:
        domain = Term(Op.NAMED_SET, data=f"\\mathbb{{R}}^{{{to_tex(dimension)}}}")
    elif domain.op is not Op.NAMED_SET or domain == REALS:
        parser.remarks.opaque = _IN_SPACE
    parser.remarks.vague[None] = "of an integral in several dimensions, only its linearity is known"
    points = {name for name in body.names if base_letter(name) == base_letter(variable.data)} - {variable.data}
    fields = set() if variable.data in body.names else body.names - outside
    return _as_functions(parser, body, variable, points | fields) if points | fields else body, domain


def _sifted(parser: Parser, start: int, variable: Term, body: Term, domain: Term) -> Term | None:
    """∫ f(x) δ(x − a) dx over the whole line is the value of f at a."""
    is_line = domain == REALS or (domain.op is Op.INTERVAL and tuple(map(plain, domain.args)) == (-INFINITY, INFINITY))
    is_named = parser.notation.mentions(Topic.DIRAC_DELTA)
    if not (is_line or (is_named and domain.op is Op.WHOLE)) or (
        not is_named and "\\delta" in parser.notation.declared
    ):
        return None
    factors = list(body.args) if body.op is Op.MUL else [body]
    for position, factor in enumerate(factors):
        if factor.op is Op.APPLY and factor.data in ("\\delta", "\\delta{}") and len(factor.args) == 1:
            if (point := _zero_of(bare(factor.args[0]), variable)) is not None:
                rest = [*factors[:position], *factors[position + 1 :]] or [ONE]
                value = rest[0] if len(rest) == 1 else node(Op.MUL, *rest)
                return parser.make(start, Op.PAREN, value_at(value, variable, point), data="(")
    return None


def _zero_of(difference: Term, variable: Term) -> Term | None:
    """Of x, x − a, a − x or x + a."""
    first, *others = difference.args if difference.op is Op.ADD else [difference]
    if not others:
        return ZERO if first == variable else None
    second = others[0]
    point = (second.args[0] if second.op is Op.NEG else -second) if first == variable else None
    point = first if second == -variable else point
    return None if len(others) > 1 or point is None or variable.data in point.names else point


def _is_plain(region: Term, variable: Term) -> bool:
    region = region.args[1] if region.op is Op.MEMBER and region.args[0] == variable else region
    return region == variable or sets.as_set(region).op in (Op.INTERVAL, Op.NAMED_SET)


def _integrand(parser: Parser, count: int) -> tuple[Term, list[Term]]:
    outer, waiting = parser.differentials, parser.integrals
    parser.differentials, parser.integrals = [], waiting + count
    try:
        if at_differential(parser):
            found = _differentials(parser, count)
            parser.integrals = waiting
            parser.take("\\cdot")
            return parser.product() if parser.starts_factor() else ONE, found
        parser.body_start = parser.position
        body = parser.expression() if _differential_follows(parser) else parser.signed()
        found, outer = parser.differentials[:count], outer + parser.differentials[count:]
        found += _differentials(parser, count - len(found))
        if found and not waiting and _ends_in_differentials(parser):  # one ∫ for ds da
            parser.integrals = _MOST_SPARED_SIGNS
            found += _differentials(parser, _MOST_SPARED_SIGNS)
        return body, found
    finally:
        parser.differentials, parser.integrals = outer, waiting


def _ends_in_differentials(parser: Parser) -> bool:
    is_d = parser.is_d(parser.position) and names.starts_name(parser, 1)
    return is_d and "d" not in parser.notation.declared


def _differential_follows(parser: Parser) -> bool:
    """Before the next integral that is a term of its own."""
    level, after_sign = parser.level(parser.position), False
    for position in level:
        after_sign |= parser.texts[position] in words.SIGNS
        if after_sign and parser.texts[position] in words.INTEGRALS:
            return False
        if parser.is_d(position):
            return True
    return False


def _differentials(parser: Parser, count: int) -> list[Term]:
    found: list[Term] = []
    while len(found) < count and at_differential(parser):
        start = parser.position
        parser.advance()
        dimension = parser.argument() if parser.take("^") else None
        if dimension is not None and (parser.peek() == "(" or parser.word()):
            parser.remarks.opaque = _IN_SPACE
        if parser.peek() == "(" or parser.word() in words.FUNCTIONS:
            waiting, parser.integrals = parser.integrals, 1
            inner = parser.primary()
            parser.integrals = waiting
            found.append(inner if inner.op is Op.PAREN else node(Op.PAREN, inner, data="("))
            continue
        variable = names.variable(parser)
        if parser.peek() == "^" or (variable.data in ("\\Delta", "\\delta") and names.starts_name(parser)):
            parser.remarks.opaque = "an integral whose variable is not clear"
        called = parser.peek() == "(" and not parser.lexeme.spaced
        if called and (
            names.is_call_on_a_letter(parser) or _MEASURES & {variable.data} or base_letter(variable.data).isupper()
        ):
            variable = _measure(parser, start, variable, [item for group in parser.arguments() for item in group])
        if dimension is not None and variable.op is not Op.SYMBOL:
            parser.remarks.opaque = _IN_SPACE
        elif dimension is not None:
            variable = node(Op.POW, variable, dimension)
        found.append(variable)
    return found


def _is_measure(differential: Term, body: Term) -> bool:
    name = differential.data if differential.op in (Op.SYMBOL, Op.INDEXED) else ""
    return letter_of(name) in _MEASURES and name not in body.names


def _measure(parser: Parser, start: int, measure: Term, arguments: list[Term]) -> Term:
    """dF(x) stands for w(x) dx, with a weight of which nothing is known."""
    if arguments[0].op is not Op.SYMBOL:
        parser.remarks.opaque = "integrals against a measure"
    pattern = f"\\mathrm{{d}}{measure.data}({', '.join('#' * len(arguments))})"
    return parser.uninterpreted(
        start, pattern, *measure.args, *arguments, about="integrals against a measure", scalar=True
    )


def in_measure(parser: Parser, name: names.Name) -> Term | None:
    """The factor μ(dx)."""
    if not (parser.integrals and parser.peek() == "(") or parser.differentials:
        return None
    level = parser.level(parser.position + 1)
    places = [
        p for p in level[:-1] if parser.is_d(p) and parser.texts[p - 1] in ("(", ",") and parser.texts[p + 1] != ","
    ]
    if len(places) != 1 or not names.starts_name(parser, places[0] + 1 - parser.position):
        return None
    measure, opener = names.term_of(parser, name), parser.position
    label, operands = names.label(parser, opener + 1, places[0])
    parser.position = places[0] + 1
    variable = names.variable(parser)
    rest, others = names.label(parser, parser.position, end := parser.matching(opener))
    parser.position = end
    parser.close(opener, ")")
    parser.differentials.append(variable)
    arguments = *measure.args, *operands, variable, *others
    pattern = f"{measure.data}({label}\\mathrm{{d}}#{rest})"
    return parser.uninterpreted(name.start, pattern, *arguments, about="integrals against a measure", scalar=True)


def in_numerator(parser: Parser, start: int) -> Term | None:
    """The fraction f(x) dx / g(x), less its differential."""
    first, end = parser.script_range()
    places = [
        p for p in parser.level(first) if p < end - 1 and parser.is_d(p) and parser.texts[p - 1] not in ("^", "_")
    ]
    if not (parser.integrals and places) or parser.is_d(end + 2) or parser.peek() != "{":
        return None
    resume, parser.position = parser.position, places[0]
    found = _differentials(parser, parser.integrals)
    if not found or parser.position != end:
        parser.position = resume
        return None
    top = parser.within(first, places[0]) if places[0] > first else ONE
    if top.op is Op.ADD:
        raise parser.error("this differential multiplies only one term of its numerator", places[0])
    parser.position = end + 1
    parser.differentials += found
    return parser.make(start, Op.DIV, top, parser.argument())


def _free_symbols(term: Term) -> set[str]:
    return {inner.data for inner in term.walk() if inner.op is Op.SYMBOL} & term.names


def _without_differential(parser: Parser, body: Term, outside: set[str]) -> tuple[Term, Term]:
    parser.remarks.abstraction = "an integral with no differential"
    arguments = {part.data for term in body.walk() if term.op is Op.APPLY for part in term.args if part.op is Op.SYMBOL}
    free = _free_symbols(body) - outside
    candidates = free & arguments or free & (parser.notation.integration_variables | _USUAL_VARIABLES)
    if len(candidates) == 1 and (arguments or len(free) == 1):
        return body, symbol(candidates.pop())
    variable = symbol(fresh_name("x", body.names))
    return _as_functions(parser, body, variable, body.names), variable


def _as_functions(parser: Parser, term: Term, variable: Term, varying: frozenset[str] | set[str]) -> Term:
    """In ∫ f, the f stands for f(x)."""
    if term.op in BINDERS:
        varying = varying - term.args[0].names
    if term.op in (Op.DENSITY, Op.PARTIAL, Op.EXPECT):
        parser.remarks.opaque = "an integral whose variable is not written"
    inner = term if term.op is Op.INDEXED else term.map(lambda part: _as_functions(parser, part, variable, varying))
    if term.op not in NAMED or term.data not in varying or is_uninterpreted(term):
        return inner
    # It gets a name of its own, since it has one more argument than it has elsewhere.
    pattern = f"{term.data}({', '.join('#' * (len(term.args) + 1 - term.data.count('#')))})"
    scalar = stem_of(term.data) not in parser.notation.matrices and "\\mathbf" not in term.data
    function = parser.uninterpreted(
        0, pattern, *inner.args, variable, about="functions without their argument", scalar=scalar
    )
    return Term(function.op, function.args, function.data, term.span)


def _with_variable(parser: Parser, body: Term, differential: Term, outside: set[str]) -> tuple[Term, Term]:
    notation, variable = parser.notation, differential
    if is_uninterpreted(differential):
        variable = differential.args[differential.data.partition("(")[0].count("#")] if differential.args else variable
        variable = variable if variable.op is Op.SYMBOL else symbol("x")
        body = node(Op.MUL, body, differential)
    elif differential.op is Op.PAREN:
        free = _free_symbols(differential)
        candidates = free & notation.integration_variables or free
        # In d(σs + μ), the variable is the one that the limits and the rest of the side do not use.
        candidates = candidates - outside or candidates
        if len(candidates) != 1:
            parser.remarks.opaque = "an integral whose variable is not clear"
        variable = symbol(min(candidates, default="x"))
        return node(Op.MUL, body, node(Op.PARTIAL, differential, variable)), variable
    elif differential.op is not Op.SYMBOL:
        body, variable = ranges.over_cell(parser, body, differential)
    parser.learned.integration_variables.add(variable.data)
    for term in body.walk():
        runs = (
            term.op in (Op.SYMBOL, Op.APPLY)
            and term.data.endswith(f"_{{{variable.data}}}")
            and variable not in term.args
        )
        if runs and not is_uninterpreted(term):  # the s of ∫ X_s ds
            parser.learned.slot_items[letter_of(term.data), 1, 0].add("…")
    free = _free_symbols(body) - {variable.data}
    if _is_measure(variable, body):
        return _as_functions(parser, body, variable, body.names - outside), variable
    functions = {name for name in free if letter_of(name) in ("f", "g") and variable.data not in body.names}
    return (_as_functions(parser, body, variable, functions) if functions else body), variable


def _domain(parser: Parser, variable: Term, region: list[Term], upper: Term | None) -> Term:
    floor = region[0] if region else None
    if floor is not None and floor.op in (Op.EQ, Op.MEMBER) and (upper is not None or floor.args[0] == variable):
        floor = floor.args[1] if floor.op is Op.MEMBER or upper is not None else floor
    if len(region) > 1 or (floor is None and upper is not None):
        parser.remarks.opaque = "this kind of set"
    if floor is not None and upper is not None:
        return node(Op.INTERVAL, floor, upper.args[1] if upper.op is Op.EQ else upper, data="[]")
    if floor is None or floor == variable:
        return Term(Op.WHOLE, data=sets.label_of(parser, variable.data))
    return sets.own_set(parser, variable, sets.as_set(floor))
