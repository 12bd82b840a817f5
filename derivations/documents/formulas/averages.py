"""Means under a law that is written out, as sums or integrals against its density. A divergence is one of them."""

from __future__ import annotations

from itertools import combinations, pairwise
from typing import TYPE_CHECKING

from ....symbolic.terms.term import Op, Term, bare, call, fresh_name, node, plain, substitute, symbol
from ....symbolic.theories.probability.families import support
from . import names, ranges
from .cursor import tex_of
from .letters import base_letter, letter_of, stem_of
from .probability import DENSITIES, OPENERS, slot_of

if TYPE_CHECKING:
    from .parser import Parser

_DIVERGENCES = ("\\mathrm{KL}", "D", "\\mathrm{D}", "\\mathcal{D}", "\\mathbb{D}")
_CONTINUOUS = ("normal", "gamma", "exponential", "chi-squared", "beta")


def weight_in(parser: Parser, first: int, end: int) -> Term | None:
    texts = parser.texts[first:end]
    variable = None
    if "\\sim" in texts:
        middle = first + texts.index("\\sim")
        commas = [position for position in parser.level(first) if position < end and parser.texts[position] == ","]
        if commas and middle < commas[0]:
            parts = [weight_in(parser, start + 1, stop) for start, stop in pairwise([first - 1, *commas, end])]
            joint = node(Op.MUL, *filter(None, parts)) if all(parts) else None
            return joint if joint and _is_joint_law(joint) else None
        if texts.count("\\sim") > 1 or texts[0] == "\\substack" or commas:
            return None  # several variables
        variable, first = (first, middle), middle + 1
        if law := _named_law(parser, variable, first, end) or _with_placeholder(parser, variable, first, end):
            return law
    if parser.texts[first] not in ("p", "q", "\\pi") and parser.lexemes[first].text not in ("p", "q"):
        return None
    parser.learned.flags.add("densities")
    if "(" in parser.texts[first:end]:
        weight = parser.within(first, end)
        return weight if weight.op is Op.DENSITY or _is_joint_law(weight) else None
    if not set(parser.texts[first:end]).isdisjoint(parser.bound):
        return None  # each k has its own p_k
    label = _label(parser, first, end)
    known = parser.notation.signatures.get(f"{label}|")
    if variable is None or (known and [slot.args[0] for slot in known[0].args[0].args] == [parser.within(*variable)]):
        return known[0] if known else None
    slot = slot_of(parser, parser.within(*variable))
    return slot and node(Op.DENSITY, node(Op.TUPLE, slot), node(Op.TUPLE), data=label)


def _with_placeholder(parser: Parser, variable: tuple[int, int], first: int, end: int) -> Term | None:
    """The density that a subscript such as a ∼ π(· | s) gives."""
    letter, texts = parser.texts[first], parser.texts[first:end]
    opener = first + texts.index("(") if "(" in texts else end
    is_plain = opener == first + 1 or (parser.texts[first + 1 : first + 2] == ["_"] and "^" not in texts)
    dot, bar = [*parser.texts[opener + 1 : end], "", ""][:2]
    if letter not in ("p", "q", "\\pi", "P") or not is_plain or dot != "\\cdot" or bar not in ("|", "\\mid"):
        return None
    if parser.matching(opener) != end - 1 or opener + 3 == end - 1:
        return None
    items = [parser.within(*variable), *(item.term for item in parser.listing(opener + 3, end - 1))]
    own, *given = slots = [slot for item in items if (slot := slot_of(parser, item))] or [items[0]]
    if len(slots) < len(items):
        return None
    parser.learned.flags.add("densities")
    return node(Op.DENSITY, node(Op.TUPLE, own), node(Op.TUPLE, *given), data=_label(parser, first, opener))


def _label(parser: Parser, first: int, end: int) -> str:
    """Of a law that is written as a letter, with a subscript or without."""
    is_braced = end > first + 2 and parser.texts[first + 2] == "{"
    script = tex_of(parser.lexemes[first + 2 + is_braced : end - is_braced])
    return parser.texts[first] + f"_{{{script}}}" * bool(script)


def _is_joint_law(weight: Term) -> bool:
    """As p(θ) p(y | θ) is: each factor draws variables of its own, given none that are drawn later."""
    if weight.op is not Op.MUL or any(factor.op is not Op.DENSITY for factor in weight.args):
        return False
    drawn = [[slot.args[0] for slot in factor.args[0].args] for factor in weight.args]
    every = [variable for own in drawn for variable in own]
    if len(set(every)) < len(every) or any(variable.op is not Op.SYMBOL for variable in every):
        return False
    given = [factor.args[1].names for factor in weight.args]
    orders = (list(zip(drawn, given, strict=True))[::side] for side in (1, -1))
    return any(
        not any(variable.data in names for (_, names), (later, _) in combinations(order, 2) for variable in later)
        for order in orders
    )


def _named_law(parser: Parser, variable: tuple[int, int], first: int, end: int) -> Term | None:
    """The density that a subscript such as x ∼ 𝒩(0, 1) gives."""
    if "(" not in parser.texts[first:end] or parser.texts[first] not in ("\\mathcal", "\\word"):
        return None
    if "," in parser.texts[slice(*variable)] or "\\sim" in parser.texts[first:end] or parser.texts[end - 1] != ")":
        return None
    value, law = parser.within(*variable), parser.within(first, end)
    return node(Op.PDF, value, law) if value.op is Op.SYMBOL and law.op is Op.DISTRIBUTION else None


def in_its_variables(parser: Parser, script: tuple[int, int], weight: Term, body: Term) -> Term:
    """The Z of a mean under q(z), or under Z ∼ q(z), is what the integral calls z."""
    drawn = {slot.args[0] for law in weight.walk() if law.op is Op.DENSITY for slot in law.args[0].args}
    first, texts = script[0], parser.texts[slice(*script)]
    written = parser.within(first, first + texts.index("\\sim")) if texts.count("\\sim") == len(drawn) == 1 else None
    for variable in (each for each in drawn if each.op is Op.SYMBOL and each.data not in body.names):
        others = sorted(name for name in body.names - weight.names if _is_akin(name, variable.data))
        others = [written.data] if written and written.op is Op.SYMBOL and written.data in body.names else others
        if len(others) == 1 and symbol(others[0]) in body.walk() and stem_of(others[0])[-1] != "_":
            body = substitute(body, {others[0]: variable})
        elif others:
            parser.remarks.opaque = "a mean of the parts of its variable"
    return body


def _is_akin(name: str, variable: str) -> bool:
    """As Z, a bold z and z₁ are to z. An accent or a prime makes another quantity."""
    letter, own = (letter_of(each).removeprefix("\\mathbf{").removesuffix("}") for each in (name, variable))
    rest = name[len(letter_of(name)) :]
    return variable == letter_of(variable) and letter in (own, own.upper()) and rest[:2] in ("", "_{")


def averaged(parser: Parser, start: int, weight: Term, body: Term) -> Term:
    term = node(Op.MUL, weight, node(Op.PAREN, body, data="["))
    if weight.op is Op.PDF:
        where = support(weight.args[1])
        return parser.make(start, Op.SUM if where.op is Op.RANGE else Op.INTEGRAL, weight.args[0], term, where)
    factors = weight.args if weight.op is Op.MUL else (weight,)
    for slot in reversed([slot for factor in factors for slot in factor.args[0].args]):
        variable = plain(slot.args[0])
        label = slot.data
        if variable.op is Op.INDEXED and len(factors) == len(weight.args[0].args) == 1:
            term, variable = ranges.over_cell(parser, term, variable)
            label = variable.data
        elif variable.op is not Op.SYMBOL:
            parser.remarks.opaque = "expectations over several cells of a table"
            continue
        summed = variable.data in parser.notation.index_letters
        term = node(Op.SUM if summed else Op.INTEGRAL, variable, term, Term(Op.WHOLE, data=label))
    return parser.respan(start, term)


def divergence(parser: Parser, name: names.Name) -> Term | None:
    if name.letter not in _DIVERGENCES:
        return None
    resume = parser.position
    marked = name.letter == "\\mathrm{KL}"
    if parser.take("_"):
        marked = "".join(lexeme.text for lexeme in parser.skip_script()).strip("{}") == "KL"
    if not marked or parser.peek() not in OPENERS:
        parser.position = resume
        return None
    pair = [_as_density(parser, bare(item)) for group in parser.arguments() for item in group]
    if len(pair) == 2 and {item.op for item in pair} == {Op.DENSITY, Op.SYMBOL}:
        density = next(item for item in pair if item.op is Op.DENSITY)
        if not density.args[1].args and all(base_letter(item.data) in DENSITIES for item in pair):
            pair = [Term(Op.DENSITY, density.args, item.data) for item in pair]
    if len(pair) == 2 and pair[0].op is pair[1].op is Op.DENSITY:
        if [slot.args[0] for slot in pair[0].args[0].args] == [slot.args[0] for slot in pair[1].args[0].args]:
            return averaged(parser, name.start, pair[0], call("log", pair[0] / pair[1]))
    if len(pair) == 2 and all(law.op is Op.DISTRIBUTION and law.data in _CONTINUOUS for law in pair):
        value = symbol(fresh_name("u", parser.notation.variables | pair[0].names | pair[1].names))
        first, second = (node(Op.PDF, value, law) for law in pair)
        return parser.make(name.start, Op.INTEGRAL, value, first * call("log", first / second), support(pair[0]))
    if all(item.op is Op.SYMBOL and base_letter(item.data) in DENSITIES for item in pair):
        parser.learned.flags.add("densities")
    parser.remarks.vague["\\mathrm{KL}"] = "the distributions in this divergence are not known"
    return parser.make(name.start, Op.APPLY, *pair, data="\\mathrm{KL}")


def _as_density(parser: Parser, item: Term) -> Term:
    known = parser.notation.signatures.get(f"{item.data}|") if item.op is Op.SYMBOL else None
    return known[0] if known else item
