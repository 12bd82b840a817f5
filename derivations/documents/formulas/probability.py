"""Probabilities and densities: P(A | B), p(x | y), and the events and variables that they take."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ....symbolic.terms.lowering import squared_symbol
from ....symbolic.terms.term import COMPARISONS, ONE, Op, Term, bare, node, plain, symbol
from . import names, sets
from . import vocabulary as words
from .cursor import tex_of
from .letters import base_letter, stem_of
from .notation import Topic
from .slices import with_slices

if TYPE_CHECKING:
    from .parser import Parser

_PROBABILITIES = ("\\mathbb{P}", "\\mathrm{Pr}", "\\mathrm{P}", "\\mathrm{Prob}", "\\mathbf{P}", "P")
DENSITIES = ("p", "\\mathrm{p}", "q", "\\mathrm{q}", "\\pi")
_VARIABLES = re.compile(r"[U-Z](?:(?:,|\||\\mid)?[U-Z])*")
OPENERS = ("(", "[", "\\{")
_STATEMENTS = COMPARISONS | {Op.MEMBER, Op.AND, Op.OR, Op.NOT}


def is_statement(term: Term) -> bool:
    return bare(term).op in _STATEMENTS


def named(parser: Parser, name: names.Name) -> Term | None:
    letter = name.letter
    if letter not in _PROBABILITIES and letter not in DENSITIES and letter != "f":
        return None
    resume = parser.position
    if parser.take("_"):
        name.subscript = tex_of(parser.skip_script())
    summed = {text for text in parser.bound if text.isalpha()} - set(names.bracket_content(parser))
    running = any(parser.notation.is_index(text) or text in summed for text in parser.texts[resume : parser.position])
    if parser.peek() in OPENERS and not running and _is_probabilistic(parser, name):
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
    needs_events = any(slot_of(parser, item) is None for item in items) and any(map(is_statement, items))
    lone_events = capital and all(
        bare(item).op is Op.SYMBOL and _names_event(parser, bare(item).data) for item in items
    )
    if needs_events:
        parser.learned.flags.add(f"events:{family}")
    flags = parser.notation.flags
    has_events = f"events:{family}" in flags and all(map(could_be_event, items))
    is_finite = capital and "finite-variables" in flags and all(map(is_statement, outcomes))
    if needs_events or lone_events or has_events or is_finite:
        events = [_event(parser, item) for item in outcomes]
        given = [_event(parser, item) if _is_event(parser, item) else item for item in conditions]
        if name.subscript:
            given.append(setting_of(parser, name.subscript))
        return parser.make(name.start, Op.PROBABILITY, events[0] if len(events) == 1 else node(Op.AND, *events), *given)
    label = family + f"_{{{name.subscript}}}" * bool(name.subscript)
    slots = [slot_of(parser, item) for item in items]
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


def could_be_event(item: Term) -> bool:
    item = bare(item)
    return is_statement(item) or (item.op in (Op.SYMBOL, Op.INDEXED) and base_letter(item.data)[0].isupper())


def _is_event(parser: Parser, condition: Term) -> bool:
    item = bare(condition)
    is_variable = item.op in (Op.SYMBOL, Op.INDEXED) and stem_of(item.data) in parser.notation.random
    return could_be_event(item) and not is_variable


def slot_of(parser: Parser, item: Term) -> Term | None:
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
    if item.op not in (Op.SYMBOL, Op.INDEXED) or item.data in parser.bound:  # a sum over X runs over its values
        parser.remarks.opaque = "this kind of event"
        return item
    if item.data.startswith("\\bar{"):
        inner = Term(item.op, item.args, item.data[5:].replace("}", "", 1))
        return Term(Op.NOT, (_event(parser, inner),), span=item.span)
    parser.remarks.events.add(item.data)
    return Term(Op.EQ, (item, ONE), span=item.span)


def setting_of(parser: Parser, subscript: str) -> Term:
    """A subscript that names a distribution is an event to condition on, different for each one."""
    name = f"[{subscript}]"
    parser.remarks.events.add(name)
    parser.remarks.vague[None] = f"the distribution ${subscript}$ is not known"
    running = [
        symbol(letter) for letter in dict.fromkeys(parser.bound) if letter in re.findall(r"\\[a-zA-Z]+|.", subscript)
    ]
    return node(Op.EQ, Term(Op.INDEXED, tuple(running), name) if running else symbol(name), ONE)
