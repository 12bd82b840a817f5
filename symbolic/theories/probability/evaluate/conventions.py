"""What a reader takes for granted. Respecting it gives up only counterexamples that would be pedantic."""

from collections.abc import Iterator, Sequence

from ....refuter.ranges import nodes
from ....refuter.sets import is_finite
from ....terms.context import Context
from ....terms.term import BINDERS, INFINITY, ONE, REALS, ZERO, Op, Term, node, number, symbol

_FAMILY_ON: dict[tuple[Term, ...], str] = {(ZERO, INFINITY): "gamma", (ZERO, ONE): "beta"}
_PARAMETERS = {"normal": ("mean", "variance"), "gamma": ("shape", "rate"), "beta": ("first shape", "second shape")}


def listed_values(parts: Sequence[Term], context: Context) -> dict[str, Term]:
    """For a slot or a random symbol that is summed over a set, or compared with numbers: those values."""
    free = frozenset[str]().union(*(part.args[0].names for part in parts if part.op in BINDERS))
    listed: dict[str, Term] = {}
    literals: dict[str, set[Term]] = {}
    for part in parts:
        if part.op is Op.SUM and part.args[2].op in (Op.RANGE, Op.FINITE) and is_finite(part.args[2]):
            for name, value in taking_values(nodes(part.args[1]), context):
                if value == part.args[0] and part.args[2].names.isdisjoint(free):
                    listed.setdefault(name, part.args[2])
    for name, value in taking_values(iter(parts), context):
        if value.op is Op.NUMBER:
            literals.setdefault(name, set()).add(value)
    for name, values in literals.items():
        padded = values if len(values) > 1 else values | {number(0), number(1)}
        listed.setdefault(name, Term(Op.FINITE, tuple(sorted(padded, key=lambda value: value.data))))
    return listed


def densities_on_the_line(parts: Sequence[Term]) -> dict[str, tuple[Term, Term]]:
    """A standard density to stand for each arbitrary one of a single variable that is integrated over an axis."""
    densities = [part for part in parts if part.op is Op.DENSITY]
    formulas: dict[str, tuple[Term, Term]] = {}
    for integral in (part for part in parts if part.op is Op.INTEGRAL):
        within = integral.args[2]
        ends = within.args if within.op is Op.INTERVAL else (-INFINITY,) if within == REALS else ()
        family = "normal" if ends[:1] == (-INFINITY,) else _FAMILY_ON.get(ends)
        for found in (term for term in nodes(integral.args[1]) if term.op is Op.DENSITY) if family else ():
            name, slots = found.data, found.args[0].args
            shapes = {
                tuple(tuple((s.data, len(s.args)) for s in group.args) for group in d.args)
                for d in densities
                if d.data == name
            }
            if (
                family
                and len(slots) == 1
                and shapes == {(((slots[0].data, 1),), ())}
                and (name not in formulas or family == "normal")
            ):
                formulas[name] = _standard_density(name, slots[0].data, family)
    return formulas


def _standard_density(name: str, label: str, family: str) -> tuple[Term, Term]:
    value = symbol(label)
    parameters = (symbol(rf"\text{{{role} of the {family} density }} {name}") for role in _PARAMETERS[family])
    head = node(Op.DENSITY, node(Op.TUPLE, node(Op.SLOT, value, data=label)), node(Op.TUPLE), data=name)
    return head, node(Op.PDF, value, node(Op.DISTRIBUTION, *parameters, data=family))


def idle_slots(parts: Sequence[Term]) -> frozenset[str]:
    """Slots that are only ever conditioned on, and that an equation says may be left out, like m in p(y|m) = p(y)."""
    owned = {slot.data for part in parts if part.op is Op.DENSITY for slot in part.args[0].args}
    dropped: set[str] = set()
    for part in parts:
        if part.op is Op.EQ and all(side.op is Op.DENSITY for side in part.args):
            left, right = ({slot.data for slot in side.args[1].args} for side in part.args)
            dropped |= left ^ right if part.args[0].args[0] == part.args[1].args[0] else set()
    return frozenset(dropped - owned)


def sums_over_a_compound(parts: Sequence[Term], context: Context) -> bool:
    """As Σ z P(X + Y = z) does. No set that is chosen beforehand is sure to hold all its values."""
    summed = {part.args[0] for part in parts if part.op is Op.SUM and part.args[2].op is Op.WHOLE}
    events = nodes(*(arg for part in parts if summed and part.op is Op.PROBABILITY for arg in part.args))
    subjects = (event.args[0] for event in events if event.op is Op.EQ and event.args[1] in summed)
    compounds = (subject for subject in subjects if subject.op not in (Op.SYMBOL, Op.INDEXED))
    return any(context.symbol(name).random for compound in compounds for name in compound.names)


def taking_values(parts: Iterator[Term], context: Context) -> Iterator[tuple[str, Term]]:
    """Each `X = value` of a probability or a density."""
    for part in parts:
        if part.op is Op.SLOT:
            yield part.data, part.args[0]
        elif part.op in (Op.PROBABILITY, Op.EXPECT, Op.COVARIANCE):
            for event in nodes(*(arg for arg in part.args if arg.op in (Op.EQ, Op.AND))):
                subject = event.args[0] if event.op is Op.EQ else event
                if event.op is Op.EQ and subject.op in (Op.SYMBOL, Op.INDEXED) and context.symbol(subject.data).random:
                    yield subject.data, event.args[1]
