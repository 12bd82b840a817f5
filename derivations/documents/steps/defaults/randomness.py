"""That a symbol under a moment is not random."""

from collections.abc import Iterator

from .....symbolic.model.derivation import Default
from .....symbolic.terms.lowering import reachable
from .....symbolic.terms.sorts import Sort
from .....symbolic.terms.term import ZERO, Op, Term, bare, node, unquantified
from ...prose.hints import Hint
from ...symbols.sorts import MOMENTS
from ..doubts import name_as_text
from .symbols import VALUES, StepSymbols


def not_random(step: StepSymbols) -> Iterator[Default]:
    averaged = {name for term in step.nodes if term.op in MOMENTS for name in reachable(term.names, step.known)}
    random = {name for name in averaged if step.sort(name).random}
    table = step.sorts.table
    limits = {name for term in step.nodes if term.op is Op.SUM for name in term.args[2].names}
    cells = (term for term in step.nodes if term.op is Op.INDEXED and term.data in random)
    indices = {name for cell in cells for index in cell.args for name in index.names} & step.claim.names
    for name in sorted((averaged - random - step.free) & (limits | indices)):
        # It may be chosen by looking at the sample, as a stopping time or the place of a maximum is.
        chosen = table.is_hinted(name, Hint.PICKED, lasting=False)
        chosen |= name == "\\tau" and step.sorts.is_described(name)
        varies = name in limits and table.is_hinted(name, Hint.VARYING, lasting=False)
        if (chosen or varies) and not step.is_stated_constant(name):
            yield _is_not_random(step, name)
    ingredients = set(_in_averaged_definitions(step, random)) if averaged else set()
    for name, _ in step.values((averaged | ingredients) - random, ingredients):
        together = name in step.varying or not random.isdisjoint(step.sorts.table.described_with(name))
        settled = step.is_stated_constant(name) or any(_is_moment_in(fact, name) for fact in step.known)
        if not settled and (together or not step.is_parameter(name)):
            yield _is_not_random(step, name)


def _in_averaged_definitions(step: StepSymbols, random: set[str]) -> Iterator[str]:
    """Nobody averages a quantity that is defined from constants alone, unless it is called a constant."""
    for operand in (term.args[0] for term in step.nodes if term.op in MOMENTS):
        defined = {name for name in operand.names & step.defined.keys() if not step.is_stated_constant(name)}
        if random.isdisjoint(reachable(operand.names, step.known)):
            yield from reachable(defined, step.known) & step.free
    for head, value in (core.args for core in map(unquantified, step.known) if core.op is Op.EQ):
        if head.op in VALUES and head.data in random and not any(step.sort(name).random for name in value.names):
            yield from value.names - {name for index in head.args for name in index.names}


def _is_not_random(step: StepSymbols, name: str) -> Default:
    statement = node(Op.EQ, node(Op.VARIANCE, step.uses(name)[0]), ZERO)
    as_random = {name: Sort(step.sort(name).shape, random=True)}
    return Default("not random", f"{name_as_text(name)} is not random", statement, as_random)


def _is_moment_in(fact: Term, name: str) -> bool:
    """Whether the fact gives the name as a moment or as the parameter of a law, and so as a number."""
    fact = unquantified(fact)
    if fact.op is Op.DISTRIBUTED:
        return name in fact.args[1].names
    sides = [fact.args, fact.args[::-1]] if fact.op is Op.EQ else []
    return any(bare(one).op in MOMENTS and name in other.names - one.names for one, other in sides)
