"""The definitions of a worksheet, and what is random once they are unfolded."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from ..model.derivation import DerivationError
from ..terms.lowering import reachable
from ..terms.printing import to_text
from ..terms.sorts import REAL, Sort
from ..terms.term import COMPARISONS, NAMED, Op, Term, node

_FIRST_CONDITION = {Op.EXPECT: 1, Op.PROBABILITY: 1, Op.VARIANCE: 1, Op.COVARIANCE: 2, Op.LAW: 3}


class Definitions:
    def __init__(self, types: Mapping[str, Sort]) -> None:
        self.statements: dict[str, Term] = {}
        self._types = types
        self._averaged: dict[str, list[int]] = {}
        """For each definition, the positions of the parameters that stand inside an average."""

    def add(self, head: Term, body: Term) -> None:
        parameters = [parameter.data for parameter in head.args if parameter.op is Op.SYMBOL]
        if head.op not in NAMED or len(set(parameters)) < len(head.args):
            raise DerivationError(f"cannot define {to_text(head)}: give a symbol, or f(x) or t[i] of distinct symbols")
        if any(self._types.get(name, REAL).random for name in head.names):
            raise DerivationError(f"cannot define {to_text(head)}: use plain symbols, not random variables")
        if head.data in self.statements:
            raise DerivationError(f"{to_text(head)} is already defined")
        if head.data in self.reach(body.names):
            raise DerivationError(f"the definition of {to_text(head)} refers to itself; state it as a premise")
        self.check_uses(body)
        averaged = frozenset[str]().union(*(part.names for part in self._averaged_parts(body)))
        self._averaged[head.data] = [place for place, name in enumerate(parameters) if name in averaged]
        self.statements[head.data] = node(Op.DEFINE, head, body)

    def reach(self, names: Iterable[str]) -> set[str]:
        return reachable(names, list(self.statements.values()))

    def check_uses(self, term: Term) -> None:
        """Refuse what has a meaning here, but surely not the one that the author had in mind."""
        for part in dict.fromkeys(term.walk()):
            if part.op in NAMED and part.data in self.statements:
                self._check_arguments(part)
            for subject in self._meant_to_be_random(part):
                if not self._is_random(subject):
                    raise DerivationError(
                        f"{to_text(subject)} is not random, in {to_text(part)}; declare it with RandomVariable or Event"
                    )

    def _check_arguments(self, use: Term) -> None:
        """With d[a] := P(Y = 1 | A = a), unfolding d[A] would condition on A = A."""
        head = self.statements[use.data].args[0]
        if len(use.args) != len(head.args):
            raise DerivationError(f"{to_text(use)} does not match its definition, {to_text(head)}")
        if any(self._is_random(use.args[place]) for place in self._averaged[use.data]):
            raise DerivationError(
                f"{to_text(use)} puts a random argument inside the average that defines {to_text(head)}; "
                "sum over its values instead, with SumOver and Indicator"
            )

    def _meant_to_be_random(self, part: Term) -> Sequence[Term]:
        if part.op in _FIRST_CONDITION:
            # E[c] = c is a fair step, but not on a worksheet where nothing at all is random.
            nothing_is = not any(kind.random for kind in self._types.values())
            return part.args if nothing_is else part.args[_FIRST_CONDITION[part.op] :]
        if part.op is Op.INDEPENDENT:
            return [item for group in part.args for item in group.args]
        if part.op is Op.INDEPENDENT_FAMILY:
            return [Term(Op.SYMBOL, data=part.data)]
        return part.args[:1] if part.op is Op.DISTRIBUTED else ()

    def _averaged_parts(self, body: Term) -> Iterable[Term]:
        for part in body.walk():
            if part.op in _FIRST_CONDITION:
                yield part
            elif part.op in NAMED:
                yield from (part.args[place] for place in self._averaged.get(part.data, ()))

    def _is_random(self, term: Term) -> bool:
        if term.op in _FIRST_CONDITION:
            conditions = term.args[_FIRST_CONDITION[term.op] :]
            return any(not _is_event(condition) for condition in conditions)
        if term.op in NAMED:
            defined = self.statements.get(term.data)
            if self._types.get(term.data, REAL).random or (defined and self._is_random(defined.args[1])):
                return True
        return any(map(self._is_random, term.args))


def _is_event(term: Term) -> bool:
    return term.op in (*COMPARISONS, Op.AND, Op.OR, Op.NOT, Op.IMPLIES, Op.IFF, Op.MEMBER)
