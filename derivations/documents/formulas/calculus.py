"""Derivatives, differentials, gradients and limits."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....symbolic.terms.lowering import in_terms_of_square, squared_symbol
from ....symbolic.terms.printing import to_tex
from ....symbolic.terms.term import INFINITY, NAMED, ONE, ZERO, Op, Term, bare, fresh_name, plain, symbol
from . import evaluation, names, ranges, series
from . import vocabulary as words
from .cursor import is_uninterpreted, tex_of
from .letters import base_letter, letter_of, stem_of
from .lexemes import depth_change

if TYPE_CHECKING:
    from .parser import Parser

DIFFERENTIAL = "{\\mathrm{d}#}{}"
GRADIENT = "\\nabla "
OPERATOR_ALONE = "a derivative as an operator by itself"
_DIRECTIONS = words.MARKS | words.BARS | {"/"}
_OPERATORS = ("\\partial", "\\nabla")
_HIGHEST_ORDER = 6
_ORDERS_DIFFER = "a derivative whose orders above and below differ"
_USUAL_VARIABLES = frozenset("rstuvwxyz") | {"\\theta", "\\phi", "\\varphi", "\\tau"}


def operator(parser: Parser) -> Term:
    start = parser.position
    command = parser.advance()
    primed = parser.take("'")
    script, power = ranges.limits(parser)
    order = _order(parser, power)
    if primed or (script and _DIRECTIONS.issuperset(parser.texts[slice(*script)])):
        parser.remarks.opaque = "a derivative in a direction or frame that is only marked"
        pattern = tex_of(parser.lexemes[start : parser.position]) + " #"
        return parser.uninterpreted(start, pattern, _operand(parser), about=parser.remarks.opaque)
    if command == "\\nabla" and order > 2:
        parser.remarks.opaque = "higher powers of ∇"
    elif command == "\\nabla" and order == 2:
        parser.remarks.vague[None] = "∇² is read as the Hessian, and may be the Laplacian"
    if command == "\\nabla" and parser.take("\\cdot", "\\times"):
        parser.remarks.opaque = "the divergence and the curl"
    if script:
        targets = [item.term for item in parser.listing(*script)]
        letters = targets[0].args if command == "\\partial" and targets[0].op is Op.MUL else ()
        if len(targets) == 1 and letters and all(letter.data in _USUAL_VARIABLES for letter in letters):
            targets = list(letters)  # ∂_{xy}
        elif len(targets) > 1 or plain(targets[0]).op not in (*NAMED, Op.POW):
            parser.remarks.opaque = "a derivative with this kind of subscript"
        body = _running_on(parser, parser.position, _operand(parser, _OPERATORS), targets)
        return _differentiate(parser, start, body, targets * order)
    if command == "\\partial":
        return _slashed_partial(parser, start, order)
    return _gradient(parser, start, order)


def _gradient(parser: Parser, start: int, order: int) -> Term:
    """Of a function of one argument, in that argument. Any other gradient of a name is a quantity of its own."""
    resume = parser.position
    body = parser.primary() if names.starts_name(parser) else ONE  # ∇f(x)ᵀd is (∇f(x))ᵀd
    if body.op not in NAMED or is_uninterpreted(body):
        parser.position = resume
        operand = _operand(parser, _OPERATORS)
        if parser.remarks.opaque or order > 1 or (point := _only_point(operand)) is None:
            return parser.make(start, Op.PAREN, _term_by_term(parser, operand, GRADIENT * order), data="(")
        parser.remarks.vague[None] = "a gradient is taken to be in the argument of its functions"
        return parser.make(start, Op.PARTIAL, operand, point)
    indices = body.args[: body.data.count("#")]
    if body.op is not Op.APPLY or len(body.args) != len(indices) + 1:
        name = GRADIENT * order + body.data
        parser.remarks.vague[name] = "a gradient that does not name its variable is read as a quantity of its own"
        return parser.make(start, body.op, *body.args, data=name)
    point = plain(body.args[-1])
    known = (parser.notation.signatures.get(stem_of(body.data)) or (point,))[-1]
    variable = known if known.op is Op.SYMBOL and all(known.data not in i.names for i in indices) else symbol("u")
    slope = body.with_args((*indices, variable))
    for _ in range(order - 1):
        slope = Term(Op.DERIVATIVE, (variable, slope, variable))
    return parser.make(start, Op.DERIVATIVE, variable, slope, body.args[-1])


def _term_by_term(parser: Parser, operand: Term, sign: str) -> Term:
    """Of a gradient that does not name its variable, it is only known that it is additive."""
    parser.remarks.abstraction = "a gradient that does not name its variable"
    term = bare(operand)
    if term.op in (Op.ADD, Op.NEG):
        return term.map(lambda part: _term_by_term(parser, part, sign))
    if term.op is Op.MUL and len(term.args) == 2 and term.args[0].op is Op.NUMBER:
        return term.replaced((1,), _term_by_term(parser, term.args[1], sign))
    if term.op in (Op.SYMBOL, Op.INDEXED) and not is_uninterpreted(term):
        return Term(term.op, term.args, sign + term.data, term.span)
    if not term.ops <= {Op.SYMBOL, Op.MUL, Op.PAREN} or not term.names.isdisjoint(parser.bound):
        parser.remarks.opaque = parser.remarks.abstraction
    # It is named by its text: as a function of the value, it would vanish wherever the value does.
    return Term(Op.SYMBOL, (), f"{sign}({to_tex(term)})", term.span)


def _only_point(operand: Term) -> Term | None:
    """The x of ∇(f(x) + g(x)): the one argument of every function."""
    applied = [term for term in operand.walk() if term.op is Op.APPLY]
    points = {tuple(map(plain, term.args[term.data.count("#") :])) for term in applied}
    if len(points) != 1 or Op.DENSITY in operand.ops or any(map(is_uninterpreted, applied)):
        return None
    [arguments] = points
    is_free = len(arguments) == 1 and arguments[0].op in (Op.SYMBOL, Op.INDEXED) and arguments[0].names <= operand.names
    return arguments[0] if is_free else None


def _slashed_partial(parser: Parser, start: int, order: int) -> Term:
    body = _numerator(parser) if parser.starts_factor() else None
    if parser.peek() != "/" or parser.peek(1) != "\\partial":
        parser.remarks.opaque = "a ∂ that names no variable, such as a boundary or a subdifferential"
        return parser.make(start, Op.APPLY, body or ONE, data="\\partial")
    parser.advance()
    targets: list[Term] = []
    while len(targets) < order and parser.take("\\partial"):
        target = _target(parser)
        targets += [target] * (_order(parser, parser.argument()) if order > 1 and parser.take("^") else 1)
    if len(targets) != order:
        parser.remarks.opaque = _ORDERS_DIFFER
    return _differentiate(parser, start, body or _operand(parser), targets[::-1])


def _numerator(parser: Parser, *extent: int) -> Term:
    """A symbol that is differentiated does not count as standing alone."""
    bare_use = set(parser.learned.variables)
    body = parser.within(*extent) if extent else parser.factor()
    if body.op is Op.SYMBOL:
        parser.learned.variables.intersection_update(bare_use)
    return body


def _order(parser: Parser, order: Term | None) -> int:
    if order is None or (order.op is Op.NUMBER and order.data in range(1, _HIGHEST_ORDER + 1)):
        return int(order.data) if order else 1
    parser.remarks.opaque = "derivatives whose order is not a small number"
    return 1


def _running_on(parser: Parser, start: int, body: Term, targets: list[Term]) -> Term:
    """Before a term with no brackets around it, a derivative may cover the later terms that use its variable."""
    letters = [name for target in targets for name in target.names if name in parser.texts]
    choice = "derivative-reach", "the derivative running on over the next term", "the derivative of one term"
    later = series.later_terms(parser, letters, choice) if bare(body) is body else []
    return parser.make(start, Op.ADD, body, *later) if later else body


def _operand(parser: Parser, operators: tuple[str, ...] = ()) -> Term:
    """It ends at the next of the `operators`, as in ∂ₓu ∂ₓv."""
    # Inside brackets, as in (∂ − m)ψ, a minus starts the next term.
    is_signed = parser.peek() == "-" and sum(map(depth_change, parser.texts[: parser.position])) <= 0
    if not (parser.starts_factor() or is_signed):
        parser.remarks.opaque = OPERATOR_ALONE
        return ONE
    start = parser.own_bracket = parser.position
    if parser.peek() not in ("(", "[", "\\{"):
        stop = _ends(parser) + ("\\cdot", "\\times") * (parser.peek() != "-")
        body = parser.signed(stop + operators)
        is_weight = body.names <= set(parser.texts[start - 2 : start]) and Op.APPLY not in body.ops  # ∂ᵣ r² ∂ᵣ u
        if parser.peek() in operators and parser.choose(
            "next-derivative", is_weight, "a derivative inside the one before it", "a product of derivatives"
        ):
            return parser.multiply(start, [body, *parser.factors(stop)])
        return body
    factors = [parser.factor()]
    if parser.starts_factor():
        usual = factors[0].op is not Op.PAREN
        if parser.choose(
            "derivative-scope", usual, "the whole product differentiated", "only the bracket differentiated"
        ):
            factors += parser.factors(_ends(parser))
    return parser.multiply(start, factors)


def _ends(parser: Parser) -> tuple[str, ...]:
    """An evaluation bar applies to the derivative, and not to what is differentiated."""
    bars = [position for position in parser.level(parser.position) if parser.texts[position] == "|"]
    return ("|",) * bool(len(bars) % 2 and parser.texts[bars[-1] + 1] == "_")


def _target(parser: Parser) -> Term:
    return parser.primary() if parser.peek() in ("(", "{") else names.variable(parser)


def _differentiate(parser: Parser, start: int, body: Term, targets: list[Term]) -> Term:
    function = body
    for target in targets:
        if plain(target).op is Op.POW and plain(target).args[1].names:
            parser.remarks.opaque = "a derivative in a letter with an upper index"
        if function.op is Op.SYMBOL and function != target and Op.INDEXED not in target.ops:
            parser.learned.dependents[function.data].append(plain(target))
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
    return base_letter(name) + name[len(letter_of(name)) :].removesuffix("^{*}").replace("'", "")


def fraction(parser: Parser, start: int) -> Term | None:
    """A derivative in Leibniz's notation, or None for an ordinary fraction."""
    top, top_end = parser.script_range()
    below = [each.text for each in parser.lexemes[top_end + 2 : top_end + 5]]
    if below == ["D", "t", "}"] and parser.lexemes[top].text == "D":
        parser.remarks.opaque = "material derivatives"
    if not (parser.is_d(top) or parser.texts[top] == "\\partial"):
        return None
    resume = parser.position
    if any(parser.texts[position] == "/" for position in parser.level(top) if position < top_end):
        return None  # a quotient of derivatives
    parser.skip_script()
    bottom, bottom_end = parser.script_range()
    marked = parser.is_d(bottom) or parser.texts[bottom] == "\\partial"
    parser.position = bottom + 1
    if not (
        marked
        and bottom + 1 < bottom_end < len(parser.lexemes)
        and (names.starts_name(parser) or parser.peek() in ("(", "{"))
    ):
        parser.position = resume
        return None
    parser.position = top + 1
    order = _order(parser, parser.argument() if parser.take("^") else None)
    first = parser.position
    targets = _targets(parser, bottom, bottom_end, order)
    if first == top_end:
        parser.position = bottom_end + 1
        point = None
        if evaluation.at_bar(parser):
            parser.position += 2
            point = parser.script()
        body = _running_on(parser, parser.position, _operand(parser), targets)
        derivative = _differentiate(parser, start, body, targets)
        return evaluation.at_point(parser, start, derivative, point) if point else derivative
    body = _numerator(parser, first, top_end)
    parser.position = bottom_end + 1
    derivative = _differentiate(parser, start, body, targets)
    named = names.starts_name(parser, first - parser.position) and "(" not in parser.texts[first:top_end]
    return evaluation.at_arguments(parser, start, body, derivative) if named else derivative


def _targets(parser: Parser, first: int, end: int, order: int) -> list[Term]:
    cuts = [p for p in parser.level(first) if p < end and (parser.is_d(p) or parser.texts[p] == "\\partial")]
    parts = [parser.within(cut + 1, stop) for cut, stop in zip(cuts, [*cuts[1:], end], strict=True)]
    targets: list[Term] = []
    for part in parts:
        repeated = order > len(parts) and part.op is Op.POW and part.args[1].op is Op.NUMBER
        targets += [part.args[0]] * min(int(part.args[1].data), _HIGHEST_ORDER + 1) if repeated else [part]
    if len(targets) != order:
        parser.remarks.opaque = parser.remarks.opaque or _ORDERS_DIFFER
    if any(bare(target).op is Op.TRANSPOSE for target in targets):
        parser.remarks.opaque = "derivatives in a transposed variable"
    return targets[::-1]


def named(parser: Parser, name: names.Name) -> Term | None:
    if name.letter == "\\mathrm{lim}":
        return _limit(parser, name.start)
    if _is_slashed_operator(parser, name):
        parser.position += 2
        target = _target(parser)
        return _differentiate(parser, name.start, _operand(parser), [target])
    if not (names.starts_name(parser) or parser.peek() == "(") or not _is_differential(parser, name):
        return None
    body = _numerator(parser)
    if parser.peek() == "/" and parser.is_d(parser.position + 1):
        parser.position += 2
        return _differentiate(parser, name.start, body, [_target(parser)])
    if body.op is Op.POW and name.letter != "d" and bare(body.args[0]).op in NAMED:  # ds² is (ds)²
        return parser.make(name.start, Op.POW, _differential(parser, name, body.args[0]), body.args[1])
    return _differential(parser, name, body)


def _is_slashed_operator(parser: Parser, name: names.Name) -> bool:
    """As d/dx. Nobody leaves a factor d above and below."""
    is_d = name.letter in ("d", "\\mathrm{d}") and parser.peek() == "/" and parser.is_d(parser.position + 1)
    return is_d and names.starts_name(parser, 2)


def _is_differential(parser: Parser, name: names.Name) -> bool:
    """An italic d is one where it never stands alone, as a factor would."""
    if name.letter != "d":
        return name.letter == "\\mathrm{d}"
    notation = parser.notation
    if (parser.peek(1), parser.peek(2)) == ("/", "d") and names.starts_name(parser, 3):
        return "d" not in notation.declared
    if parser.learned is notation or "d-alone" in notation.flags or "d" in notation.declared | set(parser.bound):
        return False
    bracket = parser.peek() == "(" and "d-before-name" in notation.flags and "," not in names.bracket_content(parser)
    letter = parser.peek() in _USUAL_VARIABLES and parser.peek(1) not in ("^", "_") and not parser.lexeme.spaced
    return (bracket and "d" not in notation.functions) or letter


def _differential(parser: Parser, name: names.Name, body: Term) -> Term:
    scalar = not any(stem_of(inner) in parser.notation.matrices or "{" in inner[:-2] for inner in body.names)
    if body.op not in (Op.SYMBOL, Op.APPLY) or (scalar and body.data.islower()):
        return parser.uninterpreted(name.start, "\\mathrm{d}#", body, about="differentials", scalar=scalar)
    label = f"\\mathrm{{d}}{body.data.removesuffix('{}')}"
    parser.remarks.vague[label] = f"the differential ${label}$ is read as a symbol"
    return parser.make(name.start, Op.SYMBOL, data=label)


def _limit(parser: Parser, start: int) -> Term:
    resume = parser.position
    script, _ = ranges.limits(parser)
    first, end = script or (start, start)
    arrows = [
        p
        for p in range(first, end)
        if parser.texts[p] in ("\\to", "\\downarrow", "\\uparrow", "\\searrow", "\\nearrow")
    ]
    counted = end == first + 1 and parser.texts[first] in "nkmN"  # lim_n
    if counted:
        return _limit_of(parser, start, parser.within(first, end), INFINITY, "")
    if len(arrows) != 1 or any(text in (",", "\\substack") for text in parser.texts[first:end]):
        parser.position = resume
        return series.other_operator(parser, start, "\\lim")
    side = {"\\to": "", "\\uparrow": "-", "\\nearrow": "-"}.get(parser.texts[arrows[0]], "+")
    for suffix in (["^", "+"], ["^", "-"], ["^", "{", "+", "}"], ["^", "{", "-", "}"], ["+"], ["-"]):
        if parser.texts[end - len(suffix) : end] == suffix:
            side, end = "+" if "+" in suffix else "-", end - len(suffix)
            break
    variable, point = parser.within(first, arrows[0]), parser.within(arrows[0] + 1, end)
    return _limit_of(parser, start, variable, point, side)


def _limit_of(parser: Parser, start: int, variable: Term, point: Term, side: str) -> Term:
    root = squared_symbol(variable)
    variable = root or variable
    if variable.op is not Op.SYMBOL:
        parser.remarks.opaque = "a limit in something other than one symbol"
        variable = symbol(min(variable.names, default="x"))
    begin = parser.body_start = parser.position
    parser.bound.append(variable.data)  # the n of aₙ runs
    terms = [parser.signed(), *series.later_terms(parser, [variable.data])]
    body = terms[0] if len(terms) == 1 else parser.make(begin, Op.ADD, *terms)
    parser.bound.pop()
    if root:
        variable = symbol(fresh_name(root.data, body.names | root.names))
        body, side = in_terms_of_square(body, root, variable), side or "+" * (point == ZERO)
    return parser.make(start, Op.LIMIT, variable, body, point, data=side)
