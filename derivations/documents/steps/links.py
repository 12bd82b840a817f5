"""A chain as the checker's lines, and the relation that each of its signs claims."""

from __future__ import annotations

from collections.abc import Sequence

from ....symbolic.model.derivation import Line
from ....symbolic.terms.term import Op, Term, node
from ..formulas import vocabulary as words
from ..formulas.chains import enumerates, without_constant
from ..symbols.elaboration import ElaboratedChain
from .passage import Passage
from .spelling import line_id

_RISING, _FALLING = (Op.LT, Op.LE), (Op.GT, Op.GE)


class Links:
    def __init__(self, passage: Passage, chain: ElaboratedChain) -> None:
        self.passage, self.chain = passage, chain
        self.lines = [
            self._line(position, position, without_constant(side.term, chain)) if side.term else None
            for position, side in enumerate(chain.sides)
        ]
        self.ids = [passage.ids[chain.position, position] for position in range(len(chain.signs))]
        self.relations = [self._relation(position) for position in range(len(self.ids))]
        """None for a sign that makes no claim the engines know, or beside a side that was not read."""

    def __len__(self) -> int:
        return len(self.ids)

    def citation(self, position: int) -> str:
        return self.passage.citation(self.chain.clause.sign_rows[position])

    def opaque(self, *positions: int) -> str:
        return next(filter(None, (self.chain.sides[position].remarks.obstacle for position in positions)), "")

    def may_round(self, position: int) -> bool:
        """Whether the sign gives a number as a decimal, which makes no exact equation."""
        link = self.chain.link(position)
        return link is not None and not link[0].names and bool(self.chain.sides[position + 1].remarks.decimals)

    def statement(self, first: int, last: int) -> Line | None:
        """The relation between two sides, as a line of its own."""
        relation = _overall(self.relations[first:last])
        left, right = self.lines[first], self.lines[last]
        if (
            left is None
            or right is None
            or relation is None
            or self.opaque(first, last)
            or any(side.remarks.approximate for side in self.chain.sides[first : last + 1])
        ):
            return None
        return self._line(first, last, node(relation, left.term, right.term))

    def _line(self, first: int, last: int, term: Term) -> Line:
        return Line(line_id(self.passage.name, self.chain, first, last), term, editable=last - first <= 1)

    def _relation(self, position: int) -> Op | None:
        sign, link = self.chain.signs[position], self.chain.link(position)
        if link is None:
            return None
        if sign == "\\propto":
            return Op.PROPORTIONAL
        if sign in words.SEMIDEFINITE and any(s.remarks.is_square for s in self.chain.sides[position : position + 2]):
            return words.SEMIDEFINITE[sign]
        if sign == "\\sim":
            return Op.EQ if link[0].op is link[1].op is Op.DISTRIBUTION else Op.DISTRIBUTED
        if sign == "\\in" or enumerates(self.chain):
            return Op.MEMBER
        if sign == "=" and any(without_constant(s, self.chain) is not s or Op.ANTIDERIVATIVE in s.ops for s in link):
            return Op.OFFSET
        return Op.EQ if sign in words.DEFINING else words.COMPARISONS.get(sign)


def _overall(relations: Sequence[Op | None]) -> Op | None:
    """What a run of signs says of its first and last side."""
    if list(relations) == [Op.NE]:
        return Op.NE
    used = set(relations) - {Op.EQ}
    for strict, weak in (_RISING, _FALLING):
        if used and used <= {strict, weak}:
            return strict if strict in used else weak
    return next(iter(used)) if used in ({Op.PRECEQ}, {Op.SUCCEQ}) else None if used else Op.EQ
