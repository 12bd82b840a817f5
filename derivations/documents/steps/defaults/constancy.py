"""That a symbol does not vary with the variable of a derivative, an integral or a sum."""

from collections.abc import Iterator
from itertools import permutations

from .....symbolic.model.derivation import Default
from .....symbolic.terms.lowering import reachable
from .....symbolic.terms.printing import to_text
from .....symbolic.terms.term import (
    ZERO,
    Op,
    Term,
    bare,
    node,
    plain,
    symbol,
)
from ...formulas.letters import as_vectors, letter_of
from ...prose.hints import Hint
from ...symbols.table import Mark
from ..doubts import name_as_text
from .symbols import VALUES, StepSymbols

_INTEGRALS = (Op.INTEGRAL, Op.ANTIDERIVATIVE)
_ARITHMETIC = {Op.SYMBOL, Op.NUMBER, Op.CONSTANT, Op.ADD, Op.NEG, Op.MUL, Op.DIV, Op.POW, Op.CALL, Op.PAREN}


def constant(step: StepSymbols) -> Iterator[Default]:
    """Unlike d, ∂ and ∫ hold a symbol fixed, unless it is described with their variable, or beside a field."""
    total = _is_total(step)
    varied: dict[Term, dict[str, bool]] = {}
    worked_out = set(filter(step.sorts.table.is_derived, step.talked_of))
    for term in step.nodes:
        if term.op is Op.SUM:
            index, summed = term.args[0], reachable(term.args[1].names, step.known)
            names = summed & (step.varying | step.unread)
            indexed = {name for name in names if index.data in step.sorts.table.described_with(name)}
            indexed |= {name for name in names - term.args[2].names if _is_unequal(step, name)}
            indexed |= {name for name in summed - term.args[2].names if _may_vary_with(step, name, index)}
            varied.setdefault(term.args[0], {}).update(dict.fromkeys(indexed, False))
        elif term.op in (Op.PARTIAL, Op.INTEGRAL, Op.ANTIDERIVATIVE, Op.LIMIT):
            body, variable = _body_and_variable(term)
            names = reachable(body.names, step.known)
            has_a_field = any(part.op is Op.APPLY and part.data.endswith("{}") for part in body.walk())  # ∂ₓ(ρu)
            may_vary = (names if total or has_a_field else worked_out) if term.op is Op.PARTIAL else ()
            varied.setdefault(variable, {}).update({name: name in may_vary for name in names})
    targets, spoken_of = {variable.data for variable in varied}, step.unexplained | step.named
    for variable, inside in varied.items():
        for name, uses in step.values(inside.keys() - targets, spoken_of) if variable.op in VALUES else ():
            if all(variable.data in use.names for use in uses):
                continue  # cₙ shows how it depends on n
            related = step.sorts.table.described_with(name)
            together = name in step.varying or variable.data in related
            together |= any(other.endswith(f"_{{{variable.data}}}") for other in related)  # the constant Z of p_θ
            # "The speed of the car" may well change with time.
            in_time = variable.data == "t" and step.sorts.table.is_derived(name) and not step.sort(name).shape
            together |= (in_time and not step.is_parameter(name)) or (total and _may_vary_with(step, name, variable))
            inside[name] &= name in step.described or name in step.unexplained
            if not step.is_stated_constant(name) and (together or (inside[name] and not step.is_parameter(name))):
                yield Default(
                    "constant",
                    f"{name_as_text(name)} does not depend on {to_text(variable)}",
                    node(Op.EQ, node(Op.PARTIAL, uses[0], variable), ZERO),
                    meanings=tuple((use, node(Op.APPLY, *use.args, variable, data=name)) for use in uses),
                )


def tied(step: StepSymbols) -> Iterator[Default]:
    """After u + x = 1, d/dx, ∫ dx and a limit in x move u too. ∂ holds it fixed."""
    moving = (Op.LIMIT, *_INTEGRALS, *[Op.PARTIAL] * _is_total(step))
    for body, variable in dict.fromkeys(_body_and_variable(term) for term in step.claim.walk() if term.op in moving):
        for other in (each for each in dict.fromkeys(body.walk()) if each.op is Op.SYMBOL and each != variable):
            if other.data not in step.defined and any(_ties(fact, other, variable) for fact in step.known):
                yield _does_not_depend(other, variable)


def _is_total(step: StepSymbols) -> bool:
    return not any(lexeme.text in ("\\partial", "\\nabla") for side in step.sides for lexeme in side.lexemes)


def _body_and_variable(term: Term) -> tuple[Term, Term]:
    body, variable = term.args if term.op is Op.PARTIAL else term.args[1::-1]
    return body, plain(variable)


def _does_not_depend(value: Term, variable: Term) -> Default:
    words = f"{to_text(value)} does not depend on {to_text(variable)}"
    meaning = value, node(Op.APPLY, *value.args, variable, data=value.data)
    return Default("constant", words, node(Op.EQ, node(Op.PARTIAL, value, variable), ZERO), meanings=(meaning,))


def _ties(fact: Term, one: Term, other: Term) -> bool:
    """With a third letter, either of the others may be the constant. And x = X only names a value of X."""
    letters = {term for term in fact.walk() if term.op is Op.SYMBOL}
    return (
        fact.op in (Op.EQ, Op.DEFINE)
        and letters == {one, other} != set(fact.args)
        and fact.ops - {fact.op} <= _ARITHMETIC
    )


def _may_vary_with(step: StepSymbols, name: str, variable: Term) -> bool:
    """It is new, has no range, and words say something unread of it, or call it "its" beside the variable."""
    if step.sorts.table.is_marked(name, Mark.DISPLAYED) or name not in step.free or step.is_parameter(name):
        return False
    if any(use.op is not Op.SYMBOL for use in step.uses(name)):
        return False
    told = (name for spoken in step.leads[-2:] for each in spoken.declarations if each.unread for name in each.names)
    owned = (spoken.named_alone for spoken in step.leads[-2:] if spoken.sentence.has_an_owner)
    return name in told or any({name, variable.data} <= names for names in owned)


def _is_unequal(step: StepSymbols, name: str) -> bool:
    """The text says that it differs from item to item, and yet it has no index."""
    is_hinted = step.sorts.table.is_hinted(name, Hint.UNEQUAL, lasting=False)
    return is_hinted and all(use.op is Op.SYMBOL for use in step.uses(name))


def without_arguments(step: StepSymbols) -> Iterator[Default]:
    """The bare w of ∫ w dx may be short for w(x): beside that, if it is only ever integrated, or as a part of x."""
    found = {} if step.claim.ops.isdisjoint(_INTEGRALS) else _only_integrated(step)
    found |= {part: mean.args[0] for mean in step.nodes for part in _only_averaged(step, mean)}
    for term in step.nodes:
        if term.op in (Op.PARTIAL, Op.INTEGRAL, Op.ANTIDERIVATIVE, Op.SUM, Op.LIMIT):
            body, variable = _body_and_variable(term)
            names = sorted((body.names & step.free) - variable.names)
            called = (name for name in names if variable in step.notation.called_on.get(name, ()))
            found |= {symbol(name): variable for name in called if symbol(name) in body.walk()}
            values = (part for part in body.walk() if part.op in VALUES and part.data in names)
            found |= {part: variable for part in values if _are_of_one_vector(part, variable)}
    yield from (_does_not_depend(short, variable) for short, variable in found.items())


def _are_of_one_vector(*pair: Term) -> bool:
    """As a bold k is with its length k and its entry k₁."""
    names = [each.data for each in pair if each.op in VALUES]
    return any(vector in as_vectors(other) for vector, other in permutations(names, 2))


def _only_integrated(step: StepSymbols) -> dict[Term, Term]:
    """The symbols that stand only in integrands which do not show their variable, each with that variable."""
    found: dict[Term, Term] = {}

    def emptied(term: Term) -> Term:
        if term.op in _INTEGRALS:
            variable, body, _ = term.args
            if variable.data not in reachable(body.names, step.known):
                found.update((part, variable) for part in body.walk() if part.op is Op.SYMBOL)
                return term.replaced((1,), ZERO)
        return term.map(emptied)

    unknown = step.free - emptied(step.claim).names
    return {each: at for each, at in found.items() if each.data in unknown and not step.is_stated_constant(each.data)}


def _only_averaged(step: StepSymbols, mean: Term) -> Iterator[Term]:
    """The s and a of a mean of r(s, a) under p(τ), which shows neither τ nor a density of its own."""
    if mean.op not in (Op.INTEGRAL, Op.SUM) or mean.args[1].op is not Op.MUL:
        return
    variable, (weight, body, *_) = mean.args[0], mean.args[1].args
    if weight.op in (Op.DENSITY, Op.PDF) and body.op is Op.PAREN and body.data == "[" and Op.DENSITY not in body.ops:
        if variable.data not in reachable(body.names, step.known):
            names = {name for name in (body.names & step.free) - weight.names if not step.is_stated_constant(name)}
            yield from (part for part in body.walk() if part.op in VALUES and part.data in names)


def held_fixed(step: StepSymbols) -> Iterator[Default]:
    """A derivative in one cell holds the others fixed, though a recurrence or a mean may tie them to it."""
    equations = [plain(fact).args for fact in step.known if fact.op is Op.EQ]
    for term in (term for term in step.nodes if term.op is Op.PARTIAL and bare(term.args[1]).op is Op.INDEXED):
        body, target = map(plain, term.args)
        cells = {inner for inner in body.walk() if inner.op is Op.INDEXED} - {target}
        tied = {head: value for head, value in equations if head in cells and target in value.walk()}
        mean = f"\\bar{{{letter_of(target.data)}}}"
        if mean in body.names - step.defined.keys():
            tied[symbol(mean)] = symbol(mean) + target
        for cell, value in tied.items():
            words = f"{to_text(cell)} is held fixed as {to_text(target)} varies"
            statement = node(Op.EQ, node(Op.PARTIAL, cell, target), ZERO)
            yield Default("held fixed", words, statement, meanings=((cell, value),))
