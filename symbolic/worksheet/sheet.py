"""The worksheet: a derivation, stated line by line."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, TypeVar

from ..model.derivation import Derivation, DerivationError, Fact, Line, Place, Role, Step
from ..model.doubt import Doubt, Ground
from ..terms.context import Context
from ..terms.printing import to_text
from ..terms.sorts import shape_of
from ..terms.term import COMPARISONS, FALSE, TRUE, ZERO, Op, Term
from .convert import Converter
from .definitions import Definitions
from .inexact import with_accuracy
from .operands import as_expression, as_statement
from .places import argument_places

Name = TypeVar("Name")

_APPROXIMATELY = "~"
_SIGNS = {"=": Op.EQ, "<": Op.LT, "<=": Op.LE, ">": Op.GT, ">=": Op.GE, _APPROXIMATELY: Op.EQ}


@dataclass(frozen=True)
class Printed:
    """A line of a derivation, with what the reports should say about it."""

    content: Any
    tex: str = ""
    """The line as the paper prints it."""
    _: KW_ONLY
    title: str = ""
    """A short phrase for the step that leads into the line."""
    notes: Sequence[str] = ()
    """How the line was read, as prose with `$TeX$`."""
    given: str = ""
    """Why the step into the line is taken on trust, such as "definition"."""


@dataclass(frozen=True)
class Stated:
    """Steps of a worksheet, for later ones to cite."""

    sheet: Worksheet
    ids: tuple[str, ...]
    conclusion: Line | None
    """The relation that they arrive at; a chain that goes both up and down has none."""
    grounds: tuple[str, ...] = ()
    """Ids of the steps that they follow from."""


class Worksheet:
    """A derivation. Definitions, premises and assumptions apply to the steps that are stated after them."""

    def __init__(self, title: str = "") -> None:
        self.title = title
        self._convert = Converter()
        self._definitions = Definitions(self._convert.names.types)
        self._premises: list[Fact] = []
        self._assumptions: dict[str, Fact] = {}
        self._steps: dict[str, Step] = {}
        self._steps_by_label: Counter[str] = Counter()
        self._chain_ends: dict[Term, Line] = {}
        self._printed_as: dict[Term, str] = {}

    def define(self, name: Name, body: object) -> Name:
        """Let a symbol, a function `f(x)` or a table `t[i]` stand for `body`. Returns `name`."""
        head, meaning = self._convert(as_expression(name)), self._convert(as_expression(body))
        context = Context(self._convert.names.types)
        if meaning != ZERO and (shape_of(head, context) is None) != (shape_of(meaning, context) is None):
            raise DerivationError(f"cannot define {to_text(head)}: only one of it and its body is a matrix")
        self._definitions.add(head, meaning)
        return name

    def premise(self, *statements: object) -> None:
        """State what holds throughout: ranges, equations, independence."""
        for statement in statements:
            term = self._statement(statement)
            if term == FALSE:
                raise DerivationError("this premise is false: it contradicts itself or its symbols' assumptions")
            if term != TRUE:
                self._premises.append(Fact(to_text(term), term))

    def assumption(self, name: str, statement: object, description: str = "") -> None:
        """Offer something that the text does not state. A step that needs it is `conditional`."""
        if not isinstance(name, str) or not name or name in self._assumptions:
            raise DerivationError(f"an assumption needs a name of its own, got {name!r:.60}")
        self._assumptions[name] = Fact(name, self._claim(statement), description=description)

    def chain(self, *lines: object, label: str = "") -> Stated:
        """Claim that each line equals the next, unless "<", "<=", ">", ">=" or "~" stands between them."""
        printed, signs, places = _links(lines)
        terms = [self._checked(self._convert(as_expression(line.content))) for line in printed]
        label = self._label(label)
        ids = [self._next_id(label) for _ in signs]
        first = self._chain_ends.get(terms[0]) or Line(f"before {ids[0]}", terms[0], printed[0].tex)
        rows = [first, *(Line(*row) for row in zip(ids, terms[1:], (line.tex for line in printed[1:]), strict=True))]
        for position, sign in enumerate(signs):
            line = printed[position + 1]
            if position == 0:
                line = replace(line, notes=(*_notes(printed[0]), *_notes(line)))
            step = Step(ids[position], rows[position], rows[position + 1], _SIGNS[sign], group=_heading(label))
            self._add(replace(step, sign=r"\approx") if sign == _APPROXIMATELY else step, line, places[position + 1])
            sides = [as_expression(each.content) for each in printed[position : position + 2]]
            self._steps[step.id] = with_accuracy(self._steps[step.id], sides, self._convert)
        self._chain_ends[terms[-1]] = rows[-1]
        self._printed_as.update((row.term, row.tex) for row in rows if row.tex)
        overall = _overall_relation(signs)
        if overall is None:
            return Stated(self, tuple(ids), None)
        return Stated(self, tuple(ids), Line(f"all of {ids[-1]}", Term(overall, (terms[0], terms[-1])), editable=False))

    def given(self, statement: object, *, label: str = "") -> Stated:
        """State an equation on trust. Unlike a premise, it is used only where it is cited."""
        printed = _printed(statement)
        term, label = self._claim(printed.content), self._label(label)
        line = Line(self._next_id(label), term, printed.tex, editable=False)
        step = Step(line.id, after=line, group=_heading(label))
        self._add(step, replace(printed, given=printed.given or "premise"), argument_places(1)[0])
        return Stated(self, (line.id,), line)

    def deduce(self, statement: object, *sources: Stated, label: str = "") -> Stated:
        """Claim that an equation or inequality follows from earlier ones."""
        printed = _printed(statement)
        term, label = self._claim(printed.content), self._label(label)
        before, cited = self._hypotheses(sources)
        line = Line(self._next_id(label), term, printed.tex)
        direct = tuple(id_ for source in sources for id_ in source.ids)
        step = Step(line.id, before, line, Op.IMPLIES, facts=cited, rests_on=direct, group=_heading(label))
        self._add(step, printed, argument_places(1)[0])
        return Stated(self, (line.id,), line, self._ids(sources))

    def result(
        self,
        claim: object,
        *sources: Stated,
        name: str = "",
        title: str = "",
        rests_on: Stated | str | Iterable[Stated | str] = (),
        role: str = "result",
    ) -> Stated:
        """Check a claim directly, from `sources` if any. A chain stands for its first line against its last."""
        printed = _printed(claim)
        support = [*sources, *([rests_on] if isinstance(rests_on, Stated | str) else rests_on)]
        if isinstance(printed.content, Stated):
            term = self._conclusion(printed.content).term
            support.append(printed.content)
        else:
            term = self._claim(printed.content)
        name = name or next(f"result-{n}" for n in range(1, len(self._steps) + 2) if f"result-{n}" not in self._steps)
        if sources:
            before, cited = self._hypotheses(sources)
            sides, relation = (before.term, term), Op.IMPLIES
        else:
            cited = ()
            has_sides = term.op in (*COMPARISONS, Op.IMPLIES, Op.IFF)
            sides, relation = ((term.args[0], term.args[1]), term.op) if has_sides else ((TRUE, term), Op.IMPLIES)
        left, right = (self._printed_as.get(side, "") for side in sides)
        lines = Line(f"before {name}", sides[0], left), Line(name, sides[1], printed.tex if sources else right)
        step = Step(name, *lines, relation, facts=cited, rests_on=self._ids(support), role=_role(role))
        self._add(step, replace(printed, title=title or printed.title), argument_places(1)[0])
        return Stated(self, (name,), Line(f"all of {name}", term, editable=False), step.rests_on)

    def derivation(self) -> Derivation:
        """The steps so far, as the checker takes them."""
        steps = tuple(self._steps.values())
        files = tuple(dict.fromkeys(step.place.file for step in steps if step.place))
        return Derivation(self.title or "Derivation", steps, files=files)

    def _checked(self, term: Term) -> Term:
        self._definitions.check_uses(term)
        return term

    def _statement(self, statement: object) -> Term:
        return self._checked(self._convert(as_statement(statement)))

    def _claim(self, statement: object) -> Term:
        term = self._statement(statement)
        if term in (TRUE, FALSE):
            raise DerivationError(
                f"SymPy has already evaluated this statement to {term == TRUE}; "
                "pass evaluate=False, as in Eq(a, b, evaluate=False), or use a chain"
            )
        return term

    def _label(self, label: object) -> str:
        numbers = map(str, range(1, len(self._steps_by_label) + 2))
        return str(label) or next(number for number in numbers if number not in self._steps_by_label)

    def _next_id(self, label: str) -> str:
        self._steps_by_label[label] += 1
        return f"{label}.{self._steps_by_label[label]}"

    def _own(self, source: object) -> Stated:
        if not isinstance(source, Stated) or source.sheet is not self:
            raise DerivationError(f"expected what this worksheet's chain, given or deduce returned, got {source!r:.60}")
        return source

    def _conclusion(self, source: object) -> Line:
        stated = self._own(source)
        if stated.conclusion is None:
            raise DerivationError(f"the chain that ends in step {stated.ids[-1]} does not relate its two ends")
        return stated.conclusion

    def _hypotheses(self, sources: Sequence[Stated]) -> tuple[Line, tuple[Fact, ...]]:
        """The line that a deduction starts from, and the others as facts."""
        if not sources:
            raise DerivationError("name what the statement follows from; to check it by itself, use result")
        first, *others = map(self._conclusion, sources)
        cited = zip((source.ids[-1] for source in sources[1:]), others, strict=True)
        return first, tuple(Fact(f"step {id_}", line.term, step=id_) for id_, line in cited)

    def _ids(self, sources: Iterable[Stated | str]) -> tuple[str, ...]:
        """The steps, with all that they follow from, in the worksheet's order."""
        wanted: set[str] = set()
        for source in sources:
            if isinstance(source, str) and source not in self._steps:
                raise DerivationError(f"there is no step {source!r}")
            wanted.update([source] if isinstance(source, str) else (*self._own(source).ids, *source.grounds))
        return tuple(id_ for id_ in self._steps if id_ in wanted)

    def _add(self, step: Step, printed: Printed, place: Place | None) -> None:
        if step.id in self._steps:
            raise DerivationError(f"there is already a step {step.id!r}")
        stated = (*self._premises, *step.facts)
        assumptions = tuple(self._assumptions.values())
        lines = [line.term for line in (step.before, step.after) if line]
        names = self._names_in([*lines, *(fact.statement for fact in (*stated, *assumptions))])
        declared = self._convert.names
        self._steps[step.id] = replace(
            _up_to_constants(step),
            symbols=dict(declared.types),
            facts=(*self._background(names), *stated),
            assumptions=assumptions,
            doubts=tuple(Doubt(Ground.UNREAD, gap) for name, gap in declared.gaps.items() if name in names),
            place=place,
            title=printed.title,
            notes=_notes(printed),
            given=printed.given,
        )

    def _names_in(self, terms: Iterable[Term]) -> set[str]:
        """Their names, and those in the definitions, shapes and declared ranges of these."""
        declared = self._convert.names
        names: set[str] = set()
        while new := self._definitions.reach(frozenset[str]().union(*(term.names for term in terms))) - names:
            names |= new
            terms = [fact for name in new for fact in declared.facts.get(name, ())]
            terms += [size for name in new & declared.types.keys() for size in declared.types[name].shape or ()]
        return names

    def _background(self, names: set[str]) -> Iterable[Fact]:
        for name, definition in self._definitions.statements.items():
            if name in names:
                yield Fact(f"definition of {to_text(definition.args[0])}", definition)
        for name, facts in self._convert.names.facts.items():
            if name in names:
                yield from (Fact(to_text(fact), fact) for fact in facts)


def _printed(line: object) -> Printed:
    return line if isinstance(line, Printed) else Printed(line)


def _notes(line: Printed) -> tuple[str, ...]:
    return (line.notes,) if isinstance(line.notes, str) else tuple(line.notes)


def _heading(label: str) -> str:
    return f"Eq. {label}" if label[0].isdigit() else label


def _role(name: str) -> Role:
    roles = [role for role in Role if role is not Role.STEP]
    if name not in roles:
        raise DerivationError(f"unknown role {name!r}; choose from {', '.join(roles)}")
    return Role(name)


def _links(items: Sequence[Any]) -> tuple[list[Printed], list[str], list[Place | None]]:
    """A chain's lines, the signs between them, and the lines' places."""
    lines: list[Printed] = []
    signs: list[str] = []
    places = []
    for item, place in zip(items, argument_places(len(items)), strict=True):
        if not isinstance(item, str):
            signs += ["="] * (len(lines) - len(signs))
            lines.append(_printed(item))
            places.append(place)
        elif item not in _SIGNS:
            raise DerivationError(f"{item!r:.60} is not one of the signs {' '.join(_SIGNS)}; strings are not parsed")
        elif len(signs) == len(lines):
            raise DerivationError(f"the sign {item!r} must stand between two lines")
        else:
            signs.append(item)
    if len(lines) < 2 or len(signs) == len(lines):
        raise DerivationError("a chain needs at least two lines, and must end in one")
    return lines, signs, places


def _overall_relation(signs: Sequence[str]) -> Op | None:
    strict_first = ({"<", "<=", "="}, ("=", "<=", "<")), ({">", ">=", "="}, ("=", ">=", ">"))
    for allowed, by_strength in strict_first:
        if allowed.issuperset(signs):
            return _SIGNS[max(signs, key=by_strength.index)]
    return None


def _up_to_constants(step: Step) -> Step:
    """An equation with an indefinite integral holds only up to a constant."""
    if step.relation is not Op.EQ or step.claim is None or Op.ANTIDERIVATIVE not in step.claim.ops:
        return step
    points = (part.args[2] for part in step.claim.walk() if part.op is Op.ANTIDERIVATIVE)
    variables = tuple(dict.fromkeys(point for point in points if point.op is Op.SYMBOL))
    return replace(step, relation=Op.OFFSET, variables=variables) if variables else step
