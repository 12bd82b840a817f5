"""All the defaults that are at stake in a step."""

from collections.abc import Iterator

from .....symbolic.model.derivation import Default
from ...symbols.table import Mark
from .constancy import constant, held_fixed, tied, without_arguments
from .domains import unconstrained, whole_limits, within_its_range
from .juxtaposition import DELTA, run_together, signed_products, variations
from .notations import notation_defaults
from .products import commuting, factors
from .randomness import not_random
from .reality import imaginary_unit, real
from .symbols import StepSymbols


def at_stake(step: StepSymbols) -> Iterator[Default]:
    yield from run_together(step)
    unsorted = {name for name in step.free if not (step.sorts.is_scalar(name) or step.sort(name).shape)}
    yield from signed_products(step.claim, step.sides, unsorted)
    yield from imaginary_unit(step)
    if DELTA.data in step.free and not step.sorts.table.is_marked(DELTA.data, Mark.DESCRIBED):
        yield from variations(step.everything, step.symbols)
    yield from notation_defaults(step.nodes, step.sides, step.sorts)
    yield from real(step)
    yield from commuting(step)
    yield from constant(step) if step.described or step.named or step.unexplained else ()
    yield from without_arguments(step)
    yield from within_its_range(step)
    yield from held_fixed(step)
    yield from tied(step)
    yield from not_random(step)
    yield from unconstrained(step)
    yield from whole_limits(step)
    yield from factors(step) if step.described else ()
