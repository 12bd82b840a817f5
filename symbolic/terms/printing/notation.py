"""How each sign, constant and set is written."""

from __future__ import annotations

from ..term import Op

SIGNS = {
    Op.EQ: "=",
    Op.NE: r"\neq",
    Op.LT: "<",
    Op.LE: r"\leq",
    Op.GT: ">",
    Op.GE: r"\geq",
    Op.PROPORTIONAL: r"\propto",
    Op.OFFSET: "=",
    Op.MEMBER: r"\in",
    Op.DISTRIBUTED: r"\sim",
    Op.DEFINE: ":=",
    Op.IMPLIES: r"\Rightarrow",
    Op.IFF: r"\Leftrightarrow",
}
PLUS_CONSTANT = r" + \text{const}"
CONSTANTS = {"pi": r"\pi", "e": "e", "i": "i", "inf": r"\infty"}
SETS = {"R": r"\mathbb{R}", "Z": r"\mathbb{Z}"}
