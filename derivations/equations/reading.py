"""Finds a display by its label or printed number, and reads it with what the text says of its symbols."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import NamedTuple

from ...symbolic.model.derivation import DerivationError, Line, Step
from ...symbolic.terms.printing import to_tex, to_text
from ...symbolic.terms.sorts import Sort
from ...symbolic.terms.term import BINDERS, NAMED, ORDERINGS, Op, Term, bare, plain, substitute, symbol
from ..documents import sources
from ..documents.context.scope import Scope
from ..documents.formulas.vocabulary import COMPARISONS, DEFINING
from ..documents.prose.directives import settings
from ..documents.steps.cases import qualifies
from ..documents.steps.claims import Claim, build
from ..documents.steps.passage import Passage
from ..documents.steps.theorems import DocumentReader
from ..documents.symbols.elaboration import ElaboratedChain

_EQUATING = DEFINING | {"=", "\\approx"}


@dataclass(frozen=True)
class Statement:
    where: str
    """`file:line`, to start a message."""
    left: Term
    relation: Op
    right: Term
    symbols: Mapping[str, Sort]
    facts: tuple[Term, ...]
    """What the text states of its symbols, other than definitions."""
    notes: tuple[str, ...]


class _Link(NamedTuple):
    passage: Passage
    chain: ElaboratedChain
    position: int

    @property
    def where(self) -> str:
        sign = self.chain.clause.signs[self.position]
        place = self.passage.place(sign.start, sign.end)
        return f"{place.file}:{place.line}"

    def __str__(self) -> str:
        first, last = (self.chain.sides[at].term for at in (0, self.position + 1))
        sides = [to_text(side)[:60] if side else "…" for side in (first, last)]
        return f" {to_text(symbol(self.chain.signs[self.position]))} ".join(sides)


def read(path: str | os.PathLike[str], label: str, part: int | None, unfold: bool) -> Statement:
    document = sources.load(path)
    for problem in (problem for problem in document.problems if problem.fatal):
        raise DerivationError(f"{problem.file}: {problem.message}")
    reader = DocumentReader(document.name, "", Counter())
    found: dict[Passage, Statement | DerivationError] = {}

    def look(passage: Passage) -> None:
        if rows := [row for row in range(len(passage.numbers)) if label in passage.labels(row)]:
            try:
                found[passage] = _statement(_chosen(passage, rows, label, part), reader.scope, unfold)
            except DerivationError as error:  # The reader would take it for a fault of its own.
                found[passage] = error

    reader.after_display = look
    list(reader.read([*(settings(document.settings) if document.settings else ()), *document.blocks]))
    if len(found) > 1:
        places = " and ".join(map(_start, found))
        raise DerivationError(f"{document.name}: “{label}” names several displays, at {places}; give one a label")
    for result in found.values():
        if isinstance(result, DerivationError):
            raise result
        return result
    known = {name for each in reader.passages for row in range(len(each.numbers)) for name in each.labels(row)}
    if label in known:
        raise DerivationError(f"{document.name}: “{label}” was not read because of an internal error; please report it")
    near = get_close_matches(label, sorted(known), cutoff=0.5)
    advice = f"; the nearest are {', '.join(near)}" if near else ""
    advice += "".join(f"; {problem.message}" for problem in [each for each in document.problems if each.skips][:1])
    raise DerivationError(f"{document.name}: no display has the label or number “{label}”{advice}")


def _start(passage: Passage) -> str:
    place = passage.place(passage.display.formula.start, passage.display.formula.start + 1)
    return f"{place.file}:{place.line}"


def _chosen(passage: Passage, rows: Sequence[int], label: str, part: int | None) -> _Link:
    links = [
        _Link(passage, chain, position)
        for chain in passage.display.chains
        if not qualifies(chain)
        for position, row in enumerate(chain.clause.sign_rows)
        if row <= rows[-1]
    ]
    # A long right side may run on into the row that has the number.
    own = [link for link in links if link.chain.clause.sign_rows[link.position] in rows] or links[-1:]
    if not own:
        raise DerivationError(f"{_start(passage)}: “{label}” states no relation")
    if part is None and all(link.chain is own[0].chain for link in own):
        return own[-1]
    if part is None or not 1 <= part <= len(own):
        listed = "".join(f"\n  part={number}: {link}" for number, link in enumerate(own, 1))
        raise DerivationError(f"{own[0].where}: say which part of “{label}” you mean:{listed}")
    return own[part - 1]


def _statement(link: _Link, scope: Scope, unfold: bool) -> Statement:
    passage, chain, position = link
    sign, first = chain.signs[position], position
    relation = Op.EQ if sign in _EQUATING else COMPARISONS.get(sign)
    if relation is None or not (relation is Op.EQ or relation in ORDERINGS):
        raise DerivationError(f"{link.where}: `{sign}` gives no formula for its left side")
    while first and chain.signs[first - 1] in _EQUATING:
        first -= 1
    named, formula = chain.sides[first], chain.sides[position + 1]
    if relation is Op.EQ and named.term and formula.term and sign == "\\eqqcolon":
        named, formula = formula, chain.sides[position]
    if formula.term is None or formula.error:
        raise DerivationError(f"{link.where}: the formula was not read: {formula.error}")
    if obstacle := formula.remarks.obstacle or "an O(…) term" * formula.remarks.approximate:
        raise DerivationError(f"{link.where}: cannot convert {obstacle}")
    left = named.term if named.term and not named.error else symbol("\\mathrm{left}")
    claim = Claim(chain, position, Line("left", left), Line("right", formula.term), relation)
    step = build(scope, passage, claim, Step("equation"))
    assert step.before and step.after
    left, right = plain(step.before.term), plain(step.after.term)
    stated = [plain(fact.statement) for fact in (*step.facts, *step.assumptions) if not fact.lemma]
    defined = {bare(fact.args[0]).data: fact for fact in stated if fact.op is Op.DEFINE and unfold}
    defined.pop(left.data if left.op in NAMED else "", None)  # On the right of an update, it is the old value.
    own = set(passage.ids.values())
    others = [plain(f.statement) for f in (*step.facts, *step.assumptions) if not f.lemma and f.step not in own]
    conditions = [plain(entry.fact.statement) for entry in (*passage.local, *passage.conditions_on(chain, position))]
    facts = [fact for fact in dict.fromkeys((*others, *conditions)) if fact.op is not Op.DEFINE]
    right = _unfolded(right, defined)
    for unread in (inner for inner in right.walk() if inner.op in NAMED and inner.data.startswith("{")):
        raise DerivationError(f"{link.where}: cannot convert `{to_tex(unread)}`, which was not read")
    notes = tuple(note for note in step.notes if not note.startswith("Types:"))
    return Statement(
        link.where, left, relation, right, step.symbols, tuple(_unfolded(fact, defined) for fact in facts), notes
    )


def _unfolded(term: Term, defined: Mapping[str, Term]) -> Term:
    """Unlike lowering, this leaves functions such as tanh as they are written."""
    if term.names.isdisjoint(defined):
        return term
    if term.op in BINDERS or term.op is Op.PARTIAL:
        held = term.args[term.op is Op.PARTIAL].names
        defined = {name: fact for name, fact in defined.items() if name not in held}
    term = term.map(lambda argument: _unfolded(argument, defined))
    if term.op not in NAMED or term.data not in defined:
        return term
    head, body = defined[term.data].args
    if head.op is not term.op or len(head.args) != len(term.args):
        return term
    body = _unfolded(body, {name: fact for name, fact in defined.items() if name not in head.names})
    return substitute(body, {parameter.data: value for parameter, value in zip(head.args, term.args, strict=True)})
