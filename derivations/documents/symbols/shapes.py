"""Solves for the shapes of a stretch of text, with all its formulas as constraints at once.

Each name first takes its likeliest form under which the formulas so far fit. Then forms are changed for as long as
that makes more formulas fit than it breaks, so a formula that cannot be made to fit costs only itself.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import TypeAlias

from ....symbolic.terms.term import NAMED, ONE, Op, Term, bare, symbol
from ..formulas.chains import Size
from ..formulas.letters import base_letter, is_capital, letter_of
from .unification import UNKNOWN_SIZE, Misfit, Unification, all_names, is_unknown_size
from .usage import Usage, after_matrices, multiplied_together, reads_alike_as_numbers

Group: TypeAlias = tuple[Term, ...]
"""Terms that must have one shape."""
Forms: TypeAlias = dict[str, str]
"""By name: scalar, vector, row, square, matrix, or `given` for the shape that the text stated or earlier had.

A `sequence` is a matrix whose superscripts count iterates. An `entrywise` function has the shape of its argument.
"""

_MOST_TRIALS, _MOST_FURTHER_TRIALS = 60, 10
_MOST_MENDINGS = 3
_FURTHEST_SPREAD = 8
_NUMBERED_I = re.compile(r"I_\{\d\}")
_WORK_PER_GROUP = 60
# What a change of form costs, in formulas that must fit because of it.
_CHEAP, _DEAR = 0.2, 1.2


class Sizes(Unification):
    """The shapes of one stretch of text. A name with no entry is a scalar."""

    def __init__(self, inherited: Mapping[str, Size | None], about_matrices: bool = False) -> None:
        super().__init__()
        self._given = dict(inherited)
        """The shapes that are stated here, or that earlier stretches settled; None is a scalar's."""
        self._about_matrices = about_matrices
        self._forms: Forms = {}
        self._names: dict[Group, list[str]] = {}
        self._groups: defaultdict[str, list[Group]] = defaultdict(list)
        self._trials: dict[tuple[Group, tuple[str, ...]], Misfit | None] = {}
        self._usage = Usage((), (), self.is_identity)
        self._sized: set[str] = set()
        """The names whose whole shape is stated."""
        self.guessed: set[str] = set()
        """Taken for vectors or matrices only because they might be."""

    def used_as_numbers(self) -> set[str]:
        """The small letters that stand in an index, an exponent or a denominator."""
        return {name for name in self._usage.numbers if not is_capital(name)}

    def settled(self) -> dict[str, Size | None]:
        return {name: self.shape(name) for name in self._shapes}

    def declare(self, name: str, kind: str, size: Size | None = None) -> None:
        if size is None and self.declared.get(name) and (kind == "scalar" or self.shape(name)):
            if kind == "square" and (known := self._shapes[name]):
                self.unify(*known)
            return
        self.declared[name] = kind
        self._given[name] = size or self._shape_as(name, kind)
        self._assign({name: "given"})
        for length in size or ():
            self._shapes |= dict.fromkeys(length.names)
            self._sized |= length.names
        if size or kind == "scalar":
            self._sized.add(name)

    def fits(self, group: Sequence[Term]) -> bool:
        """Whether the terms have one shape. If so, `identities` holds the size of each I in them."""
        return self.misfit(group, keep=True) is None

    def misfits(self, group: Sequence[Term]) -> Iterator[tuple[Term, Misfit]]:
        """The terms to blame if a group does not fit: the ill shaped, and those unlike most of the others.

        A name in front is spared, since what follows may be its definition, and then takes its place.
        """
        sound = []
        for term in group:
            if misfit := self.misfit([term], keep=True):
                yield term, misfit
            elif term.op is not Op.TUPLE and not (term is group[0] and term.op in NAMED):
                sound.append(term)
        usual = max(reversed(sound), key=lambda one: sum(not self.misfit([one, other]) for other in sound), default=ONE)
        yield from ((term, misfit) for term in sound if (misfit := self.misfit([term, usual], keep=True)))

    def apart(self, groups: Sequence[Sequence[Term]]) -> Sizes | None:
        """For one display that does not fit: the same forms, with only the sizes that this stretch states.

        A letter may have had another size in an earlier formula. None if the display does not fit this way either.
        """
        other = Sizes(self._given)
        other._forms, other.declared, other.guessed = self._forms, self.declared, self.guessed
        other._usage, other._sized = self._usage, self._sized
        other._shapes = {name: self._unsized(name) for name in self._shapes}
        other._long.update(size for shape in other._shapes.values() for size in shape or () if size != ONE)
        return other if all(other.fits(group) for group in groups) else None

    def afresh(self, groups: Sequence[Sequence[Term]]) -> Sizes | None:
        """For one display that does not fit apart either: its own forms, as a letter may have another use there."""
        terms = [term for group in groups for term in group]
        names = {name for term in terms for name in all_names(term)}
        other = self._without(names - self._sized)
        other.infer(groups, ())
        if all(map(other.fits, groups)) and not any(self._explains_away(other, name) for name in names):
            other.guessed |= set(filter(other.shape, self.guessed))
            return other
        shaped = set(filter(self.shape, names))
        if shaped & self._sized or not reads_alike_as_numbers(terms, shaped):
            return None
        other = self._without(shaped)
        other._assign(dict.fromkeys(shaped, "scalar"))
        return other if all(map(other.fits, groups)) else None

    def _without(self, names: set[str]) -> Sizes:
        """A copy in which the names have no form yet, and the others no size but a stated one."""
        other = Sizes({name: self._unsized(name) for name in self._shapes}, about_matrices=True)
        other._assign(dict.fromkeys(sorted(self._shapes.keys() - names), "given"))
        other.declared = {name: kind for name, kind in self.declared.items() if name in self._sized}
        other._sized = self._sized
        return other

    def _explains_away(self, other: Sizes, name: str) -> bool:
        """Whether its form in `other` would hide a factor out of order, or a lost transpose."""
        if not self.shape(name) or name in self.guessed or name in other._usage.numbers:
            return False
        if other.shape(name):
            is_large = base_letter(name).lstrip("\\")[:1].isupper()
            return self._is_matrix(name) != other._is_matrix(name) and self._is_matrix(name) == is_large
        return (self._is_matrix(name) and is_capital(name)) or name not in other._usage.arguments

    def _unsized(self, name: str) -> Size | None:
        shape = self.shape(name)
        if shape is None or (name in self._sized and self._forms.get(name) == "given"):
            return shape and self._shapes[name]
        square = "square" if self.declared.get(name) == "square" else "matrix"
        return _unknown_shape(name, "vector" if shape[1] == ONE else "row" if shape[0] == ONE else square)

    def contradiction(self, group: Sequence[Term]) -> Misfit | None:
        """Where the terms do not fit because of sizes that this stretch states, whatever else is guessed.

        A clash with the size 1 is left out: it is usually notation, such as x y for a dot product, or v − 1.
        """
        misfit = self.misfit(group)
        if misfit is None or misfit.sizes is None or any(size == ONE or is_unknown_size(size) for size in misfit.sizes):
            return None
        names = (term.data for term in _values(misfit.term) if not self.is_identity(term))
        stated = all(name in self._sized and self._forms.get(name, "given") == "given" for name in names)
        return misfit if stated else None

    def infer(self, groups: Sequence[Sequence[Term]], scalars: Iterable[Term]) -> None:
        """Each group is a list of terms that have one shape; `scalars` are likely to be numbers."""
        nodes = [inner for group in groups for outer in group for inner in outer.walk()]
        numbered = {inner.data for inner in nodes if inner.op is Op.SYMBOL and _NUMBERED_I.fullmatch(inner.data)}
        if "I_{1}" in numbered:  # then I₂ is the second of some quantities, and no identity
            self.declared |= dict.fromkeys(numbered - self.declared.keys(), "scalar")
        usage = self._usage = Usage(nodes, scalars, self.is_identity)
        if not (self._about_matrices or usage.about_matrices or any(self._given.values())):
            return
        for written in groups:
            # A list in brackets may be a point, a column or an interval.
            group = tuple(term for term in written if term.op is not Op.TUPLE)
            if group not in self._names and (len(group) > 1 or (group and bare(group[0]).op not in NAMED)):
                found = (inner for term in group for inner in term.walk() if inner.op in NAMED)
                self._names[group] = [*dict.fromkeys(inner.data for inner in found if not self.is_identity(inner))]
                for name in self._names[group]:
                    self._groups[name].append(group)
        self._lasting = self._lasting_matrices()
        numbers = self._numbers = usage.numbers | usage.arguments - self._lasting
        self._assign(dict.fromkeys(sorted(numbers - self._shapes.keys()), "scalar"))
        matrices = usage.operands | set(filter(self.shape, self._shapes))
        self._multiplied = multiplied_together(nodes, matrices)
        self._applied_to = after_matrices(nodes, self._multiplied | matrices)
        # Groups that say much about few open names go first, so that later ones need no guessing.
        order = sorted(self._names, key=lambda g: (all(Op.TRANSPOSE not in t.ops for t in g), len(self._open(g))))
        for group in order * 2:
            self._choose(group)
        self._multiplied = multiplied_together(nodes, set(filter(self._is_matrix, self._shapes)))
        budget, tried = len(self._trials) + _WORK_PER_GROUP * len(order), set()
        for group in order * 2:
            attempt = self._key(group, {})
            if len(self._trials) < budget and attempt not in tried and self._has_matrix(group):
                tried.add(attempt)
                self._mend(group)
        self._equate_sizes([*filter(self._has_matrix, order)])

    def _equate_sizes(self, groups: Sequence[Group]) -> None:
        """Where groups fit one by one and not together, the sizes of earlier stretches are the first to go."""
        apart, sound = dict(self._same), [group for group in groups if not self._trial(group, {})]
        clashing = (name for group in sound if not self.fits(group) for name in self._names[group])
        if loosened := {name: form for name in clashing if (form := self._loosened(name))}:
            self._same = apart
            self._assign(loosened)
            for group in sound:
                self.fits(group)

    def _loosened(self, name: str) -> str:
        shape = self.shape(name)
        if shape is None or name in self._sized:
            return ""
        if name in self._usage.counted and ONE not in shape and self._iterates_vectors():
            return "sequence"
        if self._forms.get(name) != "given" or name in self.declared:
            return ""
        return "vector" if shape[1] == ONE else "row" if shape[0] == ONE else "matrix"

    # Forms

    def _shape_as(self, name: str, form: str) -> Size | None:
        if form == "given" or (form == "sequence" and name in self.declared):
            shape = self._given[name]
        elif form == "row" and name in self.declared and (column := self._given[name]):
            shape = ONE, column[0]
        else:
            shape = _unknown_shape(name, form)
        self._long.update(size for size in shape or () if size != ONE)
        return shape

    def _assign(self, forms: Forms) -> None:
        self._forms |= forms
        self._shapes |= {name: self._shape_as(name, form) for name, form in forms.items()}

    def _is_matrix(self, name: str) -> bool:
        return ONE not in (self.shape(name) or (ONE,))

    def _has_matrix(self, group: Group) -> bool:
        return any(map(self.shape, self._names[group])) or any(Op.MATRIX in term.ops for term in group)

    def _open(self, group: Group) -> list[str]:
        return [name for name in self._names[group] if name not in self._shapes]

    def _lasting_matrices(self) -> set[str]:
        """Earlier matrices that meet again in a formula. As scalars they would commute, so they never become any."""
        earlier = {name for name, shape in self._given.items() if ONE not in (shape or (ONE,)) and is_capital(name)}
        meetings = (earlier.intersection(names) - self._usage.numbers for names in self._names.values())
        return {name for names in meetings if len(names) > 1 for name in names}

    def _likely_forms(self, name: str) -> list[str]:
        operands = self._usage.operands
        if self._given.get(name):
            return ["given", "vector", "matrix", *["scalar"] * (name not in self._lasting)]
        if name.startswith("\\vec") and name in operands:
            return ["vector"]
        plain_name = base_letter(name) + name[len(letter_of(name)) :]
        relative = self.shape(plain_name)
        if relative and ONE in relative and is_capital(name) and name not in self._given:
            return ["row" if relative[0] == ONE else "vector", "matrix", *["scalar"] * (name not in operands)]
        if name in operands:
            return ["matrix", "vector"] if is_capital(name) else ["vector", "matrix"]
        if name in self._given:
            return ["scalar", "vector", "matrix"]
        if is_capital(name) and name in self._multiplied and name not in self._usage.functions:
            return ["matrix", "scalar", "vector"]
        if is_capital(name):
            return ["scalar", "matrix", "vector"]
        like_vector = (relative and relative[1] == ONE) or plain_name in operands or name in self._applied_to
        return ["vector", "scalar"] if like_vector else ["scalar", "vector", "matrix"]

    def _possible_forms(self, name: str) -> list[str]:
        """The present form, and those that it may be changed to. A slip must not be explained away."""
        usage, shape, capital = self._usage, self.shape(name), is_capital(name)
        others = []
        if name not in self.declared and name not in self._sized:
            # As a scalar or a vector, a matrix would commute with more.
            firm = capital and self._is_matrix(name) and name not in self.guessed
            multiplies = name in self._applied_to or (firm and name in self._multiplied | self._lasting)
            if name not in usage.operands and not multiplies:
                others.append("scalar")
            if shape or not (name in usage.indices or name in usage.variables or name in usage.two_faced):
                # Nearly any formula fits if all its names are square, so a small letter never becomes a matrix.
                # The ends of a product such as C A B may be thin, though it takes several formulas to show it.
                others += ["matrix"] * capital + ["vector"] + ["row"] * firm
        if shape and shape[1] == ONE and (capital or name in usage.rows):
            others.append("row")  # "a vector" may mean one
        if name in usage.counted and self._is_matrix(name):
            others.append("sequence")
        if name in usage.unary and any(map(self.shape, usage.applied_to[name])):
            others.append("entrywise")
        return list(dict.fromkeys((self._forms.get(name, "scalar"), *others)))

    def _cost(self, name: str, form: str) -> float:
        """One formula, which may hold a slip, does not overrule what the text says or make a matrix less general."""
        if form in ("sequence", "entrywise"):
            return _CHEAP
        narrows = self._is_matrix(name) and form != "matrix" and is_capital(name)
        contradicts = name in self._sized or (name in self._numbers and form != "scalar")
        return _DEAR if narrows or contradicts else _CHEAP

    def is_labelled(self, name: str) -> bool:
        return name in self._usage.bold and not is_capital(name)

    def is_entrywise(self, name: str) -> bool:
        return self._forms.get(name) == "entrywise"

    def _iterates_vectors(self) -> bool:
        return any(ONE in (self.shape(name) or ()) for name in self._usage.counted)

    def may_be_iterated(self, name: str, shape: Size) -> bool:
        usage = self._usage
        if ONE not in shape:
            # Where vectors are iterated, so is a matrix that never stands by itself.
            return self._forms.get(name) == "sequence" or (name in usage.always_counted and self._iterates_vectors())
        # A letter that was a vector in an earlier section, and is now raised to a power, is often a number again.
        return name in self.declared or name in usage.operands or self._forms.get(name) != "given"

    # Search

    def _key(self, group: Group, forms: Forms) -> tuple[Group, tuple[str, ...]]:
        return group, tuple(forms.get(name) or self._forms.get(name, "scalar") for name in self._names[group])

    def _trial(self, group: Group, forms: Forms) -> Misfit | None:
        """The group on its own, with these forms in place of the present ones."""
        key = self._key(group, forms)
        if key not in self._trials:
            present = self._forms, self._shapes
            self._forms, self._shapes = dict(self._forms), dict(self._shapes)
            self._assign(forms)
            self._trials[key] = self.misfit(group)
            self._forms, self._shapes = present
        return self._trials[key]

    def _solutions(self, group: Group, options: Mapping[str, list[str]], fixed: Forms) -> Iterator[Forms]:
        """Forms under which the group fits, those nearest to each name's first option first."""
        queue, most = [dict.fromkeys(options, 0)], _MOST_FURTHER_TRIALS if fixed else _MOST_TRIALS
        for ranks in queue:
            forms = fixed | {name: options[name][rank] for name, rank in ranks.items()}
            misfit = self._trial(group, forms)
            if misfit is None:
                yield forms
            elif len(queue) < most:
                for name in sorted(dict.fromkeys(value.data for value in _values(misfit.term)), key=is_capital):
                    if name in ranks and ranks[name] + 1 < len(options[name]):
                        if (changed := ranks | {name: ranks[name] + 1}) not in queue:
                            queue.append(changed)

    def _choose(self, group: Group) -> None:
        options = {name: self._likely_forms(name) for name in self._open(group)}
        likeliest = {name: forms[0] for name, forms in options.items() if forms[0] != "scalar"}
        if options and (likeliest or self._has_matrix(group)):
            forms = next(self._solutions(group, options, {}), likeliest)
            self._assign(forms)
            self.guessed.update(name for name in forms if self._is_guess(name, options[name][0]))

    def _is_guess(self, name: str, likeliest: str) -> bool:
        form, usage = self._forms[name], self._usage
        if form in ("scalar", "given"):
            return False
        if name in usage.operands:
            return form == "matrix" and not is_capital(name)
        if is_capital(name):
            return form == likeliest == "matrix"
        # In ∂f/∂t = v, either f or t is a vector.
        return form == "matrix" or (likeliest == "scalar" and name in usage.variables | usage.functions)

    def _changes(self, group: Group, fixed: Forms) -> Iterator[Forms]:
        options = {name: self._possible_forms(name) for name in self._names[group] if name not in fixed}
        for forms in self._solutions(group, options, fixed):
            yield {name: form for name, form in forms.items() if form != self._forms.get(name, "scalar")}

    def _touched(self, changes: Forms) -> Iterable[Group]:
        return dict.fromkeys(group for name in changes for group in self._groups[name])

    def _spread(self, changes: Forms | None) -> Iterator[Forms]:
        """The changes, and then ever more of them, to mend the groups that they break."""
        while changes:
            yield changes
            broken = (g for g in self._touched(changes) if self._trial(g, changes) and not self._trial(g, {}))
            changes = next((more for group in broken for more in self._changes(group, changes)), None)

    def _gain(self, changes: Forms) -> float:
        mended = sum(bool(self._trial(g, {})) - bool(self._trial(g, changes)) for g in self._touched(changes))
        return mended - sum(self._cost(name, form) for name, form in changes.items())

    def _mend(self, group: Group) -> None:
        firsts = islice(self._changes(group, {}), _MOST_MENDINGS)
        candidates = (changes for first in firsts for changes in islice(self._spread(first), _FURTHEST_SPREAD))
        best = max(candidates, key=self._gain, default={})
        if self._gain(best) > 0:
            self.guessed.update(name for name in best if not self.shape(name))
            self._assign(best)
            self.guessed = set(filter(self.shape, self.guessed))


@lru_cache(4096)
def _unknown_shape(name: str, form: str) -> Size | None:
    label = name.replace("#", "").replace("_{}", "").removesuffix("{}")
    rows, columns = (symbol(f"{UNKNOWN_SIZE}{word}}}({label})") for word in ("rows", "cols"))
    shapes = {"vector": (rows, ONE), "row": (ONE, columns), "square": (rows, rows), "matrix": (rows, columns)}
    return shapes.get("matrix" if form == "sequence" else form)


def _values(term: Term) -> Iterator[Term]:
    """The names whose shapes bear on that of the term, which an index or a function's argument does not."""
    if term.op in NAMED:
        yield term
    else:
        yield from (value for argument in term.args for value in _values(argument))
