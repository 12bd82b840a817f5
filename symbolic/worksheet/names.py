"""Gives each SymPy symbol, table and function a name of its own, a type, and the facts it declares."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import sympy
from sympy.core.function import AppliedUndef

from ..model.derivation import DerivationError
from ..terms.sorts import REAL, Sort
from ..terms.term import INTEGERS, REALS, ZERO, Op, Term, call, node, symbol
from .notation import RandomVariable
from .operands import exact

# By whether the value can be negative, zero and positive.
_SIGNS = {
    (False, False, True): Op.GT,
    (False, True, True): Op.GE,
    (True, False, False): Op.LT,
    (True, True, False): Op.LE,
    (True, False, True): Op.NE,
    (False, True, False): Op.EQ,
}
_BEYOND_THE_ENGINES = ("prime", "composite", "irrational", "transcendental", "noninteger")


class Names:
    def __init__(self) -> None:
        self.types: dict[str, Sort] = {}
        self.facts: dict[str, list[Term]] = {}
        self.gaps: dict[str, str] = {}
        """Declared properties that no fact expresses, so that a counterexample might ignore them."""
        self._owners: dict[str, Any] = {}

    def of_symbol(self, variable: Any) -> Term:
        term = symbol(self._claim(self._spelling(variable), variable))
        self._declare(term, _type_of(variable), variable.assumptions0)
        return term

    def of_index(self, index: Any, bounds: Term) -> Term:
        term = symbol(self._claim(_tex(index.name), index))
        self.facts[term.data] = [node(Op.MEMBER, term, bounds)]
        return term

    def of_matrix(self, matrix: Any, shape: tuple[Term, Term]) -> Term:
        name = self._claim(_tex(matrix.name), matrix)
        self.types[name] = Sort(shape, is_complex=_is_complex(getattr(matrix.args[0], "assumptions0", {})))
        return symbol(name)

    def of_table(self, base: Any, rank: int) -> str:
        if isinstance(base, sympy.MatrixSymbol) or not isinstance(base.label, sympy.Symbol):
            raise DerivationError(f"index the matrix {base} directly, without IndexedBase")
        name = self._claim(_template(base.name, rank), base)
        if name not in self.facts:
            cell = Term(Op.INDEXED, self._placeholders("i", rank), name)
            self._declare(cell, _type_of(base.label), base.assumptions0, INTEGERS)
        return name

    def of_function(self, function: Any, arity: int) -> str:
        name = self._claim(_tex(function.__name__, holes=True), function)
        if name.count("#") > arity:
            raise DerivationError(f"{function} has more # than arguments")
        if name not in self.facts:
            value = Term(Op.APPLY, self._placeholders("u", arity), name)
            self._declare(value, REAL, dict(function.default_assumptions), REALS)
        return name

    def check_field(self, expression: Any) -> None:
        """Under a conjugate, SymPy takes an undeclared name for complex, and these rules would take it for real."""
        matrices = [matrix.args[0] for matrix in expression.atoms(sympy.MatrixSymbol)]
        sizes = {size for matrix in expression.atoms(sympy.MatrixSymbol) for size in matrix.shape}
        tables = [cell.base for cell in expression.atoms(sympy.Indexed)]
        indices = {name for cell in expression.atoms(sympy.Indexed) for name in (cell.base.label, *cell.indices)}
        symbols = expression.atoms(sympy.Symbol) - indices - sizes
        for name in sorted([*matrices, *tables, *symbols, *expression.atoms(AppliedUndef)], key=str):
            if not getattr(name, "is_complex", None):
                raise DerivationError(
                    f"{name} is conjugated, so declare it with real=True or complex=True; "
                    "for a matrix, write MatrixSymbol(Symbol('A', complex=True), m, n)"
                )

    def tables_of(self, base: Any) -> list[str]:
        return [name for name, owner in self._owners.items() if owner == base] or [self.of_table(base, 1)]

    def _spelling(self, variable: Any) -> str:
        tex = _tex(variable.name)
        if not isinstance(variable, sympy.Dummy):
            return tex
        count = 1
        while self._owners.get(name := f"{{{tex}}}^{{[{count}]}}", variable) != variable:
            count += 1
        return name

    def _placeholders(self, letter: str, count: int) -> tuple[Term, ...]:
        # Primed names are ours alone, but share the type of the unprimed one.
        names = (f"{letter}_{{[{place}]}}′" if count > 1 else f"{{{letter}}}′" for place in range(1, count + 1))
        return tuple(map(symbol, names))

    def _claim(self, name: str, owner: Any) -> str:
        if (earlier := self._owners.setdefault(name, owner)) != owner:
            raise DerivationError(
                f"two different symbols are both written {name}: {_described(earlier)} and {_described(owner)}; "
                "use one of them throughout, or rename one"
            )
        return name

    def _declare(self, term: Term, kind: Sort, assumptions: Mapping[str, bool], domain: Term = REALS) -> None:
        name = term.data
        if assumptions.get("infinite") or assumptions.get("commutative") is False:
            raise DerivationError(f"{name} is declared infinite or non-commutative, but symbols are numbers")
        if _is_complex(assumptions):
            self.types[name] = replace(kind, is_complex=True)
            self.facts[name] = [_for_all(term.args, fact, domain) for fact in _complex_facts(term, assumptions)]
            return
        if kind != REAL:
            self.types[name] = kind
        facts = list(_declared_facts(term, assumptions))
        if kind.values and term.args:
            facts.append(node(Op.MEMBER, term, node(Op.FINITE, *kind.values)))
            self.types[name] = Sort(random=True)
        self.facts[name] = [_for_all(term.args, fact, domain) for fact in facts]
        if unusual := [quality for quality in _BEYOND_THE_ENGINES if assumptions.get(quality)]:
            self.gaps[name] = f"${name}$ is declared {unusual[0]}"


def _type_of(variable: Any) -> Sort:
    if isinstance(variable, RandomVariable):
        return Sort(random=True, values=tuple(map(exact, variable.values)))
    return REAL


def _is_complex(assumptions: Mapping[str, bool]) -> bool:
    return assumptions.get("real") is False or bool(assumptions.get("complex") and not assumptions.get("real"))


def _complex_facts(term: Term, assumptions: Mapping[str, bool]) -> Iterator[Term]:
    if assumptions.get("imaginary"):
        yield node(Op.EQ, call("re", term), ZERO)
    if assumptions.get("real") is False:
        yield node(Op.NE, call("im", term), ZERO)
    if assumptions.get("zero") is False:
        yield node(Op.NE, term, ZERO)


def _declared_facts(term: Term, assumptions: Mapping[str, bool]) -> Iterator[Term]:
    negative, zero, positive = (assumptions.get(sign) is not False for sign in ("negative", "zero", "positive"))
    if relation := _SIGNS.get((negative, zero, positive)):
        yield node(relation, term, ZERO)
    if assumptions.get("integer"):
        yield node(Op.MEMBER, term, INTEGERS)
    if assumptions.get("even") or assumptions.get("odd"):
        yield node(Op.MEMBER, (term if assumptions.get("even") else term - 1) / 2, INTEGERS)


def _for_all(variables: Iterable[Term], statement: Term, domain: Term) -> Term:
    for variable in reversed(list(variables)):
        statement = node(Op.FORALL, variable, statement, domain)
    return statement


def _tex(name: str, holes: bool = False) -> str:
    """A name that is TeX already stays as it is; `theta_1` is spelled as SymPy would."""
    name = name.replace("′", "'")
    if not holes:
        name = name.replace("#", r"\sharp ")
    if re.search(r"[\\{#]", name) or len(name) == 1:
        return name
    return re.sub(r"^[A-Za-z]{2,}", r"\\mathrm{\g<0>}", str(sympy.latex(sympy.Symbol(name))))


def _template(name: str, rank: int) -> str:
    tex = _tex(name, holes=True)
    if "#" not in tex:
        return f"{f'{{{tex}}}' if '_' in tex else tex}_{{{','.join('#' * rank)}}}"
    if tex.count("#") != rank:
        raise DerivationError(f"{name} needs one index for each #, got {rank}")
    return tex


def _described(owner: Any) -> str:
    if isinstance(owner, RandomVariable):
        return f"RandomVariable({owner.name!r}{f', {list(owner.values)}' if owner.values else ''})"
    return str(sympy.srepr(owner))
