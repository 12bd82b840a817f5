"""Why the text may say more about a step than was understood. See docs/method.md."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ....symbolic.model.derivation import ANY_TERM, EVERY_NAME
from ....symbolic.terms.printing import tex_to_text
from ....symbolic.terms.term import NAMED, REALS, Op, Term, plain
from ..context.premises import Selection, has_op
from ..context.scope import Scope
from ..formulas.cursor import Remarks
from ..formulas.names import base_letter
from ..formulas.notation import Notation, Topic
from ..symbols.sorts import MOMENTS, Sorts
from ..symbols.table import Mark
from ..symbols.unification import is_unknown_size


@dataclass
class Gaps:
    reasons: list[str] = field(default_factory=list)
    tied: set[str] = field(default_factory=set)
    unexplained: list[str] = field(default_factory=list)
    """Names that stand on one side only."""

    def add(self, reason: str, names: Iterable[str] = (), in_words: bool = True) -> None:
        if reason not in self.reasons:
            self.reasons.append(reason)
        self.tied.update(names, [ANY_TERM] * in_words)


def find_gaps(
    scope: Scope, sorts: Sorts, notation: Notation, claim: Term, selection: Selection, remarks: Sequence[Remarks]
) -> Gaps:
    gaps = Gaps()
    names = selection.names
    for remark in remarks:
        for name, reason in remark.vague.items():
            if not scope.definition(name):
                gaps.add(reason, [name] if name else names)
    for name in sorted(names):
        if reason := scope.restriction(name):
            gaps.add(reason, [name])
    _one_sided(scope, claim, selection, gaps)
    if selection.left_out:
        gaps.add("more premises touch the step than were used", names)
    if selection.assumptions:
        gaps.add("it may rest on an earlier section")
    _foggy_constructs(scope, sorts, notation, claim, names, gaps)
    return gaps


def _one_sided(scope: Scope, claim: Term, selection: Selection, gaps: Gaps) -> None:
    left, right = (scope.reach(side.names) for side in claim.args[:2])
    if claim.op in (Op.PROPORTIONAL, Op.OFFSET):
        left &= right
    explained = {
        name
        for fact in selection.facts
        # A moment that was worked out earlier rests on a law, which says more.
        if fact.statement.op in (Op.EQ, Op.DISTRIBUTED) and not (fact.lemma and has_op(fact.statement, MOMENTS))
        for name in fact.statement.names
    }
    inputs = scope.reach(filter(scope.definition, claim.names))
    explained |= inputs if claim.op is Op.EQ and len(left ^ right) <= 2 else set()
    summed = {term.args[0].data for term in claim.walk() if term.op in (Op.SUM, Op.PRODUCT)}
    escaped = summed if Op.PARTIAL not in claim.ops and claim.op is Op.EQ else set()
    lone = sorted(name for name in (left ^ right) - escaped if not scope.definition(name))
    gaps.unexplained = [
        name for name in lone if name not in explained and not scope.symbols.is_marked(name, Mark.ARBITRARY)
    ]
    sides = (side for fact in selection.facts if fact.statement.op is Op.EQ for side in fact.statement.args)
    given_a_formula = {side.data for side in map(plain, sides) if side.op is Op.SYMBOL}
    for name in lone:
        if scope.symbols.is_marked(name, Mark.DESCRIBED) and name not in given_a_formula:
            gaps.add(f"the text describes {name_as_text(name)} without a formula", [name])
    if gaps.unexplained:
        gaps.add(f"nothing ties {', '.join(map(name_as_text, gaps.unexplained[:4]))} to the other side", in_words=False)
    described = [
        name
        for name in sorted(left & right)
        if scope.symbols.is_marked(name, Mark.DESCRIBED) and not scope.definition(name)
    ]
    if described:
        gaps.add(f"the text describes {name_as_text(described[0])} without a formula")


def _foggy_constructs(scope: Scope, sorts: Sorts, notation: Notation, claim: Term, names: set[str], gaps: Gaps) -> None:
    nodes = list(claim.walk())
    if any(term.op is Op.APPLY and not scope.definition(term.data) for term in nodes):
        gaps.add("a function may have properties that were not read")
    meanings = ((term, scope.definition(term.data)) for term in nodes if term.op in NAMED)
    if any(entry and len(plain(entry.fact.statement.args[0]).args) != len(term.args) for term, entry in meanings):
        gaps.add("a name is used with other arguments than it was defined with", [EVERY_NAME])
    if Op.SUM in claim.ops and notation.mentions(Topic.PREPARED_DATA):
        gaps.add("the text says that the data were centred or scaled")
    if notation.mentions(Topic.GENERIC_CONSTANTS):
        if constants := {name for name in claim.names if base_letter(name) in ("C", "c", "K")}:
            gaps.add("a constant may change its value from line to line", constants)
    if has_op(claim, [Op.DENSITY]):
        modelled = has_op(claim, MOMENTS) or notation.mentions(Topic.INDEPENDENCE)
        gaps.add(
            "the model may make some variables independent", names if modelled and _conditions_differ(claim) else ()
        )
    for term in nodes:
        ranged = term.op in (Op.INTEGRAL, Op.SUM, Op.PRODUCT)
        if ranged and term.args[2].op in (Op.WHOLE, Op.NAMED_SET) and term.args[2] != REALS:
            counts = names & set("nNmMTK")  # any of them may be the number of terms
            gaps.add("a range is not written", counts if term.ops & {Op.DENSITY, Op.INDEXED} else [EVERY_NAME])
    derivatives = (term for term in nodes if term.op is Op.PARTIAL)
    if any(scope.reach(term.args[0].names).isdisjoint(term.args[1].names) for term in derivatives):
        gaps.add("a symbol may depend on the variable of a derivative", [EVERY_NAME])
    sizes = [size for name in names for size in sorts.shape(name) or ()]
    if any(map(is_unknown_size, sizes)) and any(term.op is Op.POW and term.args[1].names for term in nodes):
        gaps.add("the size of a matrix is not stated", [EVERY_NAME])


def _conditions_differ(claim: Term) -> bool:
    left, right = ({term for term in plain(side).walk() if term.op is Op.DENSITY} for side in claim.args[:2])
    return left != right


def name_as_text(name: str) -> str:
    return tex_to_text(name.replace("#", "i"))


def hint(gaps: Gaps, markdown: bool) -> str:
    if not gaps.reasons:
        return ""
    name = next((name for name in gaps.unexplained if name in gaps.tied), "".join(gaps.unexplained[-1:]))
    line = f"define {name.replace('#', 'i').removesuffix('{}')} = …" if name else "assume …"
    comment = f"<!-- derivlint: {line} -->" if markdown else f"% derivlint: {line}"
    return f"State what the step uses before it, as in `{comment}`."
