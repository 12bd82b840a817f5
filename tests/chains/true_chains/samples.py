"""A true chain and its twin with a slip, as documents whose steps have known answers."""

import ast
import copy
import random
from contextlib import suppress
from dataclasses import dataclass, replace

from . import prose
from .holes import Filler, fillings
from .identities import FIELDS
from .slips import slipped
from .symbols import names_in, parse
from .typesetting import Notation
from .worlds import UndefinedError, World, violates

_REVERSED = {ast.Lt: ast.Gt, ast.LtE: ast.GtE, ast.Gt: ast.Lt, ast.GtE: ast.LtE}
_CONTEXTS = ("_", "_", "_", "_ + c", "c - _", "3*_", "_/2", "t*_ - 1")
_FIRST_STEP_LINE = 3
_ATTEMPTS = 60


@dataclass(frozen=True)
class Sample:
    text: str
    identity: str
    truths: dict[int, bool]
    """By line of the text, whether the step there is true. A step that is not listed has no known answer."""


@dataclass(frozen=True)
class _Chain:
    lines: list[ast.expr]
    relations: list[type]
    """Empty where each line is an equation that follows from the one before."""
    assumed: frozenset[str] = frozenset({"positive", "symmetric"})


def samples(field, seed):
    """The true chain, then its twin. Consecutive seeds take the field's identities in turn."""
    rng = random.Random(f"{field} {seed}")
    identity = FIELDS[field][seed % len(FIELDS[field])]
    chain = _instance(identity.rpartition(": ")[2], rng, in_context=field not in ("matrices", "inequalities"))
    if identity.startswith("independent:"):
        chain = replace(chain, assumed=chain.assumed | {"independent"})
    worlds = [_world(chain, rng) for _ in range(12 if field == "inequalities" else 2)]
    steps = range(len(chain.lines) - 1)
    if any(_fails(chain, step, world) for step in steps for world in worlds):
        raise AssertionError(f"this is no identity: {identity}")
    twin, truths = (rng.random() < 0.3 and _without_an_assumption(chain, rng)) or _with_slip(chain, worlds, rng)
    names, notation, layout = names_in(chain.lines), Notation(rng), rng.random()

    def written(chain, truths):
        rng = random.Random(layout)
        introduction = prose.introduction({*names, *names_in(chain.lines)}, notation, chain.assumed, rng)
        signs = [*map(notation.relation, chain.relations)] or [rng.choice(("\\Rightarrow", "\\implies"))] * len(steps)
        rows = prose.display([notation.tex(line) for line in chain.lines], signs, rng)
        answers = {_FIRST_STEP_LINE + step: truth for step, truth in truths.items()}
        return Sample("\n".join([introduction, *rows, ""]), identity, answers)

    return written(chain, dict.fromkeys(steps, True)), written(twin, truths)


def _instance(identity, rng, in_context):
    filler = Filler(fillings(rng))
    parts = [filler.visit(parse(part)) for part in identity.split(" => ")]
    if len(parts) > 1:
        return _Chain(parts, [])
    lines, relations = [parts[0].left, *parts[0].comparators], [type(op) for op in parts[0].ops]
    if in_context:
        context = rng.choice(_CONTEXTS)
        lines = [Filler({"_": ast.unparse(line)}).visit(parse(context)) for line in lines]
    return _Chain(lines, relations)


def _world(chain, rng):
    world = World(rng, chain.assumed)
    if not chain.relations:  # the first equation gives y
        world.values["y"] = world.value(chain.lines[0].comparators[0])
    return world


def _fails(chain, step, world):
    if chain.relations:
        left, relation, right = chain.lines[step], chain.relations[step], chain.lines[step + 1]
    else:
        left, relation, right = chain.lines[step + 1].left, ast.Eq, chain.lines[step + 1].comparators[0]
    return violates(world.value(left), relation, world.value(right))


def _without_an_assumption(chain, rng):
    """The same lines under prose that says too little; None if they stay true."""
    dropped = "symmetric" if "S" in names_in(chain.lines) else "positive"
    twin = replace(chain, assumed=chain.assumed - {"independent" if "independent" in chain.assumed else dropped})
    false = {}
    for step in list(range(len(chain.lines) - 1)) * 4:
        with suppress(UndefinedError):
            if _fails(twin, step, _world(twin, rng)):
                false[step] = False
    return (twin, false) if false else None


def _with_slip(chain, worlds, rng):
    """A step is false only if some world shows it, and true only if the slip does not touch it."""
    steps = range(len(chain.lines) - 1)
    for _ in range(_ATTEMPTS):
        twin, touched = _slip(chain, rng)
        try:
            false = {step: False for step in touched if any(_fails(twin, step, world) for world in worlds)}
        except UndefinedError:
            continue
        if false:
            return twin, {step: True for step in steps if step not in touched} | false
    raise AssertionError("no slip made the chain false")


def _slip(chain, rng):
    last = len(chain.lines) - 1
    step = rng.randrange(last)
    if chain.relations and chain.relations[step] in _REVERSED and rng.random() < 0.3:
        relations = copy.copy(chain.relations)
        relations[step] = _REVERSED[relations[step]]
        return replace(chain, relations=relations), [step]
    index = step + 1 if chain.relations else last
    line = slipped(chain.lines[index], names_in(chain.lines), rng)
    if line is None:
        return chain, []
    lines = [*chain.lines[:index], line, *chain.lines[index + 1 :]]
    return replace(chain, lines=lines), [step for step in (index - 1, index) if step < last]
