"""The defaults of described symbols on which a step could rest. The checker finds out whether it does."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from ....symbolic.model.derivation import Default
from ....symbolic.terms.lowering import definitions, reachable
from ....symbolic.terms.operators import operator_of
from ....symbolic.terms.printing import to_text
from ....symbolic.terms.sorts import Sort
from ....symbolic.terms.term import BINDERS, NAMED, REALS, WRAPPERS, ZERO, Op, Term, bare, node, plain, symbol
from ..formulas.chains import Side
from ..formulas.letters import is_capital, letter_of
from ..formulas.notation import Notation
from ..prose.hints import EVERY_SYMBOL, Hint
from ..symbols.established import counted, real_by_use, scalar_by_use, standing_alone, under_matrix_functions
from ..symbols.sorts import MOMENTS, Sorts
from ..symbols.survey import ParsedSentence
from ..symbols.table import COMPLEX, RANDOM, SHAPE, Mark, Standing
from ..symbols.unification import UNKNOWN_SIZE
from .doubts import name_as_text
from .juxtaposition import DELTA, run_together, signed_products, variations
from .notations import notation_defaults

_SIZE = symbol(f"{UNKNOWN_SIZE}size}}")
_I = Term(Op.CONSTANT, data="i")
_TAKING_PARTS = ("conj", "adjoint", "re", "im")
_VALUES = (Op.SYMBOL, Op.INDEXED)
_LINEAR = WRAPPERS | {Op.ADD, Op.NEG, Op.MUL, Op.DIV, Op.POW, Op.SUM, Op.PARTIAL, Op.INTEGRAL, Op.EXPECT}


@dataclass
class Defaults:
    claim: Term
    known: Sequence[Term]
    """The facts, and the assumptions on offer."""
    symbols: Mapping[str, Sort]
    sorts: Sorts
    sides: Sequence[Side]
    notation: Notation
    leads: Sequence[ParsedSentence]

    def __post_init__(self) -> None:
        names = reachable(self.claim.names, self.known)
        self._defined = definitions(self.known)
        meanings = [self.known[position] for name, position in self._defined.items() if name in names]
        self._nodes = [term for outer in (self.claim, *meanings) for term in outer.walk()]
        self._everything = [self.claim, *self.known]
        parameters = {name for meaning in meanings for part in bare(meaning.args[0]).args for name in part.names}
        bound = {term.args[0].data for term in self._nodes if term.op in BINDERS}
        # The variables of a density, and what a moment is conditioned on, are given.
        bound |= {name for term in self._nodes for part in _given_parts(term) for name in part.names}
        free = names - self._defined.keys() - parameters - bound - counted(self._everything)
        self._free = free
        self._classified, self._derived, self._varying = map(
            self._hinted, (Hint.CLASSIFIED, Hint.DERIVED, Hint.VARYING)
        )
        self._unread = {name for name in free if self.sorts.table.is_marked(name, Mark.RESTRICTED)}
        self._named = {name for spoken in self.leads for name in spoken.only_named} & free
        self._unexplained = {name for spoken in self.leads[-2:] for name in spoken.unexplained} & self._unread
        self._described = {name for name in free if self.sorts.is_described(name)} | self._classified | self._varying

    def _hinted(self, hint: Hint) -> set[str]:
        """What is said of every symbol, or of how one varies, holds for its section."""
        table = self.sorts.table
        if table.is_hinted(EVERY_SYMBOL, hint, lasting=False):
            return set(self._free)
        return {name for name in self._free if table.is_hinted(name, hint, lasting=hint is not Hint.VARYING)}

    def at_stake(self) -> Iterator[Default]:
        yield from run_together(self.claim, self.sides, self.symbols, self.sorts)
        unsorted = {name for name in self._free if not (self.sorts.is_scalar(name) or self._sort(name).shape)}
        yield from signed_products(self.claim, self.sides, unsorted)
        yield from self._imaginary_unit()
        yield from variations(self._everything, self.symbols) if DELTA.data in self._free - self._described else ()
        yield from notation_defaults(self._nodes, self.sides, self.sorts)
        yield from self._real()
        yield from self._commuting() if self._described or self._unread or self._named else ()
        yield from self._constant() if self._described or self._named or self._unexplained else ()
        yield from self._without_arguments()
        yield from self._within_its_range()
        yield from self._held_fixed()
        yield from self._not_random()
        yield from self._unconstrained()
        yield from self._factors() if self._described else ()

    def _sort(self, name: str) -> Sort:
        return self.symbols.get(name, Sort())

    def _uses(self, name: str) -> list[Term]:
        found = (term for outer in self._everything for term in outer.walk() if term.op in NAMED and term.data == name)
        return list(dict.fromkeys(found))

    def _values(self, names: set[str], also: Iterable[str] = ()) -> Iterator[tuple[str, list[Term]]]:
        """The described ones that are no functions, each with its occurrences."""
        for name in sorted(names & self._described.union(also)):
            if (uses := self._uses(name)) and all(use.op in _VALUES for use in uses):
                yield name, uses

    def _commuting(self) -> Iterator[Default]:
        """Only capitals and bold letters are written for matrices, and any letter for a thing of an unknown kind."""
        letters = {term.data for outer in self._everything for term in outer.walk() if term.op in _VALUES}
        letters |= {term.data for term in self._nodes if term.op is Op.APPLY and term.data in self._unread}
        described = self._described | self._unread | self._named
        plain_sort = {name for name in letters if self._sort(name).shape is None and not self.sorts.is_scalar(name)}
        matrices = {name for name in plain_sort if is_capital(name) or "\\mathbf" in name}
        about_algebra = self.sorts.table.is_hinted(EVERY_SYMBOL, Hint.ALGEBRA, lasting=False)
        matrices |= plain_sort & (self._described if about_algebra else self._classified)
        acting = filter(is_capital, matrices & self._classified)  # "D is differentiation in x"
        matrices |= plain_sort & set[str]().union(*map(self.sorts.table.described_with, acting))
        matrices |= plain_sort & described & _in_both_orders(self.claim)
        matrices -= {name for name in matrices if self.sorts.is_random(name)}  # a random matrix would be called one
        if matrices.isdisjoint(described):
            return
        likely = {name for name in matrices if about_algebra or self.sorts.table.is_derived(name)}
        likely |= self._classified.union(self._unread, *(spoken.names for spoken in self.leads))
        defined = (name for name, at in self._defined.items() if self.known[at].args[1].names & matrices)
        results = plain_sort.intersection(defined) - matrices  # z := pq does not make a number of pq
        matrices |= results
        matrices -= scalar_by_use(self._everything) | (under_matrix_functions(self._everything) - likely)
        while added := _added_to_scalars(self._everything, matrices):
            matrices -= added
        matrices -= results
        products = (term for term in self._nodes if term.op in (Op.MUL, Op.POW))
        multiplied = {name for term in products if len(term.names & matrices) > 1 for name in term.names & matrices}
        if multiplied.isdisjoint(described) or any(sort.shape for sort in self.symbols.values()):
            return
        factors = [self._uses(name)[0] for name in sorted(multiplied)]
        statement = node(Op.AND, *(node(Op.EQ, a * b, b * a) for a, b in combinations(factors, 2)))
        *others, last = map(to_text, factors)
        square = {name: Sort((_SIZE, _SIZE), self._sort(name).random) for name in matrices}
        yield Default("commute", f"{', '.join(others)} and {last} commute", statement, square)

    def _constant(self) -> Iterator[Default]:
        """Unlike d, ∂ and ∫ hold a symbol fixed, unless the text describes it together with their variable."""
        total = not any(lexeme.text in ("\\partial", "\\nabla") for side in self.sides for lexeme in side.lexemes)
        varied: dict[Term, dict[str, bool]] = {}
        for term in self._nodes:
            if term.op is Op.SUM:
                index, summed = term.args[0], reachable(term.args[1].names, self.known)
                names = summed & (self._varying | self._unread)
                indexed = {name for name in names if index.data in self.sorts.table.described_with(name)}
                indexed |= {name for name in names - term.args[2].names if self._is_unequal(name)}
                indexed |= {name for name in summed - term.args[2].names if self._may_vary_with(name, index)}
                varied.setdefault(term.args[0], {}).update(dict.fromkeys(indexed, False))
            elif term.op in (Op.PARTIAL, Op.INTEGRAL, Op.ANTIDERIVATIVE, Op.LIMIT):
                body, variable = term.args if term.op is Op.PARTIAL else term.args[1::-1]
                names = reachable(body.names, self.known)
                varied.setdefault(plain(variable), {}).update(dict.fromkeys(names, total and term.op is Op.PARTIAL))
        targets, spoken_of = {variable.data for variable in varied}, self._unexplained | self._named
        for variable, inside in varied.items():
            for name, uses in self._values(inside.keys() - targets, spoken_of) if variable.op is Op.SYMBOL else ():
                if all(variable.data in use.names for use in uses):
                    continue  # cₙ shows how it depends on n
                together = name in self._varying or variable.data in self.sorts.table.described_with(name)
                # "The speed of the car" may well change with time.
                in_time = variable.data == "t" and self.sorts.table.is_derived(name) and not self._sort(name).shape
                together |= (in_time and not self._has_range(name)) or (total and self._may_vary_with(name, variable))
                inside[name] &= name in self._described or name in self._unexplained
                if not self._is_stated_constant(name) and (together or (inside[name] and not self._has_range(name))):
                    yield Default(
                        "constant",
                        f"{name_as_text(name)} does not depend on {to_text(variable)}",
                        node(Op.EQ, node(Op.PARTIAL, uses[0], variable), ZERO),
                        meanings=tuple((use, node(Op.APPLY, *use.args, variable, data=name)) for use in uses),
                    )

    def _may_vary_with(self, name: str, variable: Term) -> bool:
        """It is new, has no range, and words say something unread of it, or call it "its" beside the variable."""
        if self.sorts.table.is_marked(name, Mark.DISPLAYED) or name not in self._free or self._has_range(name):
            return False
        if any(use.op is not Op.SYMBOL for use in self._uses(name)):
            return False
        told = (
            name for spoken in self.leads[-2:] for each in spoken.declarations if each.unread for name in each.names
        )
        owned = (spoken.named_alone for spoken in self.leads[-2:] if spoken.sentence.has_an_owner)
        return name in told or any({name, variable.data} <= names for names in owned)

    def _without_arguments(self) -> Iterator[Default]:
        """Beside a w(x), the bare w of ∫ w dx is likely to be short for it."""
        found: dict[Term, Term] = {}
        for term in self._nodes:
            if term.op in (Op.PARTIAL, Op.INTEGRAL, Op.ANTIDERIVATIVE, Op.SUM, Op.LIMIT):
                body, variable = term.args if term.op is Op.PARTIAL else term.args[1::-1]
                names = sorted((body.names & self._free) - variable.names)
                called = (name for name in names if plain(variable) in self.notation.called_on.get(name, ()))
                found |= {symbol(name): plain(variable) for name in called if symbol(name) in body.walk()}
        for short, variable in found.items():
            words = f"{to_text(short)} does not depend on {to_text(variable)}"
            meaning = short, node(Op.APPLY, variable, data=short.data)
            yield Default("constant", words, node(Op.EQ, node(Op.PARTIAL, short, variable), ZERO), meanings=(meaning,))

    def _within_its_range(self) -> Iterator[Default]:
        """A formula that may be meant for some arguments only need not give the value at a particular one."""
        table = self.sorts.table
        values = (plain(term) for term in self.claim.walk() if term.op in (Op.APPLY, Op.INDEXED) and term.args)
        for value in dict.fromkeys(value for value in values if value.names == {value.data}):
            is_restricted = value.data in self._defined and table.is_marked(value.data, Mark.RESTRICTED)
            if is_restricted or table.is_marked(value.data, Mark.IN_PART):
                other = Term(value.op, value.args, f"\\tilde{{{value.data}}}")
                words, sorts = f"the formula gives {to_text(value)}", {other.data: self._sort(value.data)}
                meanings = tuple((term, other) for term in self.claim.walk() if plain(term) == value)
                yield Default("in range", words, node(Op.EQ, value, other), sorts, meanings)

    def _held_fixed(self) -> Iterator[Default]:
        """A derivative in one cell holds the others fixed, though a recurrence or a mean may tie them to it."""
        equations = [plain(fact).args for fact in self.known if fact.op is Op.EQ]
        for term in (term for term in self._nodes if term.op is Op.PARTIAL and bare(term.args[1]).op is Op.INDEXED):
            body, target = map(plain, term.args)
            cells = {inner for inner in body.walk() if inner.op is Op.INDEXED} - {target}
            tied = {head: value for head, value in equations if head in cells and target in value.walk()}
            mean = f"\\bar{{{letter_of(target.data)}}}"
            if mean in body.names - self._defined.keys():
                tied[symbol(mean)] = symbol(mean) + target
            for cell, value in tied.items():
                words = f"{to_text(cell)} is held fixed as {to_text(target)} varies"
                statement = node(Op.EQ, node(Op.PARTIAL, cell, target), ZERO)
                yield Default("held fixed", words, statement, meanings=((cell, value),))

    def _not_random(self) -> Iterator[Default]:
        averaged = {name for term in self._nodes if term.op in MOMENTS for name in reachable(term.names, self.known)}
        random = {name for name in averaged if self._sort(name).random}
        table = self.sorts.table
        limits = {name for term in self._nodes if term.op is Op.SUM for name in term.args[2].names}
        cells = (term for term in self._nodes if term.op is Op.INDEXED and term.data in random)
        indices = {name for cell in cells for index in cell.args for name in index.names} & self.claim.names
        for name in sorted((averaged - random - self._free) & (limits | indices)):
            # It may be chosen by looking at the sample, as a stopping time or the place of a maximum is.
            chosen = table.is_hinted(name, Hint.PICKED, lasting=False)
            chosen |= name == "\\tau" and self.sorts.is_described(name)
            varies = name in limits and table.is_hinted(name, Hint.VARYING, lasting=False)
            if (chosen or varies) and not self._is_stated_constant(name):
                yield self._is_not_random(name)
        for name, _ in self._values(averaged - random):
            together = name in self._varying or not random.isdisjoint(self.sorts.table.described_with(name))
            settled = self._is_stated_constant(name) or any(_is_moment_in(fact, name) for fact in self.known)
            if not settled and (together or not self._has_range(name)):
                yield self._is_not_random(name)

    def _is_not_random(self, name: str) -> Default:
        statement = node(Op.EQ, node(Op.VARIANCE, self._uses(name)[0]), ZERO)
        as_random = {name: Sort(self._sort(name).shape, random=True)}
        return Default("not random", f"{name_as_text(name)} is not random", statement, as_random)

    def _unconstrained(self) -> Iterator[Default]:
        """A minimum over "the step size" may run over fewer values than one over a bare letter."""
        for term in self._nodes:
            if term.op is Op.EXTREMUM and term.args[2].op is Op.WHOLE and self.sorts.is_described(term.args[0].data):
                within = Term(Op.NAMED_SET, data=f"\\mathcal{{S}}_{{{term.args[0].data}}}")
                alike = [each for each in self._nodes if each.op is Op.EXTREMUM and each.args[::2] == term.args[::2]]
                if term is alike[0]:
                    words = f"{to_text(term.args[0])} ranges over all values"
                    meanings = tuple((each, each.replaced((2,), within)) for each in alike)
                    yield Default("unconstrained", words, node(Op.EQ, *meanings[0]), meanings=meanings)

    def _is_unequal(self, name: str) -> bool:
        """The text says that it differs from item to item, and yet it has no index."""
        is_hinted = self.sorts.table.is_hinted(name, Hint.UNEQUAL, lasting=False)
        return is_hinted and all(use.op is Op.SYMBOL for use in self._uses(name))

    def _is_stated_constant(self, name: str) -> bool:
        return self.sorts.table.get(name, RANDOM) is False

    def _has_range(self, name: str) -> bool:
        """A symbol that is introduced with its range, as in m > 0, is a parameter."""
        return any(fact.names == {name} and name in real_by_use([fact]) for fact in self.known)

    def _real(self) -> Iterator[Default]:
        """Algebra holds for complex numbers too. It is the modulus and the conjugate that tell them apart."""
        moduli = [term for term in self._nodes if term.op is Op.CALL and term.data == "abs"]
        inside = {name for term in moduli for name in reachable(term.names, self.known)}
        inside = {name for name in inside if not self.sorts.is_real(name)}
        inside -= real_by_use(self._everything) if inside else set()
        worked_out = self._derived | (self._unexplained if moduli else set())
        # That the step itself orders a root of something, or takes its square root, does not show that it is real.
        alone = {name for name in worked_out & real_by_use([self.claim]) if not self._is_settled(name)}
        bodies = {name: self.known[position].args[1] for name, position in self._defined.items()}
        marked = (term for term in self._nodes if term.op is Op.CALL and term.data in _TAKING_PARTS)
        conjugated = {name for term in marked for name in _coefficients(term.args[0], bodies)} & self._free
        conjugated -= real_by_use(self._everything) if conjugated else set()
        doubtful = {name for name, _ in self._values(inside | (alone - real_by_use(self.known) if alone else alone))}
        for name in sorted(doubtful | {name for name in conjugated if not self.sorts.is_real(name)}):
            if self._sort(name) == Sort() and self.sorts.table.get(name, COMPLEX) is None:
                statement = node(Op.MEMBER, self._uses(name)[0], REALS)
                yield Default("real", f"{name_as_text(name)} is real", statement, {name: Sort(is_complex=True)})

    def _is_settled(self, name: str) -> bool:
        table = self.sorts.table
        return table.is_marked(name, Mark.DISPLAYED) or table.latest(name, SHAPE, Standing.STATED) is not None

    def _imaginary_unit(self) -> Iterator[Default]:
        """An i or a j that counts nothing, and that the text does not name, may be the one of x + iy."""
        moduli = any(term.op is Op.CALL and term.data == "abs" and term.names for term in self._nodes)
        for letter in (symbol(name) for name in "ij" if moduli and name in self._free - self._described):
            if not self.sorts.is_real(letter.data):
                statement = node(Op.MEMBER, letter, REALS)
                yield Default("unit", f"{letter.data} is real", statement, meanings=((letter, _I),))

    def _factors(self) -> Iterator[Default]:
        """A letter that only ever stands before a bracket may be applied to it."""
        unsure = {name for name in self._described if not self.sorts.is_value(name)}
        for name, uses in self._values(unsure - standing_alone(self._everything) if unsure else unsure):
            products = [term for outer in self._everything for term in outer.walk() if term.op is Op.MUL]
            calls = {term: called for term in products if (called := _as_calls(term, name)) != term}
            if calls:
                argument = symbol("\\cdot")
                statement = node(Op.EQ, node(Op.APPLY, argument, data=name), uses[0] * argument)
                words = f"{name_as_text(name)} is a factor, not a function"
                yield Default("factor", words, statement, meanings=tuple(calls.items()))


def _coefficients(term: Term, defined: Mapping[str, Term]) -> Iterator[str]:
    """The names in a term that may well be complex. An angle is real, and so are the a and b of a + ib."""
    term = bare(term)
    if term.op in NAMED:
        inner = {name: body for name, body in defined.items() if name != term.data}
        yield from _coefficients(defined[term.data], inner) if term.data in defined else [term.data]
    elif term.op is Op.CALL and (
        not operator_of(term).takes_complex or operator_of(term).is_real or term.data == "ket"
    ):
        return
    elif term.op is not Op.ADD or not any(
        _I in (part.args[0] if part.op is Op.NEG else part).args for part in term.args
    ):
        for part in term.args[: {Op.POW: 1, Op.DIV: 1, Op.IDENTITY: 0}.get(term.op)]:
            yield from _coefficients(part, defined)


def _in_both_orders(claim: Term) -> set[str]:
    """The letters of an ab + ba. Nobody writes that of numbers."""
    found: set[str] = set()
    for total in (term for term in plain(claim).walk() if term.op is Op.ADD):
        terms = (part.args[0] if part.op is Op.NEG else part for part in total.args)
        pairs = {term.args for term in terms if term.op is Op.MUL and len(set(term.args)) == len(term.args) == 2}
        found.update(name for pair in pairs if pair[::-1] in pairs for factor in pair for name in factor.names)
    return found


def _given_parts(term: Term) -> tuple[Term, ...]:
    if term.op in MOMENTS:
        return term.args[2 if term.op is Op.COVARIANCE else 1 :]
    return term.args if term.op is Op.SLOT else ()


def _added_to_scalars(terms: Sequence[Term], matrices: set[str]) -> set[str]:
    """Those that could not be square matrices, as they are added or equated to a number, or fed to an operator."""
    found: set[str] = set()
    for term in (inner for outer in terms for inner in outer.walk() if not inner.names.isdisjoint(matrices)):
        if term.op in (Op.ADD, Op.EQ, Op.DEFINE):
            if any(part.names.isdisjoint(matrices) and bare(part) != ZERO for part in term.args):
                found |= term.names
        elif term.op not in _LINEAR | {*_VALUES, Op.IMPLIES, Op.IFF, Op.FORALL}:
            found |= term.names
    return found & matrices


def _is_moment_in(fact: Term, name: str) -> bool:
    """Whether the fact gives the name as a moment or as the parameter of a law, and so as a number."""
    if fact.op is Op.FORALL:
        return _is_moment_in(fact.args[1], name)
    if fact.op is Op.DISTRIBUTED:
        return name in fact.args[1].names
    sides = [fact.args, fact.args[::-1]] if fact.op is Op.EQ else []
    return any(bare(one).op in MOMENTS and name in other.names - one.names for one, other in sides)


def _as_calls(product: Term, name: str) -> Term:
    factors: list[Term] = []
    for factor in product.args:
        if factor.op is Op.PAREN and factors and factors[-1].op in _VALUES and factors[-1].data == name:
            factor = node(Op.APPLY, *factors.pop().args, factor.args[0], data=name)
        factors.append(factor)
    return product.with_args(tuple(factors))
