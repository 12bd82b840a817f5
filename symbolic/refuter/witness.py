"""A failing world as a counterexample that a reader can check."""

from collections.abc import Iterator
from typing import TypeAlias

from flint import acb, arb, fmpq

from ..model.evidence import Counterexample
from ..terms.term import COMPARISONS, SEMIDEFINITE, Op, Term
from . import matrices
from .cells import Cell, CellKind
from .claims import UP_TO_A_CONSTANT, Goal, failure_of
from .complexes import Complex, parts
from .hooks import Hook
from .matrices import Items
from .numbers import ONE, Token, Value, is_zero
from .outcomes import PartialOutcome, at_each_outcome
from .scalars import Infinity
from .scope import Scope
from .sets import EVERY_WHOLE
from .smooth import Formula
from .world import Budget, World

Row: TypeAlias = tuple[str, str]

_SIGNS = {Op.EQ: "=", Op.NE: "≠", Op.LT: "<", Op.LE: "≤", Op.GT: ">", Op.GE: "≥"}
_OPPOSITES = {Op.EQ: Op.NE, Op.NE: Op.EQ, Op.LT: Op.GE, Op.LE: Op.GT, Op.GT: Op.LE, Op.GE: Op.LT}
_LONGEST_FRACTION = 200  # bits


def show(value: Value, digits: int = 6) -> str:
    if type(value) is matrices.Matrix:
        return "[" + ", ".join(f"[{', '.join(show(x, digits) for x in row)}]" for row in matrices.rows_of(value)) + "]"
    if type(value) is Items:
        family, items = (value[0], value[1:]) if value and type(value[0]) is str else ("", value)
        return f"{family}({', '.join(show(item, digits) for item in items)})"
    if isinstance(value, Infinity):
        return "∞" if value.direction > 0 else "-∞"
    if type(value) in (acb, Complex):
        real, imaginary = (show(part, digits) for part in parts(value))
        factor = imaginary.removeprefix("-")
        turned = "i" if factor == "1" else f"({factor})i" if "/" in factor and "[" not in factor else f"{factor}i"
        sign = "+" if factor == imaginary else "-"
        return sign.strip("+") + turned if real == "0" else f"{real} {sign} {turned}"
    if type(value) is fmpq and value.height_bits() <= _LONGEST_FRACTION:
        return str(value)
    return str(arb(value).str(digits))


def _shown_apart(left: Value, right: Value) -> tuple[str, str]:
    """With enough digits to see the difference."""
    for digits in (6, 12, 30):
        texts = show(left, digits), show(right, digits)
        if "+/-" not in "".join(texts) or len({text.strip("[").split(" ")[0][:-1] for text in texts}) > 1:
            break
        if type(left) is matrices.Matrix and texts[0] != texts[1]:
            break
    return texts


def cell_name(name: str, at: tuple[Token, ...]) -> str:
    if "#" not in name:
        return f"{name}({', '.join(map(str, at))})" if at else name
    pieces = name.split("#")
    indices = [str(index) for index in at] if len(at) == len(pieces) - 1 else ["i"] * (len(pieces) - 1)
    gaps = [piece or "," for piece in pieces[1:-1]] + pieces[-1:]
    return pieces[0] + "".join(index + gap for index, gap in zip(indices, gaps, strict=True))


def _polynomial(terms: list[tuple[Value, str]]) -> str:
    pieces = [name if name and c == ONE else f"{show(c)} {name}".strip() for c, name in terms if not is_zero(c)]
    return " + ".join(pieces).replace("+ -", "- ") or "0"


def _formula(formula: Formula, inputs: list[str]) -> str:
    def monomial(powers: tuple[int, ...]) -> str:
        return " ".join(inputs[i] + ("", "", "^2", "^3")[powers.count(i)] for i in sorted(set(powers)))

    decay = f" exp(-({' + '.join(name + '^2' for name in inputs)})/2)" if formula.decays else ""
    terms = [(value, monomial(powers)) for powers, value in formula.coefficients.items()]
    if not formula.bounded:
        return f"({_polynomial(terms)}){decay}" if decay else _polynomial(terms)
    positive = f"{show(terms[0][0])} (1 + ({_polynomial([(ONE, ''), *terms[1:]])})^2)"
    if decay:
        return positive + decay
    if formula.lower is None or formula.upper is None:
        return f"{show(formula.lower)} + {positive}" if formula.upper is None else f"{show(formula.upper)} - {positive}"
    return f"{show(formula.lower)} + {show(formula.upper - formula.lower)}/(1 + {positive})"


def _formulas(world: World) -> Iterator[Row]:
    for (name, count), formulas in world.formulas.items():
        inputs = ["x"] if count == 1 else [f"x_{i + 1}" for i in range(count)]
        texts = [_formula(formula, inputs) for formula in formulas]
        if world.problem.context.symbol(name).is_complex:
            texts = [f"{a} + i ({b})" for a, b in zip(texts, texts[len(texts) // 2 :], strict=False)]
        yield cell_name(name, tuple(inputs)), texts[0] if len(texts) == 1 else f"[{', '.join(texts)}]"


@Hook
def law_rows(world: World) -> list[Row]:
    """What is to be said of the random variables before their tables."""
    return []


@Hook
def cell_row(cell: Cell, value: Value, world: World) -> Row | None:
    """For a cell that is no value of a name."""
    if cell.kind is not CellKind.COUNT or not (cell == EVERY_WHOLE or cell.part):
        return None
    return cell.name or r"\text{each unstated range}", f"{{{', '.join(str(k + 1) for k in range(int(value.p)))}}}"


def _tables(world: World) -> Iterator[Row]:
    """Symbols first. A table whose cells are all equal takes one line."""
    by_name: dict[str, dict[tuple[Token, ...], str]] = {}
    for (name, at), value in world.named.items():
        by_name.setdefault(name, {})[at] = show(value)
    for name, cells in sorted(by_name.items(), key=lambda item: () not in item[1]):
        if len(cells) > 3 and len(set(cells.values())) == 1:
            at, text = next(iter(cells.items()))
            yield cell_name(name, (r"\cdot",) * len(at)), text
        else:
            ordered = sorted(cells, key=lambda at: [(type(index) is str, index) for index in at])
            yield from ((cell_name(name, at), cells[at]) for at in ordered)


def _values(world: World, outcome: PartialOutcome) -> list[Row]:
    seen = [(r"\text{the draw of }" + cell_name(*variable), show(value)) for variable, value in outcome.values.items()]
    rows = [*_tables(world), *_formulas(world), *law_rows(world)]
    owners = list(dict.fromkeys(cell[:3] for cell in world.cells))
    cells = sorted(world.cells.items(), key=lambda item: owners.index(item[0][:3]))
    return [*rows, *filter(None, (cell_row(cell, value, world) for cell, value in cells)), *seen]


def _relation(statement: Term, scope: Scope, holds: bool) -> str:
    word = "holds" if holds else "fails"
    if statement.op is Op.AND and holds:
        return f"{word}: " + " and ".join(_relation(part, scope, True).partition(": ")[2] for part in statement.args)
    if statement.op not in COMPARISONS:
        return f"{word}: {show(scope.value(statement.args[0]))}" if statement.op is Op.MEMBER else word
    sides = scope.values(statement.args)
    left, right = (show(side) for side in sides) if holds else _shown_apart(*sides)
    return f"{word}: {left} {_SIGNS[statement.op if holds else _OPPOSITES[statement.op]]} {right}"


def _sides(goal: Goal, statement: Term, undefined: bool, scope: Scope) -> tuple[str, str]:
    if goal.assumed is not None:
        assumed = goal.assumed
        held = next(at_each_outcome(lambda inner: _relation(assumed, inner, True), scope, True))[2]
        failed = "undefined" if undefined else _relation(statement, scope, False)
        return (failed, held) if goal.reversed else (held, failed)
    if statement.op not in COMPARISONS | SEMIDEFINITE:
        left = show(scope.value(statement.args[0])) if statement.op in (Op.MEMBER, Op.HAS) else "fails"
        return left, "undefined" if undefined else {Op.MEMBER: "not in the set", Op.HAS: f"not {statement.data}"}.get(
            statement.op, "fails"
        )
    if undefined:
        return show(scope.value(statement.args[0])), "undefined"
    return _shown_apart(*scope.values(statement.args))


@Hook
def shown_sides(statement: Term, scope: Scope) -> tuple[str, str, str] | None:
    """For a theory's own relation: what to give as its two sides, and a note."""
    return None


def _at_two_points(statement: Term, worlds: list[World]) -> tuple[list[Row], str, str, str]:
    first, second = (dict(_values(world, world.start)) for world in worlds)
    values = [
        (name, text if second.get(name, text) == text else f"{text}, then {second[name]}")
        for name, text in {**second, **first}.items()
    ]
    left, right = (", then ".join(show(world.root.value(side)) for world in worlds) for side in statement.args[:2])
    changing = "difference" if statement.op is Op.OFFSET else "ratio"
    return values, left, right, f"The {changing} of the two sides is not the same at the two points."


def describe(goal: Goal, found: list[World], work: int) -> Counterexample:
    # Evaluating again in unread worlds shows which values the claim itself needs.
    worlds = [World(world.problem, world.sketch, Budget(work), world.solved) for world in found]
    failure = failure_of(goal, worlds)
    assert failure is not None
    if failure.statement.op in UP_TO_A_CONSTANT:
        values, left, right, note = _at_two_points(failure.statement, worlds)
    elif shown := shown_sides(failure.statement, failure.scope):
        values, (left, right, note) = _values(failure.scope.world, failure.scope.outcome), shown
    else:
        left, right = _sides(goal, failure.statement, failure.undefined, failure.scope)
        values = _values(failure.scope.world, failure.scope.outcome)
        note = "A logarithm, root or power there is outside its real domain." if failure.undefined else ""
    exact = not any("+/-" in text for text in (left, right, *(text for _, text in values)))
    return Counterexample(tuple(values), left, right, exact, note)
