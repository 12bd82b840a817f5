"""Builds the step for one claim: its facts, sorts, other readings and doubts."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from ....symbolic.model.derivation import Fact, Line, Reading, Step
from ....symbolic.model.doubt import Doubt, Ground, Reach, doubt
from ....symbolic.terms.lowering import Lowering, squared_symbol
from ....symbolic.terms.printing import to_tex
from ....symbolic.terms.sorts import Sort
from ....symbolic.terms.term import INTEGERS, NAMED, Op, Term, node, plain, symbol
from ..context.assertions import cited_entries, describe
from ..context.definitions import has_lost_its_shape, is_held_fixed
from ..context.implied import index_ranges
from ..context.mentions import mentioned
from ..context.premises import Selection, select
from ..context.ranges import with_stated_ranges
from ..context.scope import Entry, Scope
from ..context.usual import sample_mean
from ..formulas.chains import listed
from ..formulas.series import SUM_TAIL
from ..symbols.differentials import with_differentials
from ..symbols.elaboration import ElaboratedChain, with_entries
from ..symbols.opacity import has_upper_indices, sorts_of_summands, with_hidden_variables
from ..symbols.parameters import (
    differentiated,
    for_all_parameters,
    hidden_dependence,
    misread_derivative,
    with_parameters,
)
from ..symbols.stochastic import Stochastic
from ..symbols.table import Mark
from ..symbols.unification import is_unknown_size, vector_of
from .defaults.bare_laws import ordinary_arithmetic
from .defaults.offers import at_stake
from .defaults.symbols import StepSymbols
from .doubts import doubts_from_prose, doubts_from_wholes, find_doubts, name_as_text
from .passage import Passage
from .readings import doubts_from_guessed_shapes, of_habits, of_laws, of_notation, of_sorts
from .surroundings import doubts_from_defaults, doubts_from_surroundings

_COUNTED = re.compile(r"_\{([jkmn])\}$")  # the n of aₙ = …


@dataclass
class Claim:
    """One link of a chain, or that link as a consequence of `before`."""

    chain: ElaboratedChain
    position: int
    before: Line
    after: Line
    relation: Op
    tentative: bool = False
    premises: Sequence[Entry] = ()
    continues: tuple[str, ...] = ()
    """Set where `before` is an earlier value of the left side, in place of the left side itself."""
    restated: bool = False
    antecedent: tuple[str, ...] = ()
    """The steps that state `before`; it is the claim's own hypothesis, not one more fact."""
    doubts: list[Doubt] = field(default_factory=list)


def build(scope: Scope, passage: Passage, claim: Claim, step: Step) -> Step:
    """Fill in `step`, which so far has its id and place."""
    chain, sorts = claim.chain, passage.display.sorts
    variables, other_variables = _variables(scope, passage, claim)
    term = Term(claim.relation, (claim.before.term, claim.after.term, *variables))
    labels = passage.cited(chain, claim.position)
    local = [*claim.premises, *passage.local, *passage.conditions_on(chain, claim.position)]
    extra = chain.sides[claim.position].term.names if claim.restated else ()  # type: ignore[union-attr]
    selection = select(scope, chain.notation, term, local, list(cited_entries(scope, labels)), extra)
    selection.facts = [
        fact for fact in selection.facts if fact.step not in claim.antecedent or fact.statement.op is Op.DEFINE
    ]
    stated = [fact.statement for fact in selection.facts]
    selection.facts = [fact for fact in selection.facts if not is_held_fixed(fact.statement, term, stated)]
    for fact in [fact for fact in selection.facts if has_lost_its_shape(fact.statement, stated, sorts)]:
        selection.facts.remove(fact)
        message = f"the sizes in {fact.name} are not known"
        selection.doubts.append(doubt(Ground.UNREAD, message, [fact.statement.args[0].data]))
    _offer_conventions(scope, chain, selection)
    sides = chain.sides[claim.position : claim.position + 2]
    known = [fact.statement for fact in (*selection.facts, *selection.assumptions)]
    defined = [statement for statement in known if statement.op is Op.DEFINE]
    left, right = with_differentials(term, defined).args[:2]
    claim = replace(claim, before=replace(claim.before, term=left), after=replace(claim.after, term=right))
    term = term.with_args((left, right, *variables))
    parameters = differentiated([*chain.terms, term, *known])
    explicit = partial(with_parameters, parameters=parameters, defined=[fact.args[0].data for fact in defined])
    doubts = [*find_doubts(scope, chain, explicit(term), selection, [side.remarks for side in sides]), *claim.doubts]
    doubts += selection.doubts
    doubts += doubts_from_prose(scope, passage, chain, claim.position, term)
    doubts += doubts_from_surroundings(scope, passage.display, term, is_lone=len(chain.signs) == 1)
    readings = [*of_notation(passage, claim, variables), *of_habits(chain, term), *of_laws(chain, term, known)]
    if selection.unconfined:
        readings.append(Reading("the formula used beyond its range", Lowering({}, selection.unconfined)(term), {}))
    for variable in variables if claim.relation is Op.PROPORTIONAL and len(variables) > 1 else ():
        alone = Term(claim.relation, (*term.args[:2], variable))  # the others may be observed
        readings.append(Reading(f"${to_tex(variable)}$ as the only variable", alone, {}))
    if other_variables:
        alternative = Term(claim.relation, (*term.args[:2], *other_variables))
        readings.append(Reading("the conditions as the variables", alternative, {}, conventional=True))

    written = [term, *(reading.claim for reading in readings)]
    wholes = frozenset(name for part in (*written, *known) for name in part.names if sorts.shape(name))
    indexed = any(vector_of(name) for part in (*written, *known) for name in part.names if wholes)

    stochastic = Stochastic(term, chain.terms, known, sorts, chain.notation)

    def linked(part: Term) -> Term:
        part = with_stated_ranges(with_hidden_variables(explicit(stochastic(part)), known), scope)
        return with_entries(part, wholes, sorts.sizes) if indexed else part

    linked_claim, linked_known = linked(term), [*map(linked, known)]
    readings = [replace(reading, claim=linked(reading.claim)) for reading in readings]
    symbols = sorts.symbols([linked_claim, *(reading.claim for reading in readings), *linked_known], stochastic.random)
    symbols |= stochastic.finite
    symbols |= sorts_of_summands(linked_claim, sorts.sizes)
    facts = [*selection.facts, *(Fact(describe(fact), fact) for fact in index_ranges(linked_claim, known))]
    readings = [replace(reading, symbols=symbols) for reading in readings]
    readings += (
        Reading(f"${to_tex(premise)}$, which the text mentions", linked_claim, symbols, premise=linked(premise))
        for premise in mentioned(scope, chain.formula, term, selection.names, known)
    )
    readings += of_sorts(linked_claim, symbols, sorts)
    doubts += doubts_from_wholes(scope, linked_claim)
    doubts += doubts_from_guessed_shapes(symbols, sorts)
    hidden = hidden_dependence([linked_claim, *linked_known], scope.symbols.described_with)
    misread = {
        stated
        for stated, read in zip(known, linked_known, strict=True)
        if not hidden and misread_derivative(read, [linked_claim, *linked_known], scope.symbols.described_with)
    }
    doubts += (
        doubt(Ground.UNREAD, f"a derivative in {f.name} was not understood") for f in facts if f.statement in misread
    )
    facts = [fact for fact in facts if fact.statement not in misread]
    selection.assumptions = [fact for fact in selection.assumptions if fact.statement not in misread]
    hidden = hidden or "superscripts that may be indices" * has_upper_indices(term)
    unfolded = (fact for fact in defined if fact.args[0].data in selection.names)
    if any(with_hidden_variables(explicit(part), known) != explicit(part) for part in (term, *unfolded)):
        message = "a formula does not show how it depends on the variable of its limit or extremum"
        doubts.insert(0, doubt(Ground.NOTATION, message, (), Reach.ANY))
    choices = dict.fromkeys(
        taken for side in sides for key, (taken, _) in side.remarks.choices.items() if key != SUM_TAIL
    )
    leads = [*passage.display.leads, *filter(None, [passage.display.sequel])]
    defaults = tuple(at_stake(StepSymbols(linked_claim, linked_known, symbols, sorts, sides, chain.notation, leads)))
    defaults += tuple(ordinary_arithmetic(scope, passage.display, linked_claim, linked_known, len(chain.signs) == 1))
    return replace(
        step,
        title=f"${to_tex(chain.terms[0])}$, continued from its last line" if claim.restated else "",
        before=replace(claim.before, term=linked(claim.before.term)),
        after=replace(claim.after, term=linked(claim.after.term)),
        relation=claim.relation,
        variables=linked_claim.args[2:],
        symbols=symbols,
        facts=tuple(
            replace(f, statement=for_all_parameters(linked(f.statement), stochastic(f.statement))) for f in facts
        ),
        assumptions=tuple(replace(fact, statement=linked(fact.statement)) for fact in selection.assumptions),
        notes=(
            *step.notes,
            *(f"Read with {choice}." for choice in choices),
            *_type_notes(term, symbols),
            *stochastic.notes(),
        ),
        readings=tuple(readings),
        defaults=defaults,
        doubts=(*doubts, *doubts_from_defaults(defaults)),
        unsupported=hidden and f"no rule covers {hidden}",
        tentative=claim.tentative,
        general=frozenset(name for name in selection.names if scope.symbols.is_marked(name, Mark.ARBITRARY)),
        continues=claim.continues,
        restated=claim.restated,
    )


def _type_notes(term: Term, symbols: dict[str, Sort]) -> Iterator[str]:
    groups: dict[str, list[str]] = {}
    for name in sorted(term.names & set(symbols)):
        shape, tex = symbols[name].shape, name.replace("#", "i")
        kind = "" if shape is None else "vector" if shape[1].data == 1 else "matrix"
        if shape and not any(map(is_unknown_size, shape)):
            kind = f"{describe(shape[0])}×{describe(shape[1])} {kind}"
        groups.setdefault(
            ("random " * symbols[name].random + "complex " * symbols[name].is_complex + kind).strip(), []
        ).append(f"${tex}$")
    if groups:
        yield "Types: " + "; ".join(f"{', '.join(names)} {kind}" for kind, names in groups.items()) + "."


def _offer_conventions(scope: Scope, chain: ElaboratedChain, selection: Selection) -> None:
    for name in sorted(selection.names):
        if not scope.definition(name) and (body := sample_mean(name, chain.notation)):
            selection.assumptions.append(
                Fact(f"{name_as_text(name)} is the sample mean", node(Op.EQ, symbol(name), body))
            )
    head = plain(chain.terms[0])
    if head.op is Op.SYMBOL and (counter := _COUNTED.search(head.data)) and counter[1] in selection.names:
        whole = node(Op.MEMBER, symbol(counter[1]), INTEGERS)
        if all(fact.statement != whole for fact in (*selection.facts, *selection.assumptions)):
            selection.assumptions.append(Fact(describe(whole), whole))


def _variables(scope: Scope, passage: Passage, claim: Claim) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    """What the constant of a ∝ or `+ const` is free of, and a second convention where there is one."""
    if claim.relation not in (Op.PROPORTIONAL, Op.OFFSET):
        return (), ()
    present = scope.reach(claim.after.term.names)

    def usable(terms: Sequence[Term]) -> tuple[Term, ...]:
        roots = (squared_symbol(term) or plain(term) for term in terms)
        return tuple(
            dict.fromkeys(root for root in roots if root.op in (Op.SYMBOL, Op.INDEXED) and root.data in present)
        )

    around = [*passage.display.leads, *passage.display.qualifiers]
    named = [
        item
        for spoken in around
        for slot in spoken.sentence.variables
        for chain in spoken.formulas[slot]
        for side in chain.terms
        for item in listed(side)
    ]
    nodes = [inner for side in claim.chain.terms for inner in side.walk()]
    indefinite = [inner.args[0] for inner in nodes if inner.op is Op.ANTIDERIVATIVE]
    if stated := tuple(dict.fromkeys(indefinite)) or usable(named):
        return stated, ()
    head = plain(claim.chain.terms[0])
    head = head.args[0] if head.op is Op.CALL and head.data == "log" else head
    if head.op is Op.DENSITY:
        outcomes, conditions = (usable([slot.args[0] for slot in part.args]) for part in head.args)
        if outcomes or conditions:
            return (
                (outcomes, conditions)
                if outcomes and len(outcomes) == len(head.args[0].args)
                else (conditions or outcomes, ())
            )
    if head.op in (Op.APPLY, Op.PDF) and (arguments := usable(head.args)):
        return arguments, ()
    claim.doubts.append(doubt(Ground.NOTATION, "the text does not say what the constant may depend on", (), Reach.ANY))
    cells = (
        inner
        for inner in claim.after.term.walk()
        if inner.op in NAMED and inner.op is not Op.APPLY and inner.data in claim.after.term.names
    )
    return tuple(dict.fromkeys(plain(cell) for cell in cells)), ()
