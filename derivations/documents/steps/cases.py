"""The conditions that stand in a display, and what outlasts them."""

from __future__ import annotations

from math import inf

from ....symbolic.terms.term import Op
from ..context.generality import roles_of
from ..context.ranges import bounds, leaves_gaps, parameters
from ..context.scope import Entry, FactKind, Scope, identifies, is_simple_range
from ..formulas.chains import enumerates, statements
from ..formulas.lexemes import Lead
from ..symbols.elaboration import ElaboratedChain
from .passage import Passage


def qualifies(chain: ElaboratedChain) -> bool:
    """Whether a clause is a condition on its display, rather than one of its statements."""
    clause = chain.clause
    if not chain.signs or clause.connective or (chain.position == 0 and not clause.lead):
        return False
    if chain.position == 0 and clause.opens_row:
        return False
    if clause.lead & (Lead.CONDITION | Lead.DEFINITION) or enumerates(chain):
        return True
    found = [statement for position in range(len(chain.signs)) for statement in statements(chain, position)]
    return (
        not clause.opens_row
        and not clause.lead & (Lead.CONJUNCTION | Lead.ALTERNATIVE)
        and all(map(is_simple_range, found))
        and (bool(found) or chain.signs == ["\\in"])
    )


def end_cases(scope: Scope, passage: Passage) -> None:
    """What was shown for one case is not known in general."""
    passage.cases += [entry for _, entry in passage.by_row]
    for entry in passage.stated if passage.cases else ():
        names = parameters(entry.fact.statement)
        own = all(case.kind is FactKind.RANGE and case.names & names for case in passage.cases)
        has_gaps = any(leaves_gaps(stated, names) for stated in entry.ranges)
        if own and entry.ranges and (entry.kind is FactKind.DEFINITION or not has_gaps):
            for case in (
                each for each in passage.cases if entry.kind is FactKind.DEFINITION or _is_a_start(each, entry)
            ):
                scope.keep(case)  # f(x) = … for x > 0
        else:
            entry.alive = False
            if entry.head and entry.head.op is Op.INDEXED and len(entry.names) == 1:  # a starting value
                scope.restrict(entry.names, f"{entry.fact.name} may hold in general")
    for case in (case for case in passage.cases if not identifies(case.fact.statement)):
        scope.restrict(case.names, f"the case {case.fact.name} may still apply")


def _is_a_start(case: Entry, statement: Entry) -> bool:
    """As the n ≥ 2 of a recurrence is."""
    found = bounds(case.fact.statement)
    return found is not None and found.upper == inf and found.name in roles_of(statement.fact.statement)[0]
