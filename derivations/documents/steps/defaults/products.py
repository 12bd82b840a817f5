"""That letters side by side are factors, and that these commute."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from .....symbolic.model.derivation import Default
from .....symbolic.terms.printing import to_text
from .....symbolic.terms.sorts import Sort
from .....symbolic.terms.term import ONE, WRAPPERS, ZERO, Op, Term, bare, node, plain, symbol
from ...formulas.letters import base_letter, is_capital
from ...prose.hints import EVERY_SYMBOL, Hint
from ...symbols.established import scalar_by_use, standing_alone, under_matrix_functions
from ...symbols.unification import UNKNOWN_SIZE
from ..doubts import name_as_text
from .symbols import VALUES, StepSymbols

_SIZE = symbol(f"{UNKNOWN_SIZE}size}}")
_LINEAR = WRAPPERS | {Op.ADD, Op.NEG, Op.MUL, Op.DIV, Op.POW, Op.SUM, Op.PARTIAL, Op.INTEGRAL, Op.EXPECT}


def commuting(step: StepSymbols) -> Iterator[Default]:
    """Only capitals and bold letters are written for matrices, and any letter for a thing of an unknown kind."""
    telling = _written_as_matrices(step.claim) | _only_exchanged(step.claim)
    if not (described := step.described | step.unread | step.named | telling):
        return
    letters = {term.data for outer in step.everything for term in outer.walk() if term.op in VALUES}
    letters |= {term.data for term in step.nodes if term.op is Op.APPLY and term.data in step.unread}
    plain_sort = {name for name in letters if step.sort(name).shape is None and not step.sorts.is_scalar(name)}
    matrices = {name for name in plain_sort if is_capital(name) or "\\mathbf" in name}
    about_algebra = step.sorts.table.is_hinted(EVERY_SYMBOL, Hint.ALGEBRA, lasting=False)
    matrices |= plain_sort & (step.described if about_algebra else step.classified)
    acting = filter(is_capital, matrices & step.classified)  # "D is differentiation in x"
    matrices |= plain_sort & set[str]().union(*map(step.sorts.table.described_with, acting))
    matrices |= plain_sort & (telling | (described & _in_both_orders(step.claim)))
    matrices -= {name for name in matrices if step.sorts.is_random(name)}  # a random matrix would be called one
    if matrices.isdisjoint(described):
        return
    likely = {name for name in matrices if about_algebra or step.sorts.table.is_derived(name)}
    likely |= step.classified.union(step.unread, *(spoken.names for spoken in step.leads))
    defined = (name for name, at in step.defined.items() if step.known[at].args[1].names & matrices)
    results = plain_sort.intersection(defined) - matrices  # z := pq does not make a number of pq
    matrices |= results
    matrices -= scalar_by_use(step.everything) | (under_matrix_functions(step.everything) - likely)
    while added := _added_to_scalars(step.everything, matrices):
        matrices -= added
    matrices -= results
    products = (term for term in step.nodes if term.op in (Op.MUL, Op.POW))
    multiplied = {name for term in products if len(term.names & matrices) > 1 for name in term.names & matrices}
    if multiplied.isdisjoint(described) or any(sort.shape for sort in step.symbols.values()):
        return
    factors = [step.uses(name)[0] for name in sorted(multiplied)]
    statement = node(Op.AND, *(node(Op.EQ, a * b, b * a) for a, b in combinations(factors, 2)))
    *others, last = map(to_text, factors)
    square = {name: Sort((_SIZE, _SIZE), step.sort(name).random) for name in matrices}
    yield Default("commute", f"{', '.join(others)} and {last} commute", statement, square)


def factors(step: StepSymbols) -> Iterator[Default]:
    """A letter that only ever stands before a bracket may be applied to it."""
    unsure = {name for name in step.described if not step.sorts.is_value(name)}
    for name, uses in step.values(unsure - standing_alone(step.everything) if unsure else unsure):
        products = [term for outer in step.everything for term in outer.walk() if term.op is Op.MUL]
        calls = {term: called for term in products if (called := _as_calls(term, name)) != term}
        if calls:
            argument = symbol("\\cdot")
            statement = node(Op.EQ, node(Op.APPLY, argument, data=name), uses[0] * argument)
            words = f"{name_as_text(name)} is a factor, not a function"
            yield Default("factor", words, statement, meanings=tuple(calls.items()))


def _written_as_matrices(claim: Term) -> set[str]:
    """The letters of g h g⁻¹, of A B⁻¹ C, of a†a and of ÂB̂."""
    found: set[str] = set()
    for factors in (term.args for term in claim.walk() if term.op is Op.MUL):
        for first, second in pairwise(factors):
            names = [each.data for each in (first, second) if each.op in VALUES]
            are_hatted = all(name.startswith("\\hat") and is_capital(name) for name in names)
            if len(names) == 2 and (are_hatted or any("\\dagger" in name for name in names)):
                found.update(names)
        for run in zip(factors, factors[1:], factors[2:], strict=False):
            inverted = [each.op is Op.POW and plain(each.args[1]) == -ONE for each in run]
            bases = [each.args[0] if is_inverted else each for each, is_inverted in zip(run, inverted, strict=True)]
            if len(names := [each.data for each in bases if each.op in VALUES]) == 3:
                conjugates = bases[0] == bases[2] and inverted[0] != inverted[2]
                found.update(names if conjugates or (inverted[1] and all(map(is_capital, names))) else ())
    return found


def _only_exchanged(claim: Term) -> set[str]:
    """The letters of L P f = P L f, where nothing else happens. Of numbers, that would not be worth a line."""
    left, right = (side.args if side.op is Op.MUL else () for side in plain(claim).args[:2])
    if len(left) != 3 or left[:2] != right[1::-1] or left[2:] != right[2:] or left[2].op is not Op.APPLY:
        return set()
    return {factor.data for factor in left[:2] if factor.op in VALUES and base_letter(factor.data).isupper()}


def _in_both_orders(claim: Term) -> set[str]:
    """The letters of an ab + ba. Nobody writes that of numbers."""
    found: set[str] = set()
    for total in (term for term in plain(claim).walk() if term.op is Op.ADD):
        terms = (part.args[0] if part.op is Op.NEG else part for part in total.args)
        pairs = {term.args for term in terms if term.op is Op.MUL and len(set(term.args)) == len(term.args) == 2}
        found.update(name for pair in pairs if pair[::-1] in pairs for factor in pair for name in factor.names)
    return found


def _added_to_scalars(terms: Sequence[Term], matrices: set[str]) -> set[str]:
    """Those that could not be square matrices, as they are added or equated to a number, or fed to an operator."""
    found: set[str] = set()
    for term in (inner for outer in terms for inner in outer.walk() if not inner.names.isdisjoint(matrices)):
        if term.op in (Op.ADD, Op.EQ, Op.DEFINE):
            if any(part.names.isdisjoint(matrices) and bare(part) != ZERO for part in term.args):
                found |= term.names
        elif term.op not in _LINEAR | {*VALUES, Op.IMPLIES, Op.IFF, Op.FORALL}:
            found |= term.names
    return found & matrices


def _as_calls(product: Term, name: str) -> Term:
    factors: list[Term] = []
    for factor in product.args:
        if factor.op is Op.PAREN and factors and factors[-1].op in VALUES and factors[-1].data == name:
            factor = node(Op.APPLY, *factors.pop().args, factor.args[0], data=name)
        factors.append(factor)
    return product.with_args(tuple(factors))
