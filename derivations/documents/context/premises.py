"""Picks, out of all that the text has said, what bears on one step."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice

from ....symbolic.model.derivation import Fact
from ....symbolic.model.doubt import Doubt, Ground, Leeway, Reach, doubt
from ....symbolic.terms.term import (
    COMPARISONS,
    INTEGERS,
    NAMED,
    WRAPPERS,
    ZERO,
    Op,
    Term,
    bare,
    is_setting,
    node,
    plain,
    symbol,
)
from ....symbolic.theories.properties.laws import is_property
from ..formulas.notation import Notation
from ..symbols.established import counted
from ..symbols.sorts import MOMENTS
from .conditions import later_conditions, still_met
from .coverage import is_left
from .generality import Demand, roles_of
from .ranges import confined, continuation, still_standing
from .scope import Entry, FactKind, Scope, as_equation, identifies
from .summation import has_stray_index, may_be_a_common_value

_MOST_PREMISES = 12
_MOST_LEMMAS = 4
_DEEPEST_DEFINITION = 8
_FEW_NAMES = 4
_ARITHMETIC = WRAPPERS | {Op.EQ, Op.DEFINE, Op.SYMBOL, Op.NUMBER, Op.ADD, Op.NEG, Op.MUL, Op.DIV, Op.POW}
_POINTWISE = _ARITHMETIC | COMPARISONS | {Op.CALL, Op.INDEXED, Op.CONSTANT, Op.TRANSPOSE, Op.MEMBER, Op.NAMED_SET}
_STOCHASTIC = MOMENTS | {Op.DISTRIBUTED, Op.INDEPENDENT, Op.INDEPENDENT_FAMILY}


@dataclass
class Selection:
    facts: list[Fact] = field(default_factory=list)
    assumptions: list[Fact] = field(default_factory=list)
    names: set[str] = field(default_factory=set)
    """Of the claim, with those of its definitions."""
    stochastic: bool = False
    left_out: list[Entry] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    unconfined: list[Term] = field(default_factory=list)
    """The definitions that `facts` confine to a range, without that range."""


def has_op(term: Term, ops: Iterable[Op]) -> bool:
    return not term.ops.isdisjoint(ops)


def select(
    scope: Scope,
    notation: Notation,
    claim: Term,
    local: Sequence[Entry],
    cited: Sequence[Entry],
    extra: Iterable[str] = (),
) -> Selection:
    """Of a long run of definitions, the far end stays folded. That is harmless only in plain arithmetic."""
    if edge := _edge(scope, claim):
        near = replace(
            scope, definitions={name: entry for name, entry in scope.definitions.items() if name not in edge}
        )
        selection = _select(near, notation, claim, local, cited, extra)
        if all(fact.statement.ops <= _POINTWISE for fact in (*selection.facts, *selection.assumptions)):
            selection.doubts.append(doubt(Ground.EARLIER, "its more remote definitions were not unfolded", edge))
            return selection
    return _select(scope, notation, claim, local, cited, extra)


def _edge(scope: Scope, claim: Term) -> set[str]:
    """The defined names that lie just beyond those nearest to a claim."""
    seen, layer = set[str](), set(claim.names)
    for _ in range(_DEEPEST_DEFINITION if claim.ops <= _POINTWISE else 0):
        seen |= layer
        layer = {name for old in layer if (entry := scope.definition(old)) for name in entry.names} - seen
    return {name for name in layer if scope.definition(name)} if seen else set()


def _select(
    scope: Scope, notation: Notation, claim: Term, local: Sequence[Entry], cited: Sequence[Entry], extra: Iterable[str]
) -> Selection:
    overriding = {bare(e.fact.statement.args[0]).data: e for e in (*cited, *local) if e.kind is FactKind.DEFINITION}
    names = scope.reach(claim.names.union(extra))
    meanings = [entry.fact.statement for name in names if (entry := scope.definition(name))]
    random = any(part.ops & MOMENTS for part in (claim, *meanings))
    models = {entry for name in names for entry in scope.about(name) if entry.noise and entry.region.open}
    overriding |= {entry.fact.statement.args[0].data: entry for entry in sorted(models, key=lambda entry: entry.serial)}
    overriding = {
        name: entry
        for name, entry in overriding.items()
        if not entry.noise or (name in names and (random or entry.noise in names))
    }
    for _ in range(2):
        names = scope.reach(names.union(*(entry.names for name, entry in overriding.items() if name in names)))
    definitions = [entry for name in sorted(names) if (entry := overriding.get(name) or scope.definition(name))]
    written = plain(node(Op.TUPLE, claim, *(entry.fact.statement.args[1] for entry in definitions)))
    selection = Selection(names=names, stochastic=has_op(written, MOMENTS))
    for name in sorted(_constrained_names(scope, names)):
        selection.doubts.append(doubt(Ground.UNREAD, f"what is said of {name} may constrain its parts", names))
    parts = set(written.walk())
    chosen = dict.fromkeys(entry for entry in (*cited, *local) if entry.kind is not FactKind.DEFINITION)
    if len(names) <= _FEW_NAMES:
        # A short line may be a slip for a name that was defined from its symbols.
        wanted = (scope.definition(name) for name in reversed(scope.just_defined))
        chosen |= dict.fromkeys(e for e in wanted if e and e.fact.statement.args[0].data not in overriding)
    chosen |= dict.fromkeys(_equations(scope, selection, parts, claim))
    hypotheses = (fact.statement.names for entry in chosen for fact in entry.hypotheses)
    wider = scope.reach(names.union(*(entry.names for entry in chosen), *hypotheses))
    chosen |= dict.fromkeys(_ranges(scope, wider, local))
    wider = scope.reach(wider.union(*(entry.names for entry in chosen)))
    chosen |= dict.fromkeys(
        entry for name in sorted(wider) if (entry := overriding.get(name) or scope.definition(name))
    )
    in_force = [entry.fact.statement for entry in chosen if entry.kind is FactKind.RANGE and entry.in_force]
    cells = [plain(entry.fact.statement) for entry in chosen if _fixes_one_cell(entry) and not entry.fact.lemma]
    written = node(Op.TUPLE, written, *cells)
    demand = Demand(scope, notation, written, [entry.fact.statement for entry in chosen if entry.in_force])
    indices = roles_of(written)[0]
    averaged = scope.reach(name for part in parts if part.op in MOMENTS for name in part.names)
    for entry in chosen:
        statement, is_definition = entry.fact.statement, entry.kind is FactKind.DEFINITION
        if not (selection.stochastic or is_definition) and has_op(statement, _STOCHASTIC):
            continue
        if not entry.fact.lemma and has_stray_index(statement):
            message = f"a sum in {entry.fact.name} does not run over the index of its terms"
            selection.doubts.append(doubt(Ground.UNREAD, message, statement.names))
            continue
        if entry.on_an_event and not entry.names.isdisjoint(averaged):
            message = f"{entry.fact.name} holds with some probability only"
            selection.doubts.append(doubt(Ground.CASE, message, statement.names))
            continue
        ranged = statement.args[0] if is_definition else statement
        if entry.ranges and is_left(ranged, entry.ranges, written, later_conditions(scope, entry, names)):
            message = f"{entry.fact.name} is given for another range"
            selection.doubts.append(doubt(Ground.CASE, message, statement.names, Reach.ANY))
            continue
        if is_property(statement) and scope.definition(statement.args[0].data):
            message = f"a counterexample may not satisfy {entry.fact.name}"  # the formula takes the function's place
            selection.doubts.append(doubt(Ground.UNREAD, message, statement.names))
        if "i" in entry.names - names and _has_i_as_a_factor(statement):
            selection.doubts.append(doubt(Ground.UNREAD, f"the i of {entry.fact.name} may be imaginary", entry.names))
        if is_definition and demand.places and may_be_a_common_value(statement, demand.places):
            selection.doubts.append(_may_hold_in_general(entry))
        if is_definition and entry.ranges:
            facts = [confined(entry, written, [*in_force, *still_met(scope, entry)], notation)]
            if facts != [entry.fact]:
                message, elsewhere = f"{entry.fact.name} is given for a range only", continuation(entry.fact.statement)
                selection.doubts.append(Doubt(Ground.CASE, message, Leeway(Reach.TERM), elsewhere))
                selection.unconfined.append(statement)
        else:
            facts, may_hold_further = demand.facts_from(entry, is_local=entry in local)
            selection.doubts += [_may_hold_in_general(entry)] * may_hold_further
        if unmet := [each for each in entry.hypotheses if not _is_in_force(scope, each.statement)]:
            name = f"{' and '.join(each.name for each in unmet)}, as {entry.fact.name} requires"
            whole = node(Op.AND, *(each.statement for each in (*unmet, *facts)))
            selection.assumptions.append(replace(entry.fact, name=name, statement=whole))
        elif entry in cited or entry in local:
            selection.facts += facts
        elif _pins(statement, claim) and not all(map(scope.definition, names - entry.names)):
            _take_pinned(scope, entry, selection)
        elif entry.in_force or is_definition or _was_built_on(entry, definitions):
            selection.facts += facts
        elif statement.op is Op.MEMBER and statement.args[1] == INTEGERS and statement.args[0].data in indices:
            selection.facts += facts  # an index is whole in any section
        elif _restates(claim, statement):
            selection.doubts.append(doubt(Ground.EARLIER, "it repeats what an earlier section assumes", (), Reach.ANY))
        elif entry.region.title and not identifies(statement):
            source = entry.region.title
            selection.assumptions += (replace(f, name=f"{f.name}, from “{source}”", lemma=False) for f in facts)
    selection.facts = _once_each(selection.facts)
    in_force = [fact.statement for fact in selection.facts if not fact.lemma]
    selection.assumptions = [fact for fact in _once_each(selection.assumptions) if fact.statement not in in_force]
    return selection


def _is_in_force(scope: Scope, statement: Term) -> bool:
    name = min(statement.names)
    known = (entry for entry in (*scope.about(name), scope.definition(name)) if entry and entry.in_force)
    return any(plain(as_equation(entry.fact.statement)) == plain(statement) for entry in known)


def _may_hold_in_general(entry: Entry) -> Doubt:
    return doubt(Ground.UNREAD, f"{entry.fact.name} may hold in general", entry.names)


def _constrained_names(scope: Scope, names: set[str]) -> set[str]:
    """After s := a + b, a premise on s may be one on a and b."""
    latest = (name for name in islice(reversed(scope.definitions), _MOST_PREMISES) if name not in names)
    made = (name for name in latest if (entry := scope.definition(name)) and {name} < entry.names <= {name, *names})
    return {name for name in made if any(e.kind is FactKind.PREMISE and e.names == {name} for e in scope.about(name))}


def _has_i_as_a_factor(statement: Term) -> bool:
    factors = (factor for term in statement.walk() if term.op is Op.MUL for factor in term.args)
    return symbol("i") in factors and "i" not in roles_of(statement)[0]


def _once_each(facts: Iterable[Fact]) -> list[Fact]:
    """A proof takes up its theorem's setting anew, so much is known twice over."""
    first: dict[tuple[Term, str], Fact] = {}
    for fact in facts:
        first.setdefault((fact.statement, fact.step if fact.lemma else ""), fact)
    return list(first.values())


def _restates(claim: Term, statement: Term) -> bool:
    claim, statement = plain(claim), plain(statement)
    return claim == statement or (claim.op is statement.op is Op.EQ and claim.args == statement.args[::-1])


def _pins(statement: Term, claim: Term) -> bool:
    """Whether an equation fixes a symbol that the step carries through as a variable."""
    if statement.op not in (Op.EQ, Op.DEFINE) or claim.op not in COMPARISONS or len(statement.names) != 1:
        return False
    kept = all(statement.names <= side.names for side in claim.args) and statement.ops <= _ARITHMETIC
    return kept and statement.names.isdisjoint(counted([claim]))


def _take_pinned(scope: Scope, entry: Entry, selection: Selection) -> None:
    """Zero wipes out a part of the step, and so proves nothing. Another value serves while it is fresh."""
    statement, near = entry.fact.statement, entry.serial > scope.recent[0]
    if ZERO in map(bare, statement.args) and Op.ADD not in statement.ops:
        message = f"{entry.fact.name} would only make it trivial"
        selection.doubts.append(doubt(Ground.CASE, message, statement.names, Reach.ANY if near else Reach.TERM))
    elif entry.in_force and (near or entry.serial > scope.last_display):
        selection.facts.append(entry.fact)
    else:
        selection.assumptions.append(replace(entry.fact, statement=as_equation(statement), lemma=False))


def _visible(entry: Entry) -> bool:
    """In force, or else from an earlier section, in which case it is only on offer."""
    return entry.region.open or not (entry.region.private or entry.kind in (FactKind.LEMMA, FactKind.SOLVING))


def _telling_of(scope: Scope, name: str) -> list[Entry]:
    """The statements about a name. One about x_t says nothing of t."""
    return [entry for entry in scope.about(name) if name not in _mere_indices(entry.fact.statement)]


@lru_cache(4096)
def _mere_indices(statement: Term) -> set[str]:
    indices, arguments, values = roles_of(statement)
    return indices - arguments - values - {term.data for term in statement.walk() if term.op is Op.INDEXED}


def _was_built_on(entry: Entry, definitions: Iterable[Entry]) -> bool:
    """Whether it is the range that a symbol had when a definition took it up. The two outlive their section alike."""
    return entry.kind is FactKind.RANGE and any(
        each.region is entry.region and each.serial > entry.serial and _subjects(entry) <= _subjects(each)
        for each in definitions
        if _subjects(entry)
    )


def _subjects(entry: Entry) -> frozenset[str]:
    """Its names, but for the parameters of a definition and for indices."""
    statement = entry.fact.statement
    parameters = (part.names for part in plain(statement.args[0]).args) if statement.op is Op.DEFINE else ()
    return entry.names.difference(_mere_indices(statement), *parameters)


def _equations(scope: Scope, selection: Selection, parts: set[Term], claim: Term) -> list[Entry]:
    # Sharing only an index or a limit does not make an equation relevant.
    counters = {
        name for term in parts if term.op in (Op.RANGE, Op.INDEXED) for part in term.args for name in part.names
    }
    valued = {
        part.data
        for term in parts
        if term.op in (Op.ADD, Op.MUL, Op.DIV, Op.POW, Op.EQ)
        for part in term.args
        if part.op in NAMED
    }
    names = selection.names - (counters - valued)
    near = {
        entry
        for name in names
        for entry in _telling_of(scope, name)
        if entry.kind not in (FactKind.RANGE, FactKind.DEFINITION) and _visible(entry)
    }
    # The formula of a density may name nothing but its variable, which the step integrates out.
    laws = {part.data for part in parts if part.op is Op.DENSITY}
    points = {name for part in parts if part.op is Op.SLOT for name in part.args[0].names}
    near |= {e for name in points for e in scope.about(name) if _gives_density(e, laws) and _visible(e)}
    further = set[str]().union(*(entry.names for entry in near if entry.kind is FactKind.PREMISE)) - names
    near |= {e for name in further for e in _telling_of(scope, name) if e.kind is FactKind.PREMISE and _visible(e)}
    newest = sorted(near, key=lambda entry: -entry.serial)
    premises = [entry for entry in newest if entry.kind is FactKind.PREMISE and not _fixes_one_cell(entry)]
    premises = [entry for entry in premises if selection.stochastic or not has_op(entry.fact.statement, _STOCHASTIC)]
    selection.left_out = premises[_MOST_PREMISES:]
    for _ in range(2):
        tables = [part for part in parts if part.op is Op.INDEXED]
        cells = {
            entry for part in tables for entry in scope.about(part.data) if entry.head == part or len(part.names) > 1
        }
        fixed = [
            entry
            for entry in sorted(cells, key=lambda entry: -entry.serial)
            if _fixes_one_cell(entry) and _visible(entry)
        ]
        fixed = [entry for entry in fixed if entry.kind is FactKind.PREMISE]
        parts = parts.union(*(plain(entry.fact.statement).walk() for entry in fixed))
    premises = fixed[:_MOST_PREMISES] + premises[:_MOST_PREMISES]
    follows = claim.op in (Op.IMPLIES, Op.IFF)
    # An earlier solution may be substituted into a new equation, but must not solve it.
    eliminated = {term for term in parts - set(plain(claim.args[1]).walk()) if term.op in NAMED}
    lemmas = [
        entry
        for entry in newest
        if entry.kind is FactKind.LEMMA
        or (entry.kind is FactKind.SOLVING and (not follows or entry.head in eliminated))
    ]
    direct = [entry for entry in lemmas if entry.head in parts and entry.head.op is not Op.NUMBER]
    written = {part.data for part in parts if part.op is Op.INDEXED}
    for entry in (entry for entry in lemmas if entry not in direct and _is_about_all_cells(entry, written)):
        selection.doubts.append(_may_hold_in_general(entry))
    inner = {term for entry in direct[:_MOST_LEMMAS] for term in plain(entry.fact.statement).walk() if term.args}
    direct += [entry for entry in lemmas if entry.head in inner and entry not in direct]
    summed = {term.args[0].data for term in parts if term.op is Op.SUM} - selection.names
    constraints = [
        entry for entry in lemmas if entry not in direct and _constrains(scope, entry, selection.names, summed)
    ]
    return [*direct[:_MOST_LEMMAS], *premises, *constraints[:_MOST_LEMMAS]]


def _is_about_all_cells(lemma: Entry, tables: set[str]) -> bool:
    """As a lone bₖ = k + 1 is, which may well say what the cells are."""
    indices = roles_of(lemma.fact.statement)[0] & lemma.names
    return bool(indices) and not lemma.fact.through and lemma.names - indices <= tables


def _gives_density(entry: Entry, laws: set[str]) -> bool:
    head = entry.head
    return entry.kind is FactKind.PREMISE and head is not None and head.op is Op.DENSITY and head.data in laws


def _fixes_one_cell(entry: Entry) -> bool:
    """`x_0 = 1` matters only where x_0 can occur."""
    return entry.head is not None and entry.head.op is Op.INDEXED and len(entry.head.names) == 1


def _constrains(scope: Scope, entry: Entry, names: set[str], summed: set[str]) -> bool:
    """Whether an earlier equation ties the step's names together, rather than being an identity."""
    own = frozenset(name for name in entry.names - summed if not is_setting(name))
    if not own <= names:  # D ≤ Q speaks of what D stands for
        meanings = {name: known.names - {name} for name in own - names if (known := scope.definition(name))}
        own = own.difference(meanings).union(*meanings.values())
    shared = len(own & names)
    if entry.head is not None and entry.head.op in (Op.DENSITY, Op.EXPECT, Op.VARIANCE, Op.PARTIAL, Op.DERIVATIVE):
        is_near = own <= names
    else:
        is_near = shared >= min(2, len(own)) and len(own) - shared <= 1
    if not is_near or _fixes_one_cell(entry):
        return False
    sides = [scope.reach(side.names) for side in entry.fact.statement.args]
    return entry.kind is FactKind.SOLVING or sides[:1] != sides[1:2]


def _ranges(scope: Scope, names: set[str], local: Sequence[Entry]) -> list[Entry]:
    found: dict[Entry, None] = {}
    for _ in range(2):
        for name in sorted(names):
            found |= dict.fromkeys(e for e in _telling_of(scope, name) if e.kind is FactKind.RANGE and _visible(e))
        names = set().union(*(entry.names for entry in found)) - names
    here = [entry for entry in found if entry.region.open]
    standing = still_standing([entry for entry in found if not entry.region.open], [*here, *local])
    return [entry for entry in found if entry.region.open or entry in standing]
