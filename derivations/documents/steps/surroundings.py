"""Doubts from the words around a display that name none of its symbols."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from ....symbolic.model.derivation import LAW, Default
from ....symbolic.model.doubt import Doubt, Ground, Leeway, Reach, doubt
from ....symbolic.terms.term import ORDERINGS, Op, Term, plain
from ..context.scope import Scope
from ..prose.conventions import Construct
from ..prose.framing import Framing
from ..prose.remarks import limits_a_relation
from ..symbols.survey import ParsedDisplay, ParsedSentence
from ..symbols.table import Mark
from .defaults.bare_laws import is_framed_nearby, is_one_calculation, is_short, of_unknown_kind, with_a_bound
from .doubts import name_as_text

_ARITHMETIC = frozenset({Op.EQ, Op.NUMBER, Op.ADD, Op.NEG, Op.MUL, Op.DIV, Op.POW})
_PLAIN_ALGEBRA = _ARITHMETIC | {Op.SYMBOL, Op.PAREN}
_IN_UNITS = re.compile(r"(, | \()in( \w+){1,3}[,)] (is|are|was|equals?)\b")  # "the size, in millions, is"
_OTHER_VALUES = ("held fixed", "power", "variation", "times", Construct.ANGLE.value, Construct.ARITHMETIC.value)


def doubts_from_surroundings(scope: Scope, display: ParsedDisplay, claim: Term, is_lone: bool) -> Iterator[Doubt]:
    """Letters that the text never brings in can only be what its words speak of."""
    if why := _why_only_mentioned(scope, display, claim, is_lone):
        yield doubt(Ground.MENTION, why, (), Reach.NONE)
    told_of = frozenset[str]().union(*(each.only_named for each in display.leads[-2:] if not each.completed_by))
    told_of -= with_a_bound(display)
    for name in sorted(claim.names & (told_of | of_unknown_kind(display))):
        reach = Reach.TERM if name in told_of else Reach.NONE
        yield Doubt(Ground.MENTION, f"{name_as_text(name)} may obey laws of its own", Leeway(reach), name)
    if claim.op in ORDERINGS and any(map(_names_an_interval, display.leads[-1:])):
        yield doubt(Ground.UNREAD, "the interval before it may be where it holds", claim.names)
    is_linked = _has_remark(_linked(display)) or any(map(_concludes_in_words, display.leads[-2:-1]))
    if not claim.names:
        has_format = any(spoken.sentence.names_a_number_format for spoken in display.leads[-2:])
        if (is_lone or is_one_calculation(display)) and (
            has_format or (is_linked and _may_be_other_arithmetic(claim, display))
        ):
            yield doubt(Ground.NOTATION, "the words before it may name another arithmetic", (), Reach.ANY)
        if any(_IN_UNITS.search(spoken.sentence.lower) for spoken in display.leads[-1:]) and _is_a_figure(claim):
            yield doubt(Ground.NOTATION, "the words before it may name the unit of its result", (), Reach.ANY)
    elif _has_remark(display.leads[-2:]) and all(_is_stranger(scope, name) for name in claim.names):
        if names := claim.names if is_linked else claim.args[0].names ^ claim.args[1].names:
            yield doubt(Ground.REASON, "the words before it may speak of its symbols", names)


def doubts_from_defaults(defaults: Iterable[Default]) -> Iterator[Doubt]:
    """Where a proof may not take the usual meaning for granted, neither may a counterexample."""
    for default in (each for each in defaults if each.kind in (*_OTHER_VALUES, LAW)):
        ground, reach = (Ground.MENTION, Reach.NONE) if default.kind == LAW else (Ground.NOTATION, Reach.ANY)
        yield doubt(ground, f"the text may not mean that {default.name}", (), reach)


def _why_only_mentioned(scope: Scope, display: ParsedDisplay, claim: Term, is_lone: bool) -> str:
    if any(spoken.sentence.speaks_of_an_error for spoken in display.leads[-2:]):
        return "the words before it speak of a mistake"
    if any(spoken.sentence.approximates and not spoken.chains for spoken in display.leads[-2:-1]):
        return "the words before it speak of an approximation"
    leads = [spoken for spoken in display.leads[-1:] if spoken.completed_by]
    is_limited = display.sequel is not None and limits_a_relation(display.sequel.sentence.text)
    is_limited |= any(claim.names & spoken.witnesses for spoken in leads)
    if (is_limited or display.is_denied or display.is_left_open) and is_one_calculation(display):
        return "it may hold for some values only"
    if len(claim.names) == 1 and claim.ops <= _PLAIN_ALGEBRA and _has_remark(_linked(display)):
        return "it may be an equation for its one unknown"
    if claim.op in ORDERINGS and is_lone and any(Framing.SETTING in each.meaning.framing for each in _linked(display)):
        return "the words before it may say where it holds"
    if is_framed_nearby(display, Framing.OPERATION) and (is_lone or claim.ops <= _PLAIN_ALGEBRA):
        return "the words around it may give its signs another meaning"
    if is_short(claim) and is_framed_nearby(display, Framing.NOTATION):
        return "the words before it may state a convention"
    if any(map(scope.definition, claim.names)):
        return ""
    if claim.args[1].names and not is_lone:
        return "its sentence gives it as somebody's words" * (display.is_spoken_of and is_one_calculation(display))
    is_hedged = any(Framing.HEDGE in spoken.meaning.framing or spoken.sentence.is_counterfactual for spoken in leads)
    is_quoted = is_lone and (display.is_spoken_of or _is_commented_on(display))
    return "its sentence may speak of it without asserting it" if is_hedged or is_quoted else ""


def _is_commented_on(display: ParsedDisplay) -> bool:
    """Its sentence goes on with other things than the author's own working."""
    if display.sequel is None or not _has_remark([display.sequel]):
        return False
    rest = display.sequel.sentence
    return not (rest.justifies_last_display or rest.qualifies_last_display or "we" in rest.lower.split())


def _names_an_interval(spoken: ParsedSentence) -> bool:
    alone = (term for chain in spoken.chains if not chain.signs for term in chain.terms)
    return any(term.op in (Op.INTERVAL, Op.TUPLE) and len(term.args) == 2 and not term.args[0].names for term in alone)


def _concludes_in_words(spoken: ParsedSentence) -> bool:
    return not spoken.chains and {Framing.CONCLUSION, Framing.REMARK} <= spoken.meaning.framing


def _is_a_figure(claim: Term) -> bool:
    return plain(claim.args[1]).op is Op.NUMBER


def _has_remark(sentences: Iterable[ParsedSentence]) -> bool:
    return any(Framing.REMARK in spoken.meaning.framing for spoken in sentences)


def _linked(display: ParsedDisplay) -> list[ParsedSentence]:
    """The sentence that leads into it, and the one before if it refers to that, or if that approximates."""
    leads = [spoken for spoken in display.leads[-1:] if spoken.completed_by]
    goes_on = any(spoken.sentence.refers_back for spoken in leads)
    return display.leads[-2:] if goes_on or any(each.sentence.approximates for each in display.leads[-2:]) else leads


def _is_stranger(scope: Scope, name: str) -> bool:
    symbols = scope.symbols
    is_shown = symbols.is_marked(name, Mark.DISPLAYED)
    return not (is_shown or scope.mentioned_since(name) or scope.definition(name))


def _may_be_other_arithmetic(claim: Term, display: ParsedDisplay) -> bool:
    """Of whole numbers that the text has not given as data: one operation, as 9 + 5 = 2, or any after "In binary"."""
    claim = plain(claim)
    numbers = [term.data for term in claim.walk() if term.op is Op.NUMBER]
    if claim.op is not Op.EQ or not claim.ops <= _ARITHMETIC or any(number % 1 for number in numbers):
        return False
    if len(numbers) > 3 and Framing.SETTING not in display.leads[-1].meaning.framing:
        return False
    formulas = (formula for spoken in display.leads for formula in spoken.sentence.formulas)
    texts = ["".join(token.text for token in formula.tokens) for formula in formulas]
    texts += (spoken.sentence.text for spoken in display.leads)
    figures = set(re.findall(r"(?<![⟦\d])\d+", " ".join(texts)))
    return figures.isdisjoint(str(term.data) for term in claim.args[0].walk() if term.op is Op.NUMBER)
