"""What has been said of some symbols, as sorts and as facts."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations

from ....symbolic.terms.term import INFINITY, INTEGERS, ONE, ZERO, Op, Term, bare, call, node
from ..formulas.chains import Size
from ..formulas.notation import Notation, Topic
from .laws import LAWS, law_in_words
from .lexicon import Tag
from .sentences import Cue

SIGNS = {"positive": Op.GT, "non-negative": Op.GE, "negative": Op.LT, "non-positive": Op.LE, "nonzero": Op.NE}
MATRIX_PROPERTIES = (
    "positive-definite",
    "positive-semidefinite",
    "symmetric",
    "invertible",
    "orthogonal",
    "diagonal",
    "hermitian",
    "unitary",
)
SQUARE = frozenset({*MATRIX_PROPERTIES, "square", "idempotent", "commuting"})
DEPENDENCE = frozenset({"independent", "iid", "pairwise", "conditional", "uncorrelated"})
_RANDOM = DEPENDENCE | {"random", "random-variable", "event", "correlated", "centred", "unit-variance"}
_MOMENTS = (("mean", Op.EXPECT, 1), ("variance", Op.VARIANCE, 1), ("standard deviation", Op.VARIANCE, 2))
_U = Term(Op.SYMBOL, data="u")
_FUNCTIONS = {"logistic": 1 / (1 + call("exp", -_U)), "softplus": call("log", 1 + call("exp", _U))}


@dataclass(frozen=True)
class Stance:
    """How a formula or a declaration is meant."""

    cue: Cue
    opener: Tag = Tag.PLAIN
    offset: int = 0
    """Where it stands in its sentence."""
    ranges: tuple[int, ...] = ()
    """The formulas of a "for x > 0" that limits it."""
    if_new: bool = False
    """It holds only as the definition of a name that has not been used."""


@dataclass
class Declaration:
    subjects: list[Term]
    slot: int
    """The formula that names them."""
    stance: Stance
    notation: Notation
    traits: set[str] = field(default_factory=set)
    """The meanings, in the lexicon, of the words that hold of them."""
    size: Size | None = None
    attributes: dict[str, list[Term]] = field(default_factory=dict)
    """By the words that introduce it: the m of "with mean m", the Y of "independent of Y"."""
    properties: list[Term] = field(default_factory=list)
    """The statements that named properties of functions make."""
    noun: str = ""
    """What the text calls them, in the singular."""
    described: bool = False
    """Words that are not known say what they are."""
    derived: bool = False
    """They are worked out from something else, as "the mean" or "the root of …" is."""
    unread: str = ""
    """Words that gave no fact, and may restrict their values."""
    denied: bool = False
    """The text says that they need not have the properties."""
    renames: bool = False
    """The words give them a meaning, and do not just recall one."""
    others: frozenset[str] = frozenset()
    """The other symbols of the clause."""

    @property
    def names(self) -> list[str]:
        return [subject.data for subject in self.subjects]

    def says(self, *traits: str) -> bool:
        return not self.traits.isdisjoint(traits)

    @property
    def is_function(self) -> bool:
        return self.says("function", *_FUNCTIONS)

    @property
    def has_property(self) -> bool:
        """Whether a named property of functions is said of the subjects."""
        return any(fact.op is Op.HAS and fact.args[0].data.removesuffix("{}") in self.names for fact in self.properties)

    @property
    def general(self) -> bool:
        return self.denied or self.says("any", "real", "correlated")

    @property
    def gives_own_meaning(self) -> bool:
        """So that e and i are no longer the constants."""
        return bool(self.traits or self.noun) and not self.says("standard")

    @property
    def kind(self) -> str:
        """matrix, square, vector, scalar or ""."""
        if self.size:
            return "vector" if self.size[1] == ONE else "matrix"
        if self.says("vector"):
            return "vector"
        if self.says("operator") and (
            "dirac" in self.notation.flags or self.notation.mentions(Topic.UNITARY, Topic.COMMUTATORS)
        ):
            return "square"
        if self.says("matrix"):
            return "square" if self.says(*SQUARE) else "matrix"
        return "scalar" if self.says("scalar", "number", "integer", "natural") else ""

    @property
    def law(self) -> Term | None:
        family = min(self.traits & LAWS, default=None)
        plain = self.kind in ("", "scalar") and all(subject.op is not Op.APPLY for subject in self.subjects)
        return law_in_words(family, self.attributes) if family and plain else None

    @property
    def random(self) -> bool | None:
        if self.law or self.says("random", "random-variable"):
            return True
        if self.says("constant", "parameter") or (self.says("real", "scalar") and self.says("number")):
            return False
        return self.says(*_RANDOM) or None

    @property
    def fixed_cells(self) -> list[Term]:
        """That w₀ is not random says nothing of the other cells."""
        cells = (subject for subject in self.subjects if subject.op is Op.INDEXED and len(subject.names) == 1)
        return list(cells) if self.random is False else []

    @property
    def varies_with(self) -> list[Term]:
        return [Term(Op.SYMBOL, data="t")] if self.says("evolving") else self.attributes.get("depends on", [])

    @property
    def definition(self) -> Term | None:
        """Of a function that the prose calls by its usual name."""
        name, (subject, *others) = min(self.traits & _FUNCTIONS.keys(), default=None), self.subjects
        if name is None or others or len(bare(subject).args) > 1:
            return None
        return node(Op.DEFINE, node(Op.APPLY, _U, data=subject.data), _FUNCTIONS[name])

    def facts(self) -> Iterator[Term]:
        for subject in self.subjects:
            yield from self._ranges(subject) if self.kind in ("", "scalar") else self._matrix_facts(subject)
            yield from [node(Op.DISTRIBUTED, subject, law)] if (law := self.law) else self._moments(subject)
        yield from (node(Op.EQ, node(Op.EXPECT, cell), cell) for cell in self.fixed_cells)
        yield from self.properties
        yield from self._dependence()
        yield from self._relations()

    def _ranges(self, subject: Term) -> Iterator[Term]:
        yield from (node(relation, subject, ZERO) for sign, relation in SIGNS.items() if sign in self.traits)
        if self.says("integer"):
            yield node(Op.MEMBER, subject, INTEGERS)
        if self.says("natural"):
            yield node(Op.MEMBER, subject, node(Op.RANGE, ZERO, INFINITY))
        if self.says("probability") and subject.op is not Op.APPLY:
            yield node(Op.MEMBER, subject, node(Op.INTERVAL, ZERO, ONE, data="[]"))

    def _matrix_facts(self, subject: Term) -> Iterator[Term]:
        if self.kind == "vector":
            if self.says("unit"):
                yield node(Op.EQ, self._product(subject, subject), ONE)
            return
        yield from (node(Op.HAS, subject, data=name) for name in MATRIX_PROPERTIES if name in self.traits)
        if self.says("idempotent"):
            yield node(Op.EQ, subject * subject, subject)

    def _product(self, first: Term, second: Term) -> Term:
        notation = self.notation
        adjoints = notation.flags & {"dirac", "hermitian-mark"} or notation.mentions(Topic.CONJUGATION)
        return (
            call("adjoint", first) if adjoints or any(notation.fields.values()) else node(Op.TRANSPOSE, first)
        ) * second

    def _orthonormal(self) -> Iterator[Term]:
        for vector in (subject for subject in self.subjects if subject.op is not Op.APPLY):
            if (
                len(vector.args) == 1
                and (index := vector.args[0]).op is Op.SYMBOL
                and self.notation.is_index(index.data)
            ):
                other = Term(Op.SYMBOL, data=index.data + "′")
                same = call("indicator", node(Op.EQ, index, other))
                product = node(Op.EQ, self._product(vector, vector.with_args((other,))), same)
                yield node(Op.FORALL, index, node(Op.FORALL, other, product, INTEGERS), INTEGERS)
            else:
                yield node(Op.EQ, self._product(vector, vector), ONE)
        fixed = [subject for subject in self.subjects if len(subject.names) == 1]
        yield from (node(Op.EQ, self._product(*pair), ZERO) for pair in combinations(fixed, 2))

    def _moments(self, subject: Term) -> Iterator[Term]:
        if self.says("centred"):
            yield node(Op.EQ, node(Op.EXPECT, subject), ZERO)
        if self.says("unit-variance"):
            yield node(Op.EQ, node(Op.VARIANCE, subject), ONE)
        for name, op, power in _MOMENTS if self.random else ():
            if len(values := self.attributes.get(name, [])) == 1:
                yield node(Op.EQ, node(op, subject), values[0] if power == 1 else values[0] ** power)

    def _dependence(self) -> Iterator[Term]:
        subjects, others, given = self.subjects, self.attributes.get("of"), self.attributes.get("given", [])
        pairs = [(a, b) for n, a in enumerate(subjects) for b in others or subjects[n + 1 :]]
        condition = node(Op.TUPLE, *given)
        if self.says("uncorrelated") and not given:
            yield from (node(Op.EQ, node(Op.COVARIANCE, *pair), ZERO) for pair in pairs)
        if self.says("pairwise"):
            yield from (node(Op.INDEPENDENT, condition, node(Op.TUPLE, a), node(Op.TUPLE, b)) for a, b in pairs)
        elif self.says("independent", "iid") or (given and self.says("conditional")):
            if others:
                yield node(Op.INDEPENDENT, condition, node(Op.TUPLE, *subjects), node(Op.TUPLE, *others))
            elif len(subjects) > 1:
                yield node(Op.INDEPENDENT, condition, *(node(Op.TUPLE, subject) for subject in subjects))
            elif subjects[0].op is Op.INDEXED and not given:
                first = subjects[0].with_args((ONE,) * len(subjects[0].args))
                yield node(Op.INDEPENDENT_FAMILY, *[first] * self.says("iid"), data=first.data)

    def _relations(self) -> Iterator[Term]:
        pairs = list(combinations(self.subjects, 2))
        if self.says("orthonormal"):
            yield from self._orthonormal()
        if self.says("commuting"):
            yield from (node(Op.EQ, first * second, second * first) for first, second in pairs)
        if self.says("disjoint"):
            both = (node(Op.AND, node(Op.EQ, first, ONE), node(Op.EQ, second, ONE)) for first, second in pairs)
            yield from (node(Op.EQ, node(Op.PROBABILITY, event), ZERO) for event in both)
        if self.says("normalised") and (total := self._total()):
            yield node(Op.EQ, total, ONE)
        if self.says("balanced") and not self.random and (total := self._total()):
            yield node(Op.EQ, total, ZERO)
        if self.says("unit") and not self.kind:
            yield from (node(Op.EQ, call("norm", subject), ONE) for subject in self.subjects)
        if self.says("eigenvector") and len(self.subjects) == 1:
            vector, matrices, values = self.subjects[0], *(self.attributes.get(n, []) for n in ("of", "eigenvalue"))
            yield from (node(Op.EQ, a * vector, b * vector) for a, b in zip(matrices, values, strict=False))

    def _total(self) -> Term | None:
        cell = self.subjects[0]
        if len(self.subjects) > 1:
            return node(Op.ADD, *self.subjects)
        domain = self.notation.range_of_table(cell) if cell.op is Op.INDEXED and len(cell.args) == 1 else None
        return node(Op.SUM, cell.args[0], cell, domain) if domain and cell.args[0].op is Op.SYMBOL else None
