"""Steps that are not meant exactly: with a remainder, or with ≈ before a figure. Most state no accuracy."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from ....symbolic.model.derivation import Step
from ....symbolic.model.doubt import Doubt, Ground, Reach
from ....symbolic.terms.printing import to_tex
from ....symbolic.terms.term import INFINITY, ZERO, Op, Term, bare, plain, symbol
from ....symbolic.theories.asymptotics.powers import Limit, is_tied, written_limit
from ....symbolic.theories.asymptotics.signature import ELLIPSIS, is_remainder, remainders
from ....symbolic.theories.numbers.figures import Decimals, mantissa, with_figures
from ..context.scope import Scope
from ..formulas.chains import Chain
from ..formulas.letters import letter_of
from .claims import Claim, build
from .passage import Passage

_LARGE = dict.fromkeys("nNmMkKdT", INFINITY)
_SMALL = dict.fromkeys(("h", "\\epsilon", "\\varepsilon", "\\delta", "\\Delta t", "\\Delta x"), ZERO)
_USUAL_POINTS = _LARGE | _SMALL
_POINTS = {"0": ZERO, "0^+": ZERO, "0^{+}": ZERO, "\\infty": INFINITY, "+\\infty": INFINITY, "-\\infty": -INFINITY}


def decimals_in(chain: Chain) -> Decimals:
    return {value: place for side in chain.sides for value, place in side.remarks.decimals.items()}


def approximate_figure(scope: Scope, passage: Passage, claim: Claim, step: Step) -> Step | None:
    """`… ≈ 0.118` says that a number is right to the digits shown, where the text determines that number."""
    path = mantissa(claim.after.term)
    if path is None or not claim.after.term.at(path).data:
        return None
    free = _undefined(scope, claim.before.term)
    if not all(map(scope.about, free)):
        return None
    step = with_figures(build(scope, passage, claim, step), decimals_in(claim.chain), approximate=True)
    return replace(step, sign="\\approx", approximate=True, abstraction="an approximation" * bool(free))


def expansion(scope: Scope, passage: Passage, claim: Claim, step: Step, stipulated: bool) -> Step | None:
    """A step with a remainder. To be refuted, it needs a clear limit and the same symbols on both sides."""
    left, right = claim.before.term, claim.after.term
    found = [*remainders(right), *(part for part in remainders(left) if part.data == ELLIPSIS)]
    if not found:
        return None
    step = build(scope, passage, replace(claim, relation=Op.EQ), step)
    if step.unsupported:
        return None
    limit = _limit(passage, claim, found)
    limit = None if limit and is_tied(limit, (*step.facts, *step.assumptions)) else limit
    if limit and any(limit.variable.data in scope.symbols.described_with(name) for name in left.names - right.names):
        limit = None  # as the N of "N steps of length h"
    is_constant = limit and left.names and limit.variable.names.isdisjoint(scope.reach(left.names))
    if limit and is_constant and INFINITY in limit.point.walk():
        return None  # as read, the left side is a constant, which any growing remainder absorbs
    variables = limit[:2] if limit else ()
    lone = (_undefined(scope, left) ^ _undefined(scope, right)).difference(*(part.names for part in variables))
    ops = left.ops | right.ops
    unknown = Op.INDEXED in ops or (Op.APPLY in ops and limit is not None and INFINITY in limit.point.walk())
    clear = limit is not None and limit.is_clear and claim.relation is Op.EQ and not (lone or unknown or stipulated)
    sign = "" if claim.relation is Op.EQ else claim.chain.signs[claim.position]
    readings = (
        replace(reading, claim=Term(Op.ASYMPTOTIC, (*reading.claim.args, *variables))) for reading in step.readings
    )
    return replace(
        step,
        relation=Op.ASYMPTOTIC,
        variables=variables,
        sign=sign,
        readings=tuple(readings),
        doubts=tuple(_open_doubts(scope, step)),
        notes=(*step.notes, *_note(limit)),
        approximate=not clear,
        abstraction="a bound whose meaning is left open" * (not clear),
    )


def _open_doubts(scope: Scope, step: Step) -> Iterator[Doubt]:
    """That the text speaks of an approximation is no news here, and no remark can change a name that has a formula."""
    for each in step.doubts:
        if each.ground is Ground.UNREAD:
            free = frozenset(name for name in each.leeway.names if not scope.definition(name))
            yield replace(each, leeway=replace(each.leeway, names=free))
        elif each.ground is not Ground.CASE or each.leeway.reach is Reach.ANY:
            yield each


def _note(limit: Limit | None) -> Iterator[str]:
    if limit:
        yield f"Read as ${to_tex(limit.variable)} \\to {to_tex(limit.point)}$, with all other symbols fixed."


def _undefined(scope: Scope, term: Term) -> set[str]:
    return {name for name in scope.reach(term.names) if not scope.definition(name)}


def _limit(passage: Passage, claim: Claim, found: list[Term]) -> Limit | None:
    """As the text states it, as the powers show it, or as the variable's letter suggests."""
    left, right = claim.before.term, claim.after.term
    gauged = frozenset[str]().union(*(part.names for part in found))
    names = left.names | right.names
    stated = {limit for limit in _stated_limits(passage) if limit.variable.data in names}
    written = next(filter(None, map(written_limit, (right, left, *claim.chain.terms))), None)
    if len(stated) > 1:
        return None
    limit = next(iter(stated), written)
    usual = _USUAL_POINTS.get(min(gauged)) if len(gauged) == 1 else None
    if usual and not stated and not (written and written.is_clear):
        limit = Limit(symbol(min(gauged)), usual, written is not None and written.point == usual)
    if limit is None or not gauged <= limit.variable.names | limit.point.names:
        return None  # O(d/n) is meant to hold however d grows
    if any(_is_scripted_with(name, limit.variable.data) for name in names):
        return None
    if is_remainder(bare(right)) and not remainders(left) and len(names) > 1:
        return None  # so is a bare bound
    return limit._replace(is_clear=False) if written and written[:2] != limit[:2] else limit


def _is_scripted_with(name: str, letter: str) -> bool:
    """Such a symbol, as the aₙ beside O(1/n), is hardly constant."""
    scripts = re.findall(r"\\[A-Za-z]+|.", name[len(letter_of(name)) :])
    return letter in scripts and name != letter


def _stated_limits(passage: Passage) -> Iterator[Limit]:
    display = passage.display
    around = (chain for spoken in (*display.leads, *display.qualifiers) for chain in spoken.chains)
    for chain in (*display.chains, *around):
        if chain.signs == ["\\to"] and (subject := chain.sides[0].term):
            point = _POINTS.get("".join(lexeme.text for lexeme in chain.sides[1].lexemes))
            variables = plain(subject).args if subject.op is Op.TUPLE else (plain(subject),)
            yield from (Limit(variable, point) for variable in variables if point and variable.op is Op.SYMBOL)
