"""Slips with complex quantities: a conjugate or an adjoint that is missing, spare, or written for a transpose."""

from collections.abc import Iterator

from ...repair.sites import SIBLINGS, SLIPS, Rewrite, Site
from ...terms.sorts import may_be_complex
from ...terms.term import NAMED, Op, call, node

_MARKS = ("conj", "adjoint")


def _conjugates(site: Site) -> Iterator[Rewrite]:
    term, material = site.term, site.material
    if term.op is Op.CALL and term.data in _MARKS:
        yield term.args[0], "conjugate", 10
        if term.data == "adjoint":
            yield node(Op.TRANSPOSE, term.args[0]), "conjugate", 12
    elif term.op is Op.CALL and term.data == "commutator":
        yield term.with_args(term.args[::-1]), "order", 11
    elif term.op is Op.TRANSPOSE and may_be_complex(term, material.context):
        yield call("adjoint", term.args[0]), "conjugate", 9
    elif term.op in (*NAMED, Op.PAREN) and may_be_complex(term, material.context):
        if site.parent is None or site.parent.data not in _MARKS:
            if material.is_matrix(term):
                yield call("adjoint", term), "conjugate", 9
            yield call("conj", term), "conjugate", 11


SLIPS.append(_conjugates)
SIBLINGS.extend([("re", "im"), ("commutator", "anticommutator")])
