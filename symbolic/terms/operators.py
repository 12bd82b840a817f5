"""The operator registry. Each operator is declared once, in `core.py` or in its theory's `signature.py`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from .term import BINDERS, Op, Term

if TYPE_CHECKING:
    from .printing.pieces import Piece
    from .printing.tex import Printer
    from .sorts import Inference, Shape


class Operator(NamedTuple):
    key: Op | str
    """A kind of node, or the name of a function."""
    arity: int | None = 1
    """How many arguments a function takes; None is any number."""
    binds: bool = False
    """Whether the first argument is a variable, and the second its scope."""
    linear: int | None = None
    """The position of an argument that it is linear in."""
    sort: Callable[[Inference, Term], Shape] | None = None
    """Without this rule, it has the shape of its linear argument, or else is a scalar; a function takes scalars."""
    on_matrices: bool = False
    """Whether it is written only of vectors and matrices."""
    takes_complex: bool = False
    """Whether the rules of a function with a sort rule hold for complex arguments too."""
    is_real: bool = False
    """Whether its value is real even then."""
    domain: Callable[..., Iterable[Term]] = lambda *_: ()
    """From the arguments, statements that hold wherever it has a real value."""
    definition: Callable[..., Term] | None = None
    """From the arguments, what lowering puts in its place. It must have the same domain."""
    spellings: str = ""
    """The words that name a function in documents. One with a backslash is a command too."""
    inverse: str = ""
    """The function that is meant by its power -1."""
    tex: str | Callable[[Printer, Term], Piece] = ""
    """A function's head, or a whole layout."""
    sympy: str = ""
    """The class, in SymPy or in the worksheet's notation, that takes the same arguments."""


OPS: dict[Op, Operator] = {}
FUNCTIONS: dict[str, Operator] = {}
_UNDECLARED = Operator("")


def declare(*operators: Operator) -> None:
    for operator in operators:
        key = operator.key
        earlier = OPS.setdefault(key, operator) if isinstance(key, Op) else FUNCTIONS.setdefault(key, operator)
        if earlier is not operator:
            raise ValueError(f"the operator {key} is declared twice")
        if operator.binds:
            BINDERS.add(Op(key))


def operator_of(term: Term) -> Operator:
    return FUNCTIONS.get(term.data, _UNDECLARED) if term.op is Op.CALL else OPS.get(term.op, _UNDECLARED)


def spellings() -> dict[str, str]:
    """The function that each spelling names."""
    return {spelling: name for name, function in FUNCTIONS.items() for spelling in function.spellings.split()}
