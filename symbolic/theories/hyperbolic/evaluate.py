"""The values of the hyperbolic functions."""

from flint import fmpq

from ...refuter.functions import Primitive, whole_power
from ...refuter.hooks import FUNCTIONS

sinh: Primitive = Primitive("sinh", lambda x: cosh(x), takes_complex=True)
cosh: Primitive = Primitive("cosh", sinh, takes_complex=True)
tanh = Primitive("tanh", lambda x: whole_power(cosh(x), -2), limit=fmpq, takes_complex=True)

FUNCTIONS |= {"sinh": sinh, "cosh": cosh, "tanh": tanh}
