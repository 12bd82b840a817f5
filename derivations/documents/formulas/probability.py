"""Expectations, variances, probabilities, densities and named distributions."""

from __future__ import annotations

import re
from itertools import combinations, pairwise
from typing import TYPE_CHECKING

from ....symbolic.terms.lowering import squared_symbol
from ....symbolic.terms.term import COMPARISONS, ONE, Op, Term, bare, call, fresh_name, node, plain, symbol
from ....symbolic.theories.probability.families import support
from . import conjugates, distributions, information, names, ranges, sets, vectors
from . import vocabulary as words
from .cursor import tex_of
from .letters import base_letter, stem_of
from .notation import Notation, Topic
from .slices import with_slices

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
_VARIABLES = re.compile(r"[U-Z](?:(?:,|\||\\mid)?[U-Z])*")
_OPENERS = ("(", "[", "\\{")
_AVERAGED = ("\\sum", "\\int", "\\|", "|", "\\langle", "sup", "max", "exp", "log")
_ENDS_OPERAND = ("\\cdot", "\\times", "\\mathbb", "E")
_STATEMENTS = COMPARISONS | {Op.MEMBER, Op.AND, Op.OR, Op.NOT}


def is_statement(term: Term) -> bool:
    return bare(term).op in _STATEMENTS


def named(parser: Parser, name: names.Name) -> Term | None:
    letter = name.letter
    if letter in (*_EXPECTATIONS, *_VARIANCES, *_COVARIANCES):
        return _moment(parser, name)
    if term := distributions.named(parser, name) or information.named(parser, name):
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
    own = [variable.lower() for variable in _variables_named(name)]
    if name.letter in ("p", "P") and own and own == [text for text in inside if text.isalpha()]:
        parser.learned.flags.update(("densities", "named-laws"))  # P_X(x) is nothing else
        return True
    if name.letter == "f" and (variables := _variables_named(name)) and notation.mentions(Topic.DISTRIBUTIONS):
        parser.learned.flags.update(["joint-density"] * (len(variables) > 1))
        return len(variables) > 1 or "joint-density" in notation.flags
    if names.has_bar(inside) or any(
        text in words.COMPARISONS or text in ("\\cap", "\\cup", "\\in", "\\notin") for text in inside
    ):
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


def _variables_named(name: names.Name) -> list[str]:
    """The X and Y of P_{X|Y}. Other capitals may as well name a model."""
    subscript = name.subscript.replace(" ", "")
    variables = re.findall("[U-Z]", subscript) if _VARIABLES.fullmatch(subscript) else []
    return variables if len(set(variables)) == len(variables) else []


def _probability(parser: Parser, name: names.Name) -> Term:
    outcomes, *rest = map(with_slices, parser.arguments())
    conditions = [item for group in rest for item in group]
    items = outcomes + conditions
    capital = name.letter in _PROBABILITIES
    family = "P" if capital else base_letter(name.letter)
    if len(variables := _variables_named(name)) == len(items) and not any(map(is_statement, items)):
        own = re.split(r"\||\\mid", name.subscript)[0]
        if sum(variable in own for variable in variables) == len(outcomes):
            named = [Term(Op.SLOT, (item,), v.lower(), item.span) for v, item in zip(variables, items, strict=True)]
            parts = node(Op.TUPLE, *named[: len(outcomes)]), node(Op.TUPLE, *named[len(outcomes) :])
            return parser.make(name.start, Op.DENSITY, *parts, data=family)
    needs_events = any(_slot(parser, item) is None for item in items) and any(map(is_statement, items))
    lone_events = capital and all(
        bare(item).op is Op.SYMBOL and _names_event(parser, bare(item).data) for item in items
    )
    if needs_events:
        parser.learned.flags.add(f"events:{family}")
    flags = parser.notation.flags
    has_events = f"events:{family}" in flags and all(map(_could_be_event, items))
    is_finite = capital and "finite-variables" in flags and all(map(is_statement, outcomes))
    if needs_events or lone_events or has_events or is_finite:
        events = [_event(parser, item) for item in outcomes]
        given = [_event(parser, item) if _is_event(parser, item) else item for item in conditions]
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
    letter = base_letter(name)
    return letter in "ABCDEFGH" and name not in parser.notation.index_letters and letter not in parser.notation.random


def _could_be_event(item: Term) -> bool:
    item = bare(item)
    return is_statement(item) or (item.op in (Op.SYMBOL, Op.INDEXED) and base_letter(item.data)[0].isupper())


def _is_event(parser: Parser, condition: Term) -> bool:
    item = bare(condition)
    is_variable = item.op in (Op.SYMBOL, Op.INDEXED) and stem_of(item.data) in parser.notation.random
    return _could_be_event(item) and not is_variable


def _slot(parser: Parser, item: Term) -> Term | None:
    """p(x) and p(X = x) name the variable x; the value may be anything only in the second form."""
    variable, value = bare(item).args if bare(item).op is Op.EQ else (item, item)
    variable = plain(variable)
    if root := squared_symbol(variable):
        return Term(Op.SLOT, (value,), root.data + "^{2}", item.span)
    if variable.op not in (Op.SYMBOL, Op.INDEXED):
        return None
    if value is not item and any(base_letter(name) in ("X", "Y", "Z") for name in value.names):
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
    running = [
        symbol(letter) for letter in dict.fromkeys(parser.bound) if letter in re.findall(r"\\[a-zA-Z]+|.", subscript)
    ]
    return node(Op.EQ, Term(Op.INDEXED, tuple(running), name) if running else symbol(name), ONE)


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
    if parser.peek() in _OPENERS:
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
    return _could_be_event(item) and not (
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
    if len(operands) > 1 or operands[0].op is not Op.ADD:
        return False
    is_round = parser.texts[opener] == "("
    # The mean of a centred quantity is zero, so whatever multiplies it stands inside.
    centred = any(part.op is Op.NEG and Op.EXPECT in part.ops for part in operands[0].args)
    multiplied = centred and parser.starts_factor() and parser.peek() not in _ENDS_OPERAND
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
        opens = parser.peek() in _OPENERS and notation.mentions(Topic.STATISTICS)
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
    if set(notation.mean_signs) != {sign} or notation.mentions(Topic.CONDITIONING):
        return False
    if sign in moment.names:
        return notation.random == {sign} and not any(base_letter(name).isupper() for name in moment.names - {sign})
    return notation.mean_signs[sign] and not any("_" in name or "^" in name for name in moment.names)


def _under(parser: Parser, start: int, moment: Term, script: tuple[int, int]) -> Term:
    """A moment with a subscript, which names a density, a variable, or just a setting."""
    weight = _weight(parser, *script) if moment.op is Op.EXPECT and len(moment.args) == 1 else None
    if weight is not None:
        return _averaged(parser, start, weight, moment.args[0])
    setting = _setting(parser, tex_of(parser.lexemes[script[0] : script[1]]))
    return parser.make(start, moment.op, *moment.args, setting)


def _weight(parser: Parser, first: int, end: int) -> Term | None:
    texts = parser.texts[first:end]
    variable = None
    if "\\sim" in texts:
        middle = first + texts.index("\\sim")
        commas = [position for position in parser.level(first) if position < end and parser.texts[position] == ","]
        if commas and middle < commas[0]:
            parts = [_weight(parser, start + 1, stop) for start, stop in pairwise([first - 1, *commas, end])]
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
    label = _label(parser, first, end)
    known = parser.notation.signatures.get(f"{label}|")
    if variable is None or (known and [slot.args[0] for slot in known[0].args[0].args] == [parser.within(*variable)]):
        return known[0] if known else None
    slot = _slot(parser, parser.within(*variable))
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
    own, *given = slots = [slot for item in items if (slot := _slot(parser, item))] or [items[0]]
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


def _averaged(parser: Parser, start: int, weight: Term, body: Term) -> Term:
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


def _divergence(parser: Parser, name: names.Name) -> Term | None:
    resume = parser.position
    marked = name.letter == "\\mathrm{KL}"
    if parser.take("_"):
        marked = "".join(lexeme.text for lexeme in parser.skip_script()).strip("{}") == "KL"
    if not marked or parser.peek() not in _OPENERS:
        parser.position = resume
        return None
    pair = [_as_density(parser, bare(item)) for group in parser.arguments() for item in group]
    if len(pair) == 2 and {item.op for item in pair} == {Op.DENSITY, Op.SYMBOL}:
        density = next(item for item in pair if item.op is Op.DENSITY)
        if not density.args[1].args and all(base_letter(item.data) in _DENSITIES for item in pair):
            pair = [Term(Op.DENSITY, density.args, item.data) for item in pair]
    if len(pair) == 2 and pair[0].op is pair[1].op is Op.DENSITY:
        if [slot.args[0] for slot in pair[0].args[0].args] == [slot.args[0] for slot in pair[1].args[0].args]:
            return _averaged(parser, name.start, pair[0], call("log", pair[0] / pair[1]))
    if len(pair) == 2 and all(law.op is Op.DISTRIBUTION and law.data in _CONTINUOUS for law in pair):
        value = symbol(fresh_name("u", parser.notation.variables | pair[0].names | pair[1].names))
        first, second = (node(Op.PDF, value, law) for law in pair)
        return parser.make(name.start, Op.INTEGRAL, value, first * call("log", first / second), support(pair[0]))
    if all(item.op is Op.SYMBOL and base_letter(item.data) in _DENSITIES for item in pair):
        parser.learned.flags.add("densities")
    parser.remarks.vague["\\mathrm{KL}"] = "the distributions in this divergence are not known"
    return parser.make(name.start, Op.APPLY, *pair, data="\\mathrm{KL}")


def _as_density(parser: Parser, item: Term) -> Term:
    known = parser.notation.signatures.get(f"{item.data}|") if item.op is Op.SYMBOL else None
    return known[0] if known else item
