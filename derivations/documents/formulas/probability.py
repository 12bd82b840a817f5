"""Expectations, variances, probabilities, densities and named distributions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....symbolic.terms.lowering import squared_symbol
from ....symbolic.terms.term import COMPARISONS, ONE, Op, Term, bare, call, fresh_name, node, plain, symbol
from ....symbolic.theories.probability.families import FAMILIES, support
from . import names, ranges, sets, vectors
from . import vocabulary as words
from .cursor import tex_of
from .functions import word_of
from .notation import Topic

if TYPE_CHECKING:
    from .parser import Parser

_EXPECTATIONS = ("\\mathbb{E}", "\\mathrm{E}", "\\mathbf{E}", "\\mathcal{E}", "E")
_VARIANCES = ("\\mathrm{Var}", "\\mathrm{var}", "\\mathbb{V}", "\\mathrm{V}", "\\mathbb{Var}")
_COVARIANCES = ("\\mathrm{Cov}", "\\mathrm{cov}")
_PROBABILITIES = ("\\mathbb{P}", "\\mathrm{Pr}", "\\mathrm{P}", "\\mathrm{Prob}", "\\mathbf{P}", "P")
_DENSITIES = ("p", "\\mathrm{p}", "q", "\\mathrm{q}", "\\pi")
_DIVERGENCES = ("\\mathrm{KL}", "D", "\\mathrm{D}", "\\mathcal{D}", "\\mathbb{D}")
_CONTINUOUS = ("normal", "gamma", "exponential", "chi-squared", "beta")
_AMBIGUOUS = ("E", "\\mathcal{E}", "\\mathbf{E}", "\\mathrm{V}")
_OPENERS = ("(", "[", "\\{")
_STATEMENTS = COMPARISONS | {Op.MEMBER, Op.AND, Op.OR, Op.NOT}


def is_statement(term: Term) -> bool:
    return bare(term).op in _STATEMENTS


def named(parser: Parser, name: names.Name) -> Term | None:
    letter = name.letter
    if letter in (*_EXPECTATIONS, *_VARIANCES, *_COVARIANCES):
        return _moment(parser, name)
    if (word_of(name) or letter) in words.DISTRIBUTIONS and (term := _density_of_family(parser, name)):
        return term
    if letter in _DIVERGENCES and (term := _divergence(parser, name)):
        return term
    if letter not in _PROBABILITIES and letter not in _DENSITIES and letter != "f":
        return None
    resume = parser.position
    if parser.take("_"):
        name.subscript = tex_of(parser.skip_script())
    summed = {text for text in parser.bound if text.isalpha()} - set(names.bracket_content(parser))
    running = any(parser.notation.is_index(text) or text in summed for text in parser.texts[resume : parser.position])
    if parser.peek() in _OPENERS and not running and _is_probabilistic(parser, name):
        return _probability(parser, name)
    parser.position, name.subscript = resume, ""
    return None


def _is_probabilistic(parser: Parser, name: names.Name) -> bool:
    notation, inside = parser.notation, names.bracket_content(parser)
    if names.has_bar(inside) or any(text in words.COMPARISONS or text in ("\\cap", "\\cup", "\\in") for text in inside):
        parser.learned.flags.add("densities")
        return name.letter != "f" or notation.mentions(Topic.DENSITIES)
    if name.letter == "p" and ";" in inside:
        parser.learned.flags.add("densities")
    if len(name.letter) > 1 and name.letter != "\\pi":
        return name.letter != "\\mathbf{P}" or notation.mentions(Topic.PROBABILITY)
    if name.letter in ("f", "\\pi") or parser.peek() != "(" or name.stem in notation.matrices:
        return False
    arithmetic = any(
        text in ("+", "-", "/", "\\frac") or text.isdigit()
        for text in inside[:1] + [t for t in inside if not t.isdigit()]
    )
    if arithmetic or (parser.lexeme.spaced and name.stem in notation.variables):
        return False
    return "densities" in notation.flags or notation.mentions(Topic.DISTRIBUTIONS)


def _probability(parser: Parser, name: names.Name) -> Term:
    outcomes, *rest = parser.arguments()
    conditions = [item for group in rest for item in group]
    items = outcomes + conditions
    capital = name.letter in _PROBABILITIES
    family = "P" if capital else names.base_letter(name.letter)
    needs_events = any(_slot(parser, item) is None for item in items) and any(map(is_statement, items))
    lone_events = capital and all(
        bare(item).op is Op.SYMBOL and _names_event(parser, bare(item).data) for item in items
    )
    if needs_events:
        parser.learned.flags.add(f"events:{family}")
    if (
        needs_events
        or lone_events
        or (f"events:{family}" in parser.notation.flags and all(map(_could_be_event, items)))
    ):
        events = [_event(parser, item) for item in outcomes]
        given = [_event(parser, item) if _could_be_event(item) else item for item in conditions]
        if name.subscript:
            given.append(_setting(parser, name.subscript))
        return parser.make(name.start, Op.PROBABILITY, events[0] if len(events) == 1 else node(Op.AND, *events), *given)
    label = family + f"_{{{name.subscript}}}" * bool(name.subscript)
    slots = [_slot(parser, item) for item in items]
    if not all(slots):
        parser.remarks.vague[None] = f"the variables of ${label}(…)$ are not clear"
        return parser.make(
            name.start, Op.APPLY, *items, data=label + f"^{{({len(outcomes)})}}" * bool(conditions) + "{}"
        )
    found = [slot for slot in slots if slot]
    if len({slot.data.replace("'", "") for slot in found}) < len({str(bare(item)) for item in items}):
        parser.learned.flags.add("primed-slots")
    groups = node(Op.TUPLE, *found[: len(outcomes)]), node(Op.TUPLE, *found[len(outcomes) :])
    if all(slot.args[0].op is Op.SYMBOL for slot in found):
        known = parser.learned.signatures.get(f"{label}|")
        if known is None or (not conditions and len(known) > len(found)):
            parser.learned.signatures[f"{label}|"] = (node(Op.DENSITY, *groups, data=label),) * len(found)
    return parser.make(name.start, Op.DENSITY, *groups, data=label)


def _names_event(parser: Parser, name: str) -> bool:
    letter = names.base_letter(name)
    return letter in "ABCDEFGH" and name not in parser.notation.index_letters and letter not in parser.notation.random


def _could_be_event(item: Term) -> bool:
    item = bare(item)
    return is_statement(item) or (item.op in (Op.SYMBOL, Op.INDEXED) and names.base_letter(item.data)[0].isupper())


def _slot(parser: Parser, item: Term) -> Term | None:
    """p(x) and p(X = x) name the variable x; the value may be anything only in the second form."""
    variable, value = bare(item).args if bare(item).op is Op.EQ else (item, item)
    variable = plain(variable)
    if root := squared_symbol(variable):
        return Term(Op.SLOT, (value,), root.data + "^{2}", item.span)
    if variable.op not in (Op.SYMBOL, Op.INDEXED):
        return None
    if value is not item and any(names.base_letter(name) in ("X", "Y", "Z") for name in value.names):
        return None
    label = variable.data[0].lower() + variable.data[1:] if value is not item else variable.data
    return Term(Op.SLOT, (value, *variable.args), sets.label_of(parser, label), item.span)


def _event(parser: Parser, item: Term) -> Term:
    item = bare(item)
    if item.op in (Op.AND, Op.OR, Op.NOT):
        return item.map(lambda part: _event(parser, part))
    if is_statement(item):
        return item
    if item.op not in (Op.SYMBOL, Op.INDEXED):
        parser.remarks.opaque = "this kind of event"
        return item
    if item.data.startswith("\\bar{"):
        inner = Term(item.op, item.args, item.data[5:].replace("}", "", 1))
        return Term(Op.NOT, (_event(parser, inner),), span=item.span)
    parser.remarks.events.add(item.data)
    return Term(Op.EQ, (item, ONE), span=item.span)


def _setting(parser: Parser, subscript: str) -> Term:
    """A subscript that names a distribution is an event to condition on, different for each one."""
    name = f"[{subscript}]"
    parser.remarks.events.add(name)
    parser.remarks.vague[None] = f"the distribution ${subscript}$ is not known"
    running = [symbol(letter) for letter in dict.fromkeys(parser.bound) if letter in subscript]
    return node(Op.EQ, Term(Op.INDEXED, tuple(running), name) if running else symbol(name), ONE)


def _moment(parser: Parser, name: names.Name) -> Term | None:
    resume = parser.position
    script, power = ranges.limits(parser) if parser.peek() in ("_", "^") and len(name.letter) > 1 else (None, None)
    if name.letter == "E" and parser.take("_"):
        script = parser.script()
    if name.letter in _EXPECTATIONS and name.letter not in _AMBIGUOUS:
        sign = tex_of(parser.lexemes[slice(*script)]) if script else ""
        parser.learned.mean_signs[sign] |= name.start == 0 and not parser.peek()
    if not _is_moment(parser, name):
        parser.position = resume
        return None
    start = parser.position
    if parser.peek() in _OPENERS:
        operands, *rest = parser.arguments()
        conditions = [item for group in rest for item in group]
        if script and parser.texts[start] == "(" and parser.starts_factor() and parser.peek() != "\\mathbb":
            parser.remarks.vague[None] = "it is not clear where this expectation ends"
    else:
        operands, conditions = [parser.product(stop=("\\cdot", "\\times", "\\mathbb", "E"))], []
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
    if script and not _is_plain(parser, term, script):
        term = _under(parser, name.start, term, script)
    return term if power is None else parser.make(name.start, Op.POW, term, power)


def _is_moment(parser: Parser, name: names.Name) -> bool:
    notation = parser.notation
    if name.letter in _AMBIGUOUS:
        statistical = notation.mentions(Topic.STATISTICS)
        return parser.peek() == "[" or (
            parser.peek() in _OPENERS and statistical and name.stem not in notation.matrices
        )
    return parser.starts_factor()


def _is_plain(parser: Parser, moment: Term, script: tuple[int, int]) -> bool:
    """Whether a subscript adds nothing: it names the only random variable, or is part of the text's one sign."""
    notation, sign = parser.notation, tex_of(parser.lexemes[slice(*script)])
    if set(notation.mean_signs) != {sign} or notation.mentions(Topic.CONDITIONING):
        return False
    if sign in moment.names:
        return notation.random == {sign} and not any(
            names.base_letter(name).isupper() for name in moment.names - {sign}
        )
    return notation.mean_signs[sign] and not any("_" in name or "^" in name for name in moment.names)


def _under(parser: Parser, start: int, moment: Term, script: tuple[int, int]) -> Term:
    """A moment with a subscript, which names a density, a variable, or just a setting."""
    weight = _weight(parser, *script) if moment.op is Op.EXPECT and len(moment.args) == 1 else None
    if weight is not None:
        return _averaged(parser, start, weight, moment.args[0])
    setting = _setting(parser, tex_of(parser.lexemes[script[0] : script[1]]))
    if any(term.op is Op.EXPECT for operand in moment.args for term in operand.walk()):
        # The inner mean may still depend on what the outer one averages over.
        parser.remarks.opaque = "nested expectations over distributions that are not known"
    return parser.make(start, moment.op, *moment.args, setting)


def _weight(parser: Parser, first: int, end: int) -> Term | None:
    texts = parser.texts[first:end]
    variable = None
    if "\\sim" in texts:
        middle = first + texts.index("\\sim")
        variable, first = (first, middle), middle + 1
    if parser.texts[first] not in ("p", "q", "\\pi") and parser.lexemes[first].text not in ("p", "q"):
        return None
    parser.learned.flags.add("densities")
    if "(" in parser.texts[first:end]:
        weight = parser.within(first, end)
        return weight if weight.op is Op.DENSITY else None
    label = parser.texts[first] + (
        f"_{{{tex_of(parser.lexemes[first + 2 : end]).strip('{}')}}}" if end > first + 1 else ""
    )
    known = parser.notation.signatures.get(f"{label}|")
    if variable is None or (known and [slot.args[0] for slot in known[0].args[0].args] == [parser.within(*variable)]):
        return known[0] if known else None
    slot = _slot(parser, parser.within(*variable))
    return slot and node(Op.DENSITY, node(Op.TUPLE, slot), node(Op.TUPLE), data=label)


def _averaged(parser: Parser, start: int, weight: Term, body: Term) -> Term:
    term = node(Op.MUL, weight, node(Op.PAREN, body, data="["))
    for slot in reversed(weight.args[0].args):
        variable = plain(slot.args[0])
        if variable.op is not Op.SYMBOL:
            parser.remarks.opaque = "expectations over one cell of a table"
            continue
        summed = variable.data in parser.notation.index_letters
        term = node(Op.SUM if summed else Op.INTEGRAL, variable, term, Term(Op.WHOLE, data=slot.data))
    return parser.respan(start, term)


def angled(parser: Parser, start: int, items: list[Term]) -> Term:
    """⟨f⟩ is a mean, and ⟨x, y⟩ an inner product."""
    if len(items) == 2:
        return vectors.inner_product(parser, start, *items)
    if len(items) > 2:
        pattern = f"\\langle {', '.join('#' * len(items))}\\rangle"
        return parser.uninterpreted(start, pattern, *items, about="a list in angle brackets")
    moment = parser.make(start, Op.EXPECT, items[0])
    return _under(parser, start, moment, parser.script()) if parser.take("_") else moment


def _divergence(parser: Parser, name: names.Name) -> Term | None:
    resume = parser.position
    marked = name.letter == "\\mathrm{KL}"
    if parser.take("_"):
        marked = "".join(lexeme.text for lexeme in parser.skip_script()).strip("{}") == "KL"
    if not marked or parser.peek() not in _OPENERS:
        parser.position = resume
        return None
    pair = [_as_density(parser, bare(item)) for group in parser.arguments() for item in group]
    if len(pair) == 2 and pair[0].op is pair[1].op is Op.DENSITY:
        if [slot.args[0] for slot in pair[0].args[0].args] == [slot.args[0] for slot in pair[1].args[0].args]:
            return _averaged(parser, name.start, pair[0], call("log", pair[0] / pair[1]))
    if len(pair) == 2 and all(law.op is Op.DISTRIBUTION and law.data in _CONTINUOUS for law in pair):
        value = symbol(fresh_name("u", parser.notation.variables | pair[0].names | pair[1].names))
        first, second = (node(Op.PDF, value, law) for law in pair)
        return parser.make(name.start, Op.INTEGRAL, value, first * call("log", first / second), support(pair[0]))
    parser.remarks.vague["\\mathrm{KL}"] = "the distributions in this divergence are not known"
    return parser.make(name.start, Op.APPLY, *pair, data="\\mathrm{KL}")


def _as_density(parser: Parser, item: Term) -> Term:
    known = parser.notation.signatures.get(f"{item.data}|") if item.op is Op.SYMBOL else None
    return known[0] if known else item


def _density_of_family(parser: Parser, name: names.Name) -> Term | None:
    """𝒩(x; μ, σ²) is a density, and 𝒩(μ, σ²) a distribution."""
    family = words.DISTRIBUTIONS[word_of(name) or name.letter]
    resume = parser.position
    if family == "chi-squared":
        return _chi_squared(parser, name)
    inside = names.bracket_content(parser) if parser.peek() == "(" else []
    at_value = ";" in inside or names.has_bar(inside)
    whole_side = resume == name.start + (len(name.letter) == 1) == 1 and not parser.texts[parser.matching(resume) + 1]
    if not inside or (
        len(name.letter) == 1 and not (whole_side and "," in inside) and not (at_value and "," in inside)
    ):
        return None
    groups = parser.arguments()
    expected = len(FAMILIES[family].parameters)
    if len(groups) != 1 + at_value or len(groups[-1]) != expected or (at_value and len(groups[0]) != 1):
        parser.position = resume
        return None
    parameters = groups[-1]
    last = plain(parameters[-1])
    if family in ("gamma", "exponential"):
        scale = parser.notation.mentions(Topic.SCALE_PARAMETER) and not parser.notation.mentions(
            Topic.RATE_PARAMETER, Topic.SCALING
        )
        usual = scale or (last == symbol("\\theta") and not parser.notation.mentions(Topic.RATE_PARAMETER))
        if parser.choose(
            family,
            usual,
            f"the {family} law's last parameter as a scale",
            f"the {family} law's last parameter as a rate",
        ):
            parameters[-1] = 1 / parameters[-1]
    elif family == "normal" and last == symbol("\\sigma"):
        if parser.choose(family, True, "σ in 𝒩(μ, σ) as a standard deviation", "σ in 𝒩(μ, σ) as a variance"):
            parameters[-1] = parameters[-1] ** 2
    law = parser.make(name.start, Op.DISTRIBUTION, *parameters, data=family)
    return parser.make(name.start, Op.PDF, groups[0][0], law) if at_value else law


def _chi_squared(parser: Parser, name: names.Name) -> Term | None:
    resume = parser.position
    script, power = ranges.limits(parser)
    if name.start == 0 and power is not None and power.op is Op.NUMBER and power.data == 2:
        if script and not parser.peek():
            return parser.make(name.start, Op.DISTRIBUTION, parser.within(*script), data="chi-squared")
        if not script and parser.peek() == "(":
            return parser.make(name.start, Op.DISTRIBUTION, bare(parser.primary()), data="chi-squared")
    parser.position = resume
    return None
