"""An integral against the density of a normal vector is a mean under that law."""

from ....refuter import matrices
from ....refuter.comparisons import Truth
from ....refuter.failures import UndefinedError
from ....refuter.numbers import Value
from ....refuter.scope import Scope
from ....refuter.statements import truth
from ....refuter.symbols import shape
from ....terms.context import Context
from ....terms.term import ONE, REALS, Op, Term, call
from ...calculus.evaluate.operators import special_integral
from ..families import density, requirements
from .continuous import mean_under
from .laws import Infinite


@special_integral.register
def _under_normal_law(term: Term, scope: Scope) -> Value:
    variable, body, within = term.args
    if Op.PDF not in body.ops or not (within == REALS or within.op is Op.WHOLE):
        return None
    factors, context = _flattened(body), scope.world.problem.context
    weight = next((factor for factor in factors if factor.op is Op.PDF and factor.args[0] == variable), None)
    if weight is None or shape(variable.data, scope) == matrices.SCALAR:
        return None
    law = weight.args[1]
    if law.data != "normal" or variable.data in law.names:
        return None
    if any(truth(requirement, scope) is not Truth.HOLDS for requirement in requirements(law, context)):
        raise UndefinedError("the parameters of a distribution are not valid")
    factors[factors.index(weight)] = ONE
    rest = _with_log_densities(Term(Op.MUL, tuple(factors)), context)
    stated = Infinite(law.data, scope.values(law.args))
    return mean_under(stated, lambda point: scope.bind(variable.data, point).value(rest), (variable.data, ()), scope)


def _flattened(body: Term) -> list[Term]:
    return [factor for part in body.args for factor in _flattened(part)] if body.op is Op.MUL else [body]


def _with_log_densities(term: Term, context: Context) -> Term:
    """The logarithm of a normal density is a polynomial, whose mean is exact."""
    inner = term.args[0] if term.op is Op.CALL and term.data == "log" else ONE
    if inner.op is Op.DIV and all(part.op is Op.PDF for part in inner.args):
        above, below = (_with_log_densities(call("log", part), context) for part in inner.args)
        return above - below
    if inner.op is Op.PDF and inner.args[1].data == "normal":
        kernel, constant = density(inner.args[0], inner.args[1], context).args
        return kernel.args[0] - call("log", constant)
    return term.map(lambda part: _with_log_densities(part, context))
