"""Turns a claim about finite random variables into plain algebra.

The joint law is written by the chain rule, with an unknown for each conditional probability. Variables
that are not finite stay arbitrary: an expectation is split by linearity, and each E[monomial | cell] is
one more unknown. An identity in these unknowns holds for every distribution and every function.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from itertools import product as combinations
from math import prod

from .....prover.api import TRANSLATIONS, Translation
from .....prover.writing import subterms
from .....terms.context import Context
from .....terms.term import BINDERS, ONE, TRUE, ZERO, Op, Term, UnsupportedError, node, number
from .arithmetic import CONDITIONS, product
from .atoms import Atoms
from .expansion import Expansion
from .network import REST, Independence, best_network
from .survey import FIRST_CONDITION, Survey

_MOST_CASES = 256


@TRANSLATIONS.add()
def expand_finite(claim: Term, context: Context) -> Translation | None:
    """None if no finite random variable bears on the claim, or if it cannot be rewritten. FALSE bears on every fact."""
    if not any(kind.values for kind in context.symbols.values()):
        return None
    try:
        return _expand(claim, context)
    except (UnsupportedError, RecursionError):
        return None


def loses_nothing(claim: Term, context: Context) -> bool:
    """Whether no other rule is worth trying on a claim whose expansion was not proved.

    Atoms forget how the moments of a variable that is not finite are related: by inequalities, by
    identities of known functions, or by its distribution.
    """
    survey = Survey(context)
    rest = {name for name in claim.names if survey.is_random(name) and not survey.is_finite(name)}
    if not rest:
        return True
    about_rest = (fact for fact in context.facts if not rest.isdisjoint(fact.names))
    if claim.op is not Op.EQ or len(rest) > 1 or any(fact.op is not Op.INDEPENDENT for fact in about_rest):
        return False
    return not any(map(_is_known_function, (part for part in subterms([claim]) if not rest.isdisjoint(part.names))))


def _is_known_function(term: Term) -> bool:
    if term.op in (Op.SUM, Op.PRODUCT, Op.INTEGRAL):
        return term.args[2].op not in (Op.WHOLE, Op.WITHOUT)
    return term.op is Op.POW or (term.op is Op.CALL and term.data != "indicator")


def _expand(claim: Term, context: Context) -> Translation | None:
    survey = Survey(context)
    parts = list(subterms([claim]))
    names = _connected_names(claim, context.facts)
    names |= {part.data for part in parts if part.op is Op.WHOLE}
    finite = [name for name in (*sorted(claim.names), *sorted(names - claim.names)) if survey.is_finite(name)]
    if not finite or any(map(survey.is_out_of_reach, parts)):
        return None
    arbitrary = {name for name in names if survey.is_random(name)}.difference(finite)
    rest = sorted(arbitrary & claim.names or arbitrary)
    nodes = (*finite, REST) if rest else tuple(finite)

    in_play = {*finite, *rest}
    facts = {
        position: fact
        for position, fact in enumerate(context.facts)
        if not in_play.isdisjoint(fact.names) and not any(map(survey.is_random, fact.names - in_play))
    }
    independences = tuple(filter(None, (_independence(*item, survey, rest) for item in facts.items())))
    queries = frozenset(survey.query(part) for part in parts if part.op in FIRST_CONDITION)
    network = best_network(nodes, independences, queries)

    bound = {part.args[0].data for part in (*parts, *subterms(facts.values())) if part.op in BINDERS}
    atoms = Atoms(context, network, rest, bound, bound.union(claim.names, *(fact.names for fact in context.facts)))
    expansion = Expansion(survey, network, atoms, rest, bound)
    expanded = _in_every_case(claim, survey, expansion)

    rewritten = [TRUE if any(map(survey.is_finite, fact.names)) else fact for fact in context.facts]
    built_in = network.facts_behind(nodes)
    for position in sorted(facts.keys() - built_in):
        with suppress(UnsupportedError):
            rewritten[position] = _rewritten_fact(facts[position], survey, expansion)
    used = tuple(sorted(network.facts_behind(expansion.visited)))
    wider = Context(context.symbols, (*rewritten, *atoms.bounds))
    return Translation(expanded, wider, used, "finite probability", loses_nothing(claim, context))


def _connected_names(claim: Term, facts: Sequence[Term]) -> set[str]:
    if claim.op is Op.OR and not claim.args:
        return set().union(*(fact.names for fact in facts))
    names = set(claim.names)
    while linked := [fact for fact in facts if not names.isdisjoint(fact.names) and not names >= fact.names]:
        names.update(*(fact.names for fact in linked))
    return names


def _cases(names: Sequence[str], survey: Survey) -> Iterator[Mapping[str, Term]]:
    domains = [[number(value) for value in survey.context.symbol(name).values] for name in names]
    if prod(map(len, domains)) > _MOST_CASES:
        raise UnsupportedError("too many cases")
    return (dict(zip(names, values, strict=True)) for values in combinations(*domains))


def _in_every_case(claim: Term, survey: Survey, expansion: Expansion) -> Term:
    """A claim that is itself random, such as E[Y | Z] = Z, must hold for each value of its finite variables."""
    free = sorted(filter(survey.is_finite, survey.depends_on(claim)))
    if not free:
        return expansion.rewrite(claim, {})
    if claim.op not in CONDITIONS:
        raise UnsupportedError("a random expression has no one value")
    return node(Op.AND, *(expansion.rewrite(claim, case) for case in _cases(free, survey)))


def _rewritten_fact(fact: Term, survey: Survey, expansion: Expansion) -> Term:
    if fact.op is Op.INDEPENDENT:
        fact = _factorisation(fact, survey)
    elif fact.op is Op.DISTRIBUTED and fact.args[1].data == "bernoulli":
        fact = node(Op.EQ, node(Op.PROBABILITY, node(Op.EQ, fact.args[0], ONE)), fact.args[1].args[0])
    if any(map(survey.is_out_of_reach, subterms([fact]))):
        raise UnsupportedError("a fact beyond algebra in atoms")
    if names := survey.depends_on(fact):
        if not all(map(survey.is_finite, names)):
            raise UnsupportedError("a fact about the values of a variable that is not finite")
        # It holds almost surely, which says nothing of a value that has probability zero.
        fact = node(Op.EQ, node(Op.PROBABILITY, node(Op.NOT, fact)), ZERO)
    return expansion.rewrite(fact, {})


def _variable(item: Term, survey: Survey) -> str | None:
    """The random symbol that carries the same information as the item: F, for F and for the event F = 1."""
    if item.op in (Op.EQ, Op.NE) and item.args[0].op is Op.SYMBOL and item.args[1].op is Op.NUMBER:
        values = survey.context.symbol(item.args[0].data).values
        return item.args[0].data if len(values) == 2 and item.args[1].data in values else None
    return item.data if item.op is Op.SYMBOL and survey.is_random(item.data) else None


def _independence(position: int, fact: Term, survey: Survey, rest: Sequence[str]) -> Independence | None:
    """The fact as a statement about whole nodes, if it is one."""
    if fact.op is not Op.INDEPENDENT or any(item.op is not Op.SYMBOL for item in fact.args[0].args):
        return None
    given, *groups = ({name for item in items.args if (name := _variable(item, survey))} for items in fact.args)
    if len(given) != len(fact.args[0].args) or len(given.union(*groups)) != len(given) + sum(map(len, groups)):
        return None
    if given.intersection(rest) and not given.issuperset(rest):
        return None
    whole = (group if group.issuperset(rest) else group.difference(rest) for group in groups)
    return Independence(position, survey.nodes(given), tuple(map(survey.nodes, whole)))


def _factorisation(fact: Term, survey: Survey) -> Term:
    """Independence of finite variables and their events, as equations between probabilities."""
    given, *groups = (items.args for items in fact.args)
    items = [item for group in (given, *groups) for item in group]
    # An event that is conditioned on has positive probability. One value of a variable need not.
    events = [item for item in given if item.op is not Op.SYMBOL]
    variables = [item for item in given if item.op is Op.SYMBOL]
    if not all(map(survey.is_finite, filter(survey.is_random, fact.names))):
        raise UnsupportedError("independence of a variable that is not finite")
    if any(item.op not in CONDITIONS and not (item.op is Op.SYMBOL and survey.is_finite(item.data)) for item in items):
        raise UnsupportedError("independence of functions of random variables")

    def chance(case: Mapping[str, Term], *terms: Term) -> Term:
        parts = (node(Op.EQ, term, case[term.data]) if term.op is Op.SYMBOL else term for term in (*variables, *terms))
        return node(Op.PROBABILITY, node(Op.AND, *parts), *events)

    equations = [
        node(
            Op.EQ,
            product([chance(case, *chain(*groups)), *[chance(case)] * (len(groups) - 1)]),
            product(chance(case, *group) for group in groups),
        )
        for case in _cases(sorted({item.data for item in items if item.op is Op.SYMBOL}), survey)
    ]
    return node(Op.AND, *equations)
