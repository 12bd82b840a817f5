"""Why the text may say more about a step than was understood. See docs/method.md."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import partial

from ....symbolic.model.derivation import Fact
from ....symbolic.model.doubt import Doubt, Ground, Leeway, Reach, doubt
from ....symbolic.terms.printing import tex_to_text
from ....symbolic.terms.term import (
    COMPARISONS,
    ONE,
    Op,
    Term,
    bare,
    plain,
    substitute,
    without_sizes,
)
from ....symbolic.theories.properties.laws import is_property
from ..context.premises import Selection, has_op
from ..context.scope import Scope
from ..formulas.chains import Chain
from ..formulas.cursor import Remarks
from ..formulas.letters import as_vectors, base_letter, letter_of
from ..formulas.lexemes import Lead
from ..symbols.elaboration import ElaboratedChain, with_entries
from ..symbols.sorts import MOMENTS
from ..symbols.table import Mark
from .constructs import doubts_from_constructs
from .passage import Passage

_OF_A_WHOLE = (Op.EQ, Op.HAS)
_DECORATIONS = frozenset("#^'")
_LATIN = re.compile(r"[a-zA-Z]|\\(mathbf|underline|vec)\{[a-zA-Z]\}")  # the letters that every section uses anew


def find_doubts(
    scope: Scope, chain: ElaboratedChain, claim: Term, selection: Selection, remarks: Sequence[Remarks]
) -> Iterator[Doubt]:
    names = selection.names
    for name, reason in (vague for remark in remarks for vague in remark.vague.items()):
        if not (name and scope.definition(name)):
            yield doubt(Ground.NOTATION, reason, [name] if name else names)
    yield from (doubt(Ground.UNREAD, reason, [name]) for name in sorted(names) if (reason := scope.restriction(name)))
    shapes = {name: shape for name in claim.names if (shape := chain.sorts.shape(name))}
    of_wholes = with_entries(claim, frozenset(shapes), chain.sorts.sizes)
    # A sum over the entries of a vector shows the size that the vector has on the other side.
    sizes = {name for shape in shapes.values() for size in shape for name in size.names if of_wholes != claim}
    yield from _one_sided(scope, substitute(of_wholes, dict.fromkeys(sizes, ONE)), selection)
    for name in sorted(claim.names):
        if scope.symbols.is_marked(name, Mark.DESCRIBED) and not scope.definition(name):
            yield Doubt(Ground.NAMED, f"the text describes {name_as_text(name)} in words", subject=name)
    for name in sorted(claim.args[0].names & claim.args[1].names) if len(chain.signs) == 1 else ():
        if (entry := scope.definition(name)) and not entry.region.open and _is_equation_for(name, claim):
            message = f"it may be an equation for a new {name_as_text(name)}"
            yield doubt(Ground.PREMISE, message, (), Reach.ANY)
    for name in sorted(names):
        if _LATIN.fullmatch(name) and _is_distant(scope, name, selection):
            yield Doubt(Ground.DISTANT, f"{name_as_text(name)} was defined in another section", subject=name)
    if acting := _acting_as_a_number(scope, claim):
        message = f"it may say how {name_as_text(acting)} acts, and the text may say more of what that is made of"
        yield doubt(Ground.PREMISE, message, (), Reach.ANY)
    if shifted := _at_another_index(claim, selection.facts):
        yield doubt(Ground.EARLIER, f"{shifted.name} may hold in general", (), Reach.ANY)
    for entry in dict.fromkeys(entry for name in sorted(shapes) for entry in scope.about(name)):
        if entry.fact.statement.op is Op.INDEPENDENT and entry.names <= shapes.keys() and not selection.stochastic:
            yield doubt(Ground.UNREAD, "⊥ may say that two vectors are orthogonal", entry.names)
    if selection.left_out:
        yield doubt(Ground.EARLIER, "more premises touch the step than were used", names)
    if selection.assumptions:
        yield doubt(Ground.EARLIER, "it may rest on an earlier section")
    yield from doubts_from_constructs(scope, chain, claim, names, _modelled(scope, claim, selection))


def doubts_from_wholes(scope: Scope, claim: Term) -> Iterator[Doubt]:
    """What is said of a vector or a matrix is said of its entries, also where the step does not have the two as one."""
    for name in sorted(name for name in claim.names if name.startswith(f"{letter_of(name)}_")):
        for whole in (letter_of(name), *as_vectors(name)):
            stated = (each for each in scope.about(whole) if each.in_force and not each.fact.lemma)
            is_constrained = any(each.fact.statement.op in _OF_A_WHOLE and name not in each.names for each in stated)
            is_constrained |= scope.symbols.is_marked(whole, Mark.RESTRICTED) or bool(scope.definition(whole))
            if is_constrained and whole not in claim.names:
                yield doubt(Ground.UNREAD, f"what is said of {name_as_text(whole)} may constrain its entries", [name])


def _is_distant(scope: Scope, name: str, selection: Selection) -> bool:
    entry = scope.definition(name)
    return entry is not None and not entry.region.open and entry.fact in selection.facts


def _acting_as_a_number(scope: Scope, claim: Term) -> str:
    """The U of an eigenvalue equation Uv = 2v, if it is defined from symbols that the right side lacks."""
    left, right = (side.args if side.op is Op.MUL else (side,) for side in plain(claim).args[:2])
    if claim.op is not Op.EQ or len(left) < 2 or left[-1] != right[-1] or not scope.definition(left[0].data):
        return ""
    is_a_number = not any(factor.names for factor in right[:-1])
    return left[0].data if is_a_number and scope.reach(left[0].names).intersection(_lone(scope, claim)) else ""


def _at_another_index(claim: Term, facts: Sequence[Fact]) -> Fact | None:
    """A relation between cells that is known at one index, where the claim has all of them at another."""

    def cells(term: Term) -> set[Term]:
        return {part for part in plain(term).walk() if part.op is Op.INDEXED and len(part.names) > 1}

    written = cells(claim)
    general = {fact.name for fact in facts if fact.statement.op is Op.FORALL}
    for fact in (fact for fact in facts if fact.statement.op in COMPARISONS and fact.name not in general):
        own = cells(fact.statement) if written else set()
        if len(own) > 1 and {cell.data for cell in own} <= {cell.data for cell in written - own}:
            return fact
    return None


def _is_equation_for(name: str, claim: Term) -> bool:
    """Whether it has no name but that one and its arguments."""
    arguments = (part.names for term in claim.walk() if term.data == name for part in term.args)
    return claim.names <= {name}.union(*arguments)


def _unexplained(scope: Scope, claim: Term, selection: Selection) -> list[str]:
    """The names on one side only that no equation accounts for."""
    left, right = _reached(scope, claim)
    explained = {
        name
        for fact in selection.facts
        # A moment that was worked out earlier rests on a law, which says more.
        if fact.statement.op in (Op.EQ, Op.DISTRIBUTED) and not (fact.lemma and has_op(fact.statement, MOMENTS))
        for name in fact.statement.names
    }
    for use in _modelled(scope, claim, selection):
        explained |= use.names.union(
            *(term.names for term in claim.walk() if use in term.args[1:2] and term.op is Op.DERIVATIVE)
        )
        explained.update(*(fact.statement.names for fact in selection.facts if _is_property_of(fact.statement, use)))
    # A derivative of a formula may lose any of its symbols.
    derivatives = (term for term in claim.walk() if term.op is Op.PARTIAL and claim.op is Op.EQ)
    formulas = (bare(term.args[0]) for term in derivatives)
    explained.update(*(scope.reach(f.names) for f in formulas if f.op is Op.APPLY and scope.definition(f.data)))
    if claim.op is Op.EQ and len(left ^ right) <= 2:
        explained |= scope.reach(filter(scope.definition, claim.names))
    return [n for n in _lone(scope, claim) if n not in explained and not scope.symbols.is_marked(n, Mark.ARBITRARY)]


def _is_property_of(statement: Term, use: Term) -> bool:
    return is_property(statement) and statement.args[0].data == use.data


def _modelled(scope: Scope, claim: Term, selection: Selection) -> list[Term]:
    """The values of functions with a named property, unless one is taken at a point that the text may say more of."""
    uses = [term for term in claim.walk() if term.op is Op.APPLY]
    uses = [use for use in uses if any(_is_property_of(fact.statement, use) for fact in selection.facts)]
    for name in scope.reach(claim.names).difference(use.data for use in uses) if uses else ():
        if not _DECORATIONS.isdisjoint(name) or scope.symbols.is_marked(name, Mark.DESCRIBED):
            return []  # an iterate or a decorated letter
    return uses


def _reached(scope: Scope, claim: Term) -> tuple[set[str], set[str]]:
    left, right = (scope.reach(without_sizes(side).names) for side in claim.args[:2])
    return left & right if claim.op in (Op.PROPORTIONAL, Op.OFFSET) else left, right


def _lone(scope: Scope, claim: Term) -> list[str]:
    left, right = _reached(scope, claim)
    summed = {term.args[0].data for term in claim.walk() if term.op in (Op.SUM, Op.PRODUCT)}
    escaped = summed if Op.PARTIAL not in claim.ops and claim.op is Op.EQ else set()
    return sorted(name for name in (left ^ right) - escaped if not scope.definition(name))


def _one_sided(scope: Scope, claim: Term, selection: Selection) -> Iterator[Doubt]:
    sides = (side for fact in selection.facts if fact.statement.op is Op.EQ for side in fact.statement.args)
    given_a_formula = {side.data for side in map(plain, sides) if side.op is Op.SYMBOL}
    for name in _lone(scope, claim):
        if scope.symbols.is_derived(name) and name not in given_a_formula:
            yield doubt(Ground.DESCRIBED, f"the text describes {name_as_text(name)} without a formula", [name])
    if lone := _unexplained(scope, claim, selection):
        # A symbol that the document has nowhere else is a likely slip, and a consequence may eliminate any.
        stray = len(lone) == 1 and not scope.mentioned_since(lone[0]) and not scope.symbols.records[lone[0]].marks
        eliminated = _reached(scope, claim)[0] if claim.op in (Op.IMPLIES, Op.IFF) else set()
        message = f"nothing ties {', '.join(map(name_as_text, lone[:4]))} to the other side"
        yield doubt(Ground.ONE_SIDED, message, () if stray else set(lone) - eliminated, Reach.NONE)
    for name in sorted(set.intersection(*_reached(scope, claim))):
        if scope.symbols.is_derived(name) and not scope.definition(name):
            message = f"the text describes {name_as_text(name)} without a formula"
            yield Doubt(Ground.DESCRIBED, message, Leeway(Reach.TERM), name)


def doubts_from_prose(scope: Scope, passage: Passage, chain: Chain, position: int, claim: Term) -> Iterator[Doubt]:
    names, reason = scope.reach(claim.names), partial(doubt, Ground.REASON)
    for label in passage.cited(chain, position):
        if not any(entry.alive for entry in scope.labels.get(label) or ()):
            # The words before a chain seldom give the reason for its later lines.
            is_own = position == 0 or label in chain.clause.cited(position)
            reach = Reach.ANY if scope.labels.get(label) and is_own else Reach.TERM
            yield reason(
                f"it cites {label}, which gives no fact that is in force", names if label in scope.labels else (), reach
            )
    if (remark := chain.clause.remarks.get(position)) and not chain.clause.cited(position):
        written = {token.text for token in remark} if any(token.text == "$" for token in remark) else set()
        yield reason("it gives a reason in words", (name for name in names if base_letter(name) in written))
        if not claim.args[1].names and "".join(token.text for token in remark).strip().isalpha():
            yield doubt(Ground.NOTATION, "the word after the number may be a unit", (), Reach.ANY)
    if chain.signs[position] == "\\equiv" and "=" in chain.signs:
        yield doubt(Ground.NOTATION, "≡ beside = may be some other equivalence", (), Reach.ANY)
    display = passage.display
    if _follows_another_setting(display.chains[: chain.position + 1], claim):
        yield doubt(Ground.CASE, "the words before its row may name another case", names, Reach.ANY)
    if display.is_resumed and chain.position == position == 0:
        yield doubt(Ground.PREMISE, "its left side may be something that the words before it name", (), Reach.ANY)
    before = display.leads[-2:-1] if display.leads and display.leads[-1].sentence.draws_on_last else []
    for spoken in (*(display.leads[-1:] or display.earlier_lead), *display.qualifiers):
        sentence, signs = spoken.sentence, {sign for chain in spoken.chains for sign in chain.signs}
        if sentence.approximates or signs & {"\\ll", "\\gg", "\\to", "\\approx"}:
            reach = Reach.TERM if claim.op is Op.EQ else Reach.ANY
            yield doubt(Ground.CASE, "the text speaks of an approximation", names, reach)
        if sentence.levels_quantities:
            yield doubt(Ground.CASE, "the text names a setting that was not understood", names, Reach.ANY)
        if spoken.offers_unread_grounds:
            yield reason("the text gives a reason in words", names & spoken.unexplained)
    yield from (
        reason("the text gives a reason in words", names & each.unexplained)
        for each in before
        if not (each.chains or any(stated.usual for stated in each.meaning.conventions)) or not each.understood
    )
    for spoken in display.leads[-2:-1]:
        if spoken.sentence.approximates and claim.op is Op.EQ and not names.isdisjoint(spoken.names):
            yield doubt(Ground.CASE, "the text speaks of an approximation", names)
    after = display.trailer
    explains = after and after.sentence.explains_last_display and not after.sentence.only_cites
    if after and (explains or names & after.unexplained):
        yield reason("the text after it gives a reason in words", names & after.unexplained)


def _follows_another_setting(chains: Sequence[Chain], claim: Term) -> bool:
    """As "Set 2: a = 3" does "Set 1: a = 2". The last of the chains is the claim's."""
    titled = [each for each in chains if Lead.WORDS in each.clause.lead and Lead.JOINING not in each.clause.lead]
    given = (each.terms[0] for each in chains[:-1] if each.terms and each.terms[0].op is Op.SYMBOL)
    return len(titled) > 1 and any(head.data in claim.names for head in given)


def name_as_text(name: str) -> str:
    return tex_to_text(name.replace("#", "i"))
