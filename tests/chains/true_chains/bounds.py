"""Chains of inequalities with functions beyond the common stock. A false step is one that some world breaks."""

import ast
import random
from contextlib import suppress
from dataclasses import dataclass, field

from . import prose
from .holes import Filler, fillings
from .samples import Sample
from .slips import slipped
from .symbols import names_in, parse
from .typesetting import ATOM, OPEN, Notation
from .worlds import UndefinedError, World, violates

_ASSUMED = frozenset({"positive", "symmetric"})
_FIRST_STEP_LINE, _WORLDS, _ATTEMPTS = 3, 12, 60


@dataclass
class Bounds:
    chains: list[str]
    layouts: dict[str, str]
    """By function, its TeX. One that ends in an argument takes in what follows it."""
    values: dict
    """By function, its value from a world and the values of its arguments."""
    binders: dict = field(default_factory=dict)
    """By function of a body, an index and two bounds, its value from the list of terms."""
    remark: str = ""

    @property
    def identities(self):
        """Those that the short run tries. The search for a repair of an inequality is slow."""
        return self.chains[:3]

    def samples(self, seed):
        identity = self.chains[seed % len(self.chains)]
        rng = random.Random(f"{identity} {seed}")
        chain = Filler(fillings(rng)).visit(parse(identity))
        lines, relations = [chain.left, *chain.comparators], [type(op) for op in chain.ops]
        worlds = [_World(rng, self) for _ in range(_WORLDS)]
        notation, layout, names = _Notation(rng, self), rng.random(), {*names_in(lines), "n", "s"}

        def broken(lines, steps):
            pairs = ((step, world) for step in steps for world in worlds)
            return {k for k, w in pairs if violates(w.value(lines[k]), relations[k], w.value(lines[k + 1]))}

        def written(lines, truths):
            rng = random.Random(layout)
            lead = self.remark.format(**notation.letters) + prose.introduction(names, notation, _ASSUMED, rng)
            rows = prose.display([*map(notation.tex, lines)], [*map(notation.relation, relations)], rng)
            answers = {_FIRST_STEP_LINE + step: truth for step, truth in truths.items()}
            return Sample("\n".join([lead, *rows, ""]), identity, answers)

        steps = range(len(relations))
        assert not broken(lines, steps), f"this is no inequality: {identity}"
        for _ in range(_ATTEMPTS):
            at = rng.randrange(len(lines))
            twin = [*lines[:at], slipped(lines[at], names_in(lines), rng) or lines[at], *lines[at + 1 :]]
            with suppress(UndefinedError):
                if false := broken(twin, [step for step in (at - 1, at) if step in steps]):
                    return written(lines, dict.fromkeys(steps, True)), written(twin, dict.fromkeys(false, False))
        raise AssertionError("no slip made the chain false")


class _World(World):
    def __init__(self, rng, family):
        super().__init__(rng, _ASSUMED)
        self._family, self.share = family, rng.random()

    def _value(self, node, env):
        name = node.func.id if isinstance(node, ast.Call) else None
        if name in self._family.binders:
            return self._family.binders[name](self._terms(env, *node.args))
        if name in self._family.values:
            return self._family.values[name](self, *(self._value(argument, env) for argument in node.args))
        return super()._value(node, env)


class _Notation(Notation):
    def __init__(self, rng, family):
        super().__init__(rng)
        self._layouts = family.layouts

    def _call(self, name, *arguments):
        if (layout := self._layouts.get(name)) is None:
            return super()._call(name, *arguments)
        is_open = layout.endswith("{0}")
        texts = (self.tex(argument, OPEN) if is_open else self.tex(argument) for argument in arguments)
        return layout.format(*texts), OPEN if is_open else ATOM
