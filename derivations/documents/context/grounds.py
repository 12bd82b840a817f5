"""What a display gives as its own reasons: in the words around it, beside a row, or under a brace."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from ....symbolic.model.derivation import Fact
from ....symbolic.terms.term import COMPARISONS, NAMED, Op, Term, bare, node, plain
from ..formulas import vocabulary as words
from ..formulas.chains import parse_chain, statements
from ..formulas.cursor import DOTS
from ..formulas.layout import lay_out
from ..formulas.letters import is_capital
from ..prose.grounds import gives_a_reason
from ..prose.remarks import lead_of
from ..prose.sentences import Cue
from ..sources import math
from ..sources.blocks import Formula, Token
from ..symbols.elaboration import ElaboratedChain, elaborate
from ..symbols.survey import ParsedDisplay, ParsedSentence
from ..symbols.table import Mark
from .assertions import adopt, describe, entry_for
from .definitions import is_matrix_property
from .scope import Entry, FactKind, Scope

_LABEL = re.compile(r"\s*(\\eqqcolon|\\coloneqq?|\\triangleq|\\equiv|=:|:=|=|<|>|\\[lg]eq?(?![a-z]))?(.*)", re.DOTALL)
_SIGNS = {**words.COMPARISONS, "\\leq": Op.LE, "\\geq": Op.GE}


def in_words(scope: Scope, display: ParsedDisplay) -> list[Entry]:
    """Those that the grammar has not already taken for facts."""
    before = display.leads[-2:] if display.leads and display.leads[-1].sentence.draws_on_last else display.leads[-1:]
    read = [*before, *display.qualifiers]
    after = [each for each in filter(None, [display.trailer]) if each.sentence.justifies_last_display]
    chains = (
        chain
        for spoken in dict.fromkeys((*read, *after))
        for slot in spoken.meaning.grounds
        if spoken not in read or spoken.meaning.stance(slot).cue is Cue.DOUBT
        for chain in spoken.formulas[slot]
    )
    around = (spoken.formulas[slot] for spoken in dict.fromkeys((*read, *after)) for slot in spoken.meaning.grounds)
    properties = (each for formula in around for each in _stated(formula) if is_matrix_property(each, display.sorts))
    return [*_entries(scope, _stated(chains)), *(_entry(scope, statement) for statement in properties)]


def claimed_in_words(scope: Scope, spoken: ParsedSentence) -> list[Entry]:
    """What a sentence of a theorem concludes outright, for the steps that cite the theorem."""
    stances = [spoken.meaning.stance(slot) for slot in range(len(spoken.formulas))]
    chains = (
        chain
        for stance, formula in zip(stances, spoken.formulas, strict=True)
        if stance.cue in (Cue.NEUTRAL, Cue.FOLLOWS)
        and not stance.ranges
        and spoken.sentence.concludes_at(stance.offset)
        for chain in formula
    )
    return _entries(scope, _stated(chains))


def beside_row(scope: Scope, chain: ElaboratedChain, position: int) -> list[Entry]:
    """As in `\\tag{since $r ≤ R$}`."""
    remark = chain.clause.remarks.get(position, ())
    if not any(token.text == "$" for token in remark):
        return []
    runs = [tuple(run) for is_sign, run in groupby([Token(" ", 0, 0), *remark], _is_dollar) if not is_sign]
    if not gives_a_reason(" ".join("".join(token.text for token in run) for run in runs[::2])):
        return []
    chains = (each for run in runs[1::2] for each in _read(replace(chain.formula, tokens=run, environment=""), chain))
    return _entries(scope, _stated(chains))


def under_braces(scope: Scope, chain: ElaboratedChain) -> dict[int, list[Entry]]:
    """A new name is defined by what stands over it. By side, gives what the other labels state."""
    stated: dict[int, list[Entry]] = {}
    for position, side in enumerate(chain.sides):
        is_braced = side.term and Op.PART in side.term.ops and not side.remarks.obstacle
        for part in side.term.walk() if side.term and is_braced else ():
            label = _LABEL.fullmatch(part.data or "") if part.op is Op.PART else None
            value = label and _value(label[2], chain)
            if not (label and value) or DOTS.data in part.names:
                continue
            sign, content = label[1] or "", part.args[0]
            if sign not in _SIGNS.keys() - {"="} and _is_new_name(scope, value, sign, chain.terms[: position + 1]):
                adopt(scope, entry_for(scope, node(Op.EQ, value, content)))
            elif sign in _SIGNS:
                stated.setdefault(position, []).extend(_entries(scope, [node(_SIGNS[sign], content, value)]))
    return stated


def _is_dollar(token: Token) -> bool:
    return token.text == "$"


def _read(formula: Formula, beside: ElaboratedChain) -> list[ElaboratedChain]:
    clauses = enumerate(lay_out(formula, lead_of).clauses)
    return [elaborate(parse_chain(formula, clause, n, beside.notation), beside.sorts) for n, clause in clauses]


def _value(tex: str, beside: ElaboratedChain) -> Term | None:
    formula = math(tex, "")
    chains = [] if formula.error or "\\text" in tex.partition("_")[0] else _read(formula, beside)
    if len(chains) != 1 or chains[0].signs or not chains[0].read or chains[0].sides[0].remarks.obstacle:
        return None
    return chains[0].terms[0]


def _is_new_name(scope: Scope, label: Term, sign: str, written: Sequence[Term]) -> bool:
    """A small letter alone may be a size or a count."""
    if label.op not in NAMED or any(label.data in term.names for term in written):
        return False
    if sign not in ("", "="):
        return True
    known = scope.symbols.is_marked(label.data, Mark.DISPLAYED) or scope.definition(label.data)
    return not (known or scope.mentioned_since(label.data)) and (bool(sign) or is_capital(label.data))


def _stated(chains: Iterable[ElaboratedChain]) -> Iterator[Term]:
    for chain in (chain for chain in chains if not (chain.clause.connective or chain.clause.heading)):
        yield from (statement for position in range(len(chain.signs)) for statement in statements(chain, position))


def _entries(scope: Scope, found: Iterable[Term]) -> list[Entry]:
    return [_entry(scope, each) for each in found if each.op not in COMPARISONS or not _could_be_checked(scope, each)]


def _entry(scope: Scope, statement: Term) -> Entry:
    return scope.entry(Fact(describe(statement), statement, lemma=True), FactKind.LEMMA, plain(statement.args[0]))


def _could_be_checked(scope: Scope, statement: Term) -> bool:
    """An identity, or a value of a formula, is true or false by itself. If it is true, no proof needs to be told."""
    left, right = ({name for name in scope.reach(side.names) if not scope.definition(name)} for side in statement.args)
    one, other = ({term for term in plain(side).walk() if term.op in NAMED} for side in statement.args)
    if left == right:
        return one == other or any(map(scope.definition, statement.names))
    is_formula = all(term.op is Op.SYMBOL for term in one | other) and len(left | right) == 1
    computed = any(bare(side).op in (Op.ADD, Op.INTEGRAL, Op.SUM, Op.LIMIT) for side in statement.args)
    return is_formula and computed and statement.op is Op.EQ
