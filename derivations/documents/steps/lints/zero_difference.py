"""`zero-difference`: the size of x − x is taken, as happens when one of the two has lost its hat or its index."""

from collections.abc import Iterator

from .....symbolic.model.suspect import Suspect
from .....symbolic.terms.printing import to_tex
from .....symbolic.terms.term import Op, Term, bare
from ...formulas.chains import Chain
from ..passage import Passage
from .manuscript import Manuscript

_WEIGHT = 60


def check(passage: Passage, manuscript: Manuscript) -> Iterator[Suspect]:
    for chain in passage.display.parsed:
        for position, side in enumerate(chain.sides):
            for difference in dict.fromkeys(_measured(side.term)) if side.term else ():
                if difference.span and _subtracts_itself(difference, chain):
                    message = f"${to_tex(difference.args[0])}$ is subtracted from itself"
                    place = passage.place(*difference.span)
                    yield Suspect("zero-difference", passage.beside(chain, position), place, message, _WEIGHT)


def _measured(term: Term) -> Iterator[Term]:
    """What stands in bars, under a power or in a transpose. Elsewhere a term is often added and taken away again."""
    for part in term.walk():
        if part.op in (Op.POW, Op.TRANSPOSE) or (part.op is Op.CALL and part.data in ("abs", "norm", "normed")):
            yield bare(part.args[0])


def _subtracts_itself(term: Term, chain: Chain) -> bool:
    """As typed, since the reading drops some marks."""
    if term.op is not Op.ADD or len(term.args) != 2 or term.args[1] != -term.args[0] or not term.names or not term.span:
        return False
    typed = "".join(chain.formula.source.text[slice(*term.span)].split())
    half = len(typed) // 2
    return typed == f"{typed[:half]}-{typed[:half]}"
