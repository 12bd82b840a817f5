"""Expectations, variances and covariances: where they end, and what their subscripts say."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....symbolic.terms.term import Op, Term, bare, call, node
from . import conjugates, distributions, information, names, probability, ranges, vectors
from .averages import averaged, divergence, in_its_variables, weight_in
from .cursor import tex_of
from .letters import base_letter, stem_of
from .notation import Notation, Topic
from .probability import OPENERS, could_be_event, is_statement, setting_of

if TYPE_CHECKING:
    from .parser import Parser

_EXPECTATIONS = ("\\mathbb{E}", "\\mathrm{E}", "\\mathbf{E}", "\\mathcal{E}", "E")
_VARIANCES = ("\\mathrm{Var}", "\\mathrm{var}", "\\mathbb{V}", "\\mathrm{V}", "\\mathbb{Var}")
_COVARIANCES = ("\\mathrm{Cov}", "\\mathrm{cov}")
_AMBIGUOUS = ("E", "\\mathcal{E}", "\\mathbf{E}", "\\mathrm{V}")
_AVERAGED = ("\\sum", "\\int", "\\|", "|", "\\langle", "sup", "max", "exp", "log")
_ENDS_OPERAND = ("\\cdot", "\\times", "\\mathbb", "E")


def named(parser: Parser, name: names.Name) -> Term | None:
    """Any operator of probability."""
    if name.letter in (*_EXPECTATIONS, *_VARIANCES, *_COVARIANCES):
        return _moment(parser, name)
    known = distributions.named(parser, name) or information.named(parser, name) or divergence(parser, name)
    return known or probability.named(parser, name)


def _moment(parser: Parser, name: names.Name) -> Term | None:
    resume = parser.position
    script, power = _scripts(parser) if parser.peek() in ("_", "^") and len(name.letter) > 1 else (None, None)
    if name.letter == "E" and parser.take("_"):
        script = parser.script()
    if name.letter in _EXPECTATIONS and (
        name.letter not in _AMBIGUOUS or (script and "|" in parser.texts[slice(*script)])
    ):
        sign = tex_of(parser.lexemes[slice(*script)]) if script else ""
        parser.learned.mean_signs[sign] |= name.start == 0 and not parser.peek()
    if not _is_moment(parser, name):
        parser.position = resume
        return None
    start = parser.position
    if parser.peek() in OPENERS:
        operands, *rest = parser.arguments()
        conditions = [item for group in rest for item in group]
        marks = {parser.texts[position] for position in parser.level(start + 1)} & {";", "|", "\\mid"}
        if ";" in marks and name.letter in _EXPECTATIONS and any(map(_may_happen, conditions)):
            operands, conditions = _on_event(parser, operands, conditions, is_plain=len(marks) == 1)
        if name.letter in _EXPECTATIONS and not conditions and _reaches_on(parser, start, operands):
            parser.position = start
            operands = [parser.product(stop=_ENDS_OPERAND)]
        elif script and parser.texts[start] == "(" and parser.starts_factor() and parser.peek() != "\\mathbb":
            parser.remarks.vague[None] = "it is not clear where this expectation ends"
    else:
        operands, conditions = [parser.product(stop=_ENDS_OPERAND)], []
    if script is None and parser.take("_"):
        script = parser.script()
    op = Op.EXPECT if name.letter in _EXPECTATIONS else Op.VARIANCE if len(operands) == 1 else Op.COVARIANCE
    if len(operands) > (2 if name.letter in _COVARIANCES else 1):
        if name.letter not in _AMBIGUOUS:
            parser.remarks.opaque = "a moment of several arguments"
        else:
            parser.position = resume
            return None
    term = parser.make(name.start, op, *operands, *conditions)
    if script and (given := _conditions_in(parser, *script)):
        term = parser.make(name.start, op, *term.args, *given)
    elif script and not _is_plain(parser, term, script):
        term = _under(parser, name.start, term, script)
    return term if power is None else parser.make(name.start, Op.POW, term, power)


def _may_happen(item: Term) -> bool:
    """After a semicolon, θ = 1 sets a parameter."""
    return could_be_event(item) and not (
        bare(item).op is Op.EQ and not any(map(str.isupper, map(base_letter, item.names)))
    )


def _on_event(
    parser: Parser, operands: list[Term], events: list[Term], is_plain: bool
) -> tuple[list[Term], list[Term]]:
    """E[X; A] is the mean of X on the event, and not given it."""
    if not (is_plain and all(map(is_statement, events))):
        parser.remarks.opaque = "a mean over an event"
        return operands, events
    event = node(Op.AND, *map(bare, events)) if len(events) > 1 else bare(events[0])
    return [node(Op.MUL, node(Op.PAREN, operand, data="("), call("indicator", event)) for operand in operands], []


def _scripts(parser: Parser) -> tuple[tuple[int, int] | None, Term | None]:
    """A superscript other than a number names the distribution, as a subscript does: 𝔼^Q is no power."""
    first = parser.position
    script, power = ranges.limits(parser)
    if power is None or not (power.names or power.op is Op.CONSTANT):
        return script, power
    return (first, parser.position), None


def _reaches_on(parser: Parser, opener: int, operands: list[Term]) -> bool:
    """Whether the bracket after 𝔼 only groups a sum, as in 𝔼(X − μ)² and 𝔼(X − μ)(Y − ν)."""
    is_form = operands[0].op is Op.MUL and Op.TRANSPOSE in operands[0].ops  # 𝔼(aᵀx)²
    if len(operands) > 1 or not (operands[0].op is Op.ADD or (is_form and parser.peek() == "^")):
        return False
    is_round = parser.texts[opener] == "("
    # The mean of a centred quantity is zero, so whatever multiplies it stands inside.
    centred = any(part.op is Op.NEG and Op.EXPECT in part.ops for part in operands[0].args)
    indicated = parser.peek() in ("\\mathbf", "\\mathbb") and "1" in (parser.peek(1), parser.peek(2))
    multiplied = indicated or (centred and parser.starts_factor() and parser.peek() not in _ENDS_OPERAND)
    if not multiplied and parser.peek() not in ("^", "(", "'"):
        return False
    exponent = parser.texts[parser.position + 1 : parser.position + 4] if parser.peek() == "^" else []
    transposed = parser.peek() == "'" or not {"T", "\\top"}.isdisjoint(exponent[: 1 + 2 * (exponent[:1] == ["{"])])
    if not is_round and (transposed or not exponent):
        return False
    inside, outside = "what follows the bracket inside the expectation", "the expectation ending at its bracket"
    return parser.choose("mean-operand", is_round or centred, inside, outside)


def _is_moment(parser: Parser, name: names.Name) -> bool:
    notation = parser.notation
    if name.letter in _AMBIGUOUS:
        opens = parser.peek() in OPENERS and notation.mentions(Topic.STATISTICS)
        is_bare = name.letter in ("E", "\\mathbf{E}") and _is_bare_mean(parser, name)
        is_mean = parser.peek() == "[" or ((opens or is_bare) and name.stem not in notation.matrices)
        parser.learned.flags.update([f"mean:{name.letter}"] * is_mean)
        return is_mean
    return parser.starts_factor()


def _is_bare_mean(parser: Parser, name: names.Name) -> bool:
    """As in E|X| and E X², unless E is also a quantity: then it ends a product somewhere."""
    if not parser.starts_factor():
        parser.learned.flags.update([f"quantity:{name.letter}"] * (name.start > 0 or bool(parser.peek())))
        return False
    notation = parser.notation
    statistical = bool(notation.random) or notation.mentions(Topic.STATISTICS, Topic.INDEPENDENCE)
    averages = (parser.word() or parser.peek()) in _AVERAGED or parser.peek() in notation.random
    is_usual = f"mean:{name.letter}" in notation.flags and parser.learned is not notation
    if is_usual and averages and name.letter not in notation.declared:
        return True  # beside E[…], a stray E that ends a product does not make a factor of this one
    return (is_usual or (statistical and averages)) and may_be_a_mean(name.letter, notation)


def may_be_a_mean(letter: str, notation: Notation) -> bool:
    is_own = letter in notation.declared and not notation.mentions(Topic.EXPECTATION)
    return not is_own and notation.flags.isdisjoint(("dirac", f"quantity:{letter}"))


def _conditions_in(parser: Parser, first: int, end: int) -> list[Term]:
    """The conditions of a subscript such as `y | X`, or just `| X = x`."""
    bar = next((at for at in range(first, min(first + 2, end)) if parser.texts[at] in ("|", "\\mid")), None)
    if bar is None or bar + 1 == end or (bar > first and parser.texts[first] not in "XYZxyz"):
        return []
    given = "".join(parser.texts[bar:end])
    if bar > first and sum(sign.replace(" ", "").endswith(given) for sign in parser.notation.mean_signs) > 1:
        return []  # 𝔼_{y|x} and 𝔼_{z|x} each hold the other variable fixed
    conditions = [item.term for item in parser.listing(bar + 1, end)]
    return conditions if all(part.op in (Op.EQ, Op.SYMBOL, Op.INDEXED) for part in conditions) else []


def _is_plain(parser: Parser, moment: Term, script: tuple[int, int]) -> bool:
    """Whether a subscript adds nothing: it names the only random variable, or is part of the text's one sign."""
    notation, sign = parser.notation, tex_of(parser.lexemes[slice(*script)])
    if set(notation.mean_signs) != {sign} or notation.mentions(Topic.CONDITIONING, Topic.SAMPLE_MEANS):
        return False
    if sign in moment.names:
        return notation.random == {sign} and not any(base_letter(name).isupper() for name in moment.names - {sign})
    return notation.mean_signs[sign] and not any("_" in name or "^" in name for name in moment.names)


def _under(parser: Parser, start: int, moment: Term, script: tuple[int, int]) -> Term:
    """A moment with a subscript, which names a density, a variable, or just a setting."""
    weight = weight_in(parser, *script) if moment.op is Op.EXPECT and len(moment.args) == 1 else None
    if weight is not None:
        return averaged(parser, start, weight, in_its_variables(parser, script, weight, moment.args[0]))
    setting = setting_of(parser, tex_of(parser.lexemes[script[0] : script[1]]))
    return parser.make(start, moment.op, *moment.args, setting)


def angled(parser: Parser, start: int, items: list[Term]) -> Term:
    """⟨f⟩ is a mean, and ⟨x, y⟩ an inner product."""
    if len(items) == 2:
        stems = [stem_of(name) for item in items for name in sorted(item.names)]
        complex_one = conjugates.inner_product(parser, start, items[0], items[1], stems)
        return complex_one or vectors.inner_product(parser, start, *items)
    if len(items) > 2:
        pattern = f"\\langle {', '.join('#' * len(items))}\\rangle"
        return parser.uninterpreted(start, pattern, *items, about="a list in angle brackets")
    moment = parser.make(start, Op.EXPECT, items[0])
    return _under(parser, start, moment, parser.script()) if parser.take("_") else moment
