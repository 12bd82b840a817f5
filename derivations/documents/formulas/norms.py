"""The subscripts of norms and inner products."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ....symbolic.terms.printing import to_tex
from ....symbolic.terms.term import INFINITY, Op, Term, number, plain
from . import names

if TYPE_CHECKING:
    from .parser import Parser

_FIXED = {"F": "frobenius", "Fro": "frobenius", "HS": "frobenius", "2": "norm2", "op": "norm2", "2\\to2": "norm2"}
_TYPEFACE = re.compile(r"\\(math|text|operatorname)\w*|[{}]|\\ell[_^]")
_COUNTING = re.compile(r"0|0,\w*|\w*,0")  # ‖x‖₀ counts entries, and is no norm


def subscripted(parser: Parser, start: int, content: Term) -> Term:
    """After the `_` of a norm."""
    script = parser.script()
    spelled = _spelled(parser, script)
    if spelled in _FIXED:
        return parser.make(start, Op.CALL, content, data=_FIXED[spelled])
    if _COUNTING.fullmatch(spelled):
        return parser.uninterpreted(start, f"\\|#\\|_{{{spelled}}}", content, about="counts of entries", scalar=True)
    of_function = any(part.op is Op.SYMBOL and part.data in parser.notation.functions for part in content.walk())
    order = INFINITY if spelled == "\\infty" else number(int(spelled)) if re.fullmatch("[1-9]", spelled) else None
    if order is not None or spelled in ("p", "q"):
        order = order or Term(Op.SYMBOL, data=spelled)
        return parser.make(start, Op.CALL, content, order, data="normed" if of_function else "pnorm")
    tag = _tag(parser, script)
    if f"own-norm:{to_tex(plain(tag))}" in parser.notation.flags:
        tag = Term(Op.SYMBOL, data=f"{{{to_tex(tag)}}}{{}}")  # only a name, and no weight
    return parser.make(start, Op.CALL, content, tag, data="normed")


def subscripted_pair(parser: Parser, start: int, inner: Term) -> Term:
    """After the `_` of ⟨x, y⟩."""
    script = parser.script()
    if _spelled(parser, script) in _FIXED:
        return parser.respan(start, inner)
    transposed, second = inner.args[0].args
    return parser.make(start, Op.CALL, transposed.args[0], second, _tag(parser, script), data="pairing")


def _spelled(parser: Parser, script: tuple[int, int]) -> str:
    return _TYPEFACE.sub("", "".join(lexeme.text for lexeme in parser.lexemes[slice(*script)]))


def _tag(parser: Parser, script: tuple[int, int]) -> Term:
    """A name that may be a matrix's, or else a label that depends on the names in it."""
    label, inner = names.label(parser, *script)
    if label in ("#", "#^{-1}"):
        return parser.within(*script)
    return Term(Op.APPLY if inner else Op.SYMBOL, tuple(inner), f"{{{label}}}{{}}")
