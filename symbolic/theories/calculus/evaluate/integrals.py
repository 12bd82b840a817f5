"""Definite integrals: in closed form where the integrand is a kernel, otherwise by rigorous quadrature."""

from collections.abc import Callable, Iterator
from functools import partial
from math import comb

from flint import acb, arb, fmpq

from ....refuter import matrices
from ....refuter.failures import DomainError, InexactError, NoValueError, UndefinedError
from ....refuter.functions import exp, log, power, sqrt, whole_power
from ....refuter.numbers import HALF, ZERO, Value, is_exactly, is_integer, is_natural, is_zero, tidy
from ....refuter.scalars import INFINITY, Infinity, divide, fixed, level_of, reciprocal, sign
from ....terms.term import UnsupportedError
from ...special.evaluate import beta, betainc, erf, gamma, gammainc
from .kernels import Form, SplitError, pieces_of, variable
from .quadrature import quadrature
from .taylor import Series, infinitesimal, slope

Integrand = Callable[[Value], Value]

_MAX_SPLITS = 6
_MAX_DEGREE = 60


def _diverges() -> UndefinedError:
    return UndefinedError("an integral diverges")


def _powers(exponent: Value, lower: Value, upper: Value) -> Value:
    if is_exactly(exponent, -1):
        if any(is_zero(end) or isinstance(end, Infinity) for end in (lower, upper)):
            raise _diverges()
        return log(divide(upper, lower))

    def antiderivative(end: Value) -> Value:
        if not is_zero(end) and not isinstance(end, Infinity):
            return divide(power(end, exponent + 1), exponent + 1)
        if (sign(exponent + 1) > 0) != is_zero(end):
            raise _diverges()
        return ZERO

    return antiderivative(upper) - antiderivative(lower)


def _boundary(form: Form, degree: int, end: Value) -> Value:
    """x^degree · exp(p x + q x²) at an end of the range."""
    if not isinstance(end, Infinity):
        return whole_power(end, degree) * exp((form.linear + form.square * end) * end)
    growth = form.linear * end.direction if is_zero(form.square) else form.square
    if sign(growth.real if type(growth) is acb else growth) >= 0:
        raise _diverges()
    return ZERO


def _by_parts(form: Form, degree: int, lower: Value, upper: Value) -> Value:
    """xⁿ exp(p x + q x²), by the recurrence that differentiating xᵏ exp(p x + q x²) gives."""
    p, q = form.linear, form.square

    def across(k: int) -> Value:
        return _boundary(form, k, upper) - _boundary(form, k, lower)

    if is_zero(q):
        result = ZERO
        for k in range(degree + 1):
            result = divide(across(k) - k * result, p)
        return result
    if sign(q) > 0:
        raise UnsupportedError("the integral of a growing Gaussian")
    width, centre = sqrt(-q), divide(p, -2 * q)
    low, high = (
        fmpq(end.direction) if isinstance(end, Infinity) else erf((end - centre) * width) for end in (lower, upper)
    )
    before, result = ZERO, divide((high - low) * exp(p * centre * HALF) * arb.const_sqrt_pi(), 2 * width)
    for k in range(degree):
        before, result = result, divide(across(k) - k * before - p * result, 2 * q)
    return result


def _gamma_type(form: Form, lower: Value, upper: Value) -> Value:
    """x^a exp(−r xⁿ) on the positive axis."""
    if not is_zero(form.linear) and not is_zero(form.square):
        raise UnsupportedError("this Gaussian integral")
    degree, rate = (1, -form.linear) if is_zero(form.square) else (2, -form.square)
    shape = divide(form.x_power + 1, degree)
    if type(rate) is acb or sign(lower) < 0 or sign(rate) <= 0 or sign(shape) <= 0:
        raise UnsupportedError("this exponential integral")

    def up_to(end: Value) -> Value:
        if isinstance(end, Infinity):
            return gamma(shape)
        return ZERO if is_zero(end) else gammainc(shape, rate * whole_power(end, degree))

    return divide(up_to(upper) - up_to(lower), power(rate, shape) * degree)


def _beta_type(form: Form, lower: Value, upper: Value) -> Value:
    """x^a (1 + s xⁿ)^e, which a substitution turns into a beta integral."""
    assert form.base is not None
    scale, degree = form.base
    if not is_zero(form.linear) or not is_zero(form.square):
        raise UnsupportedError("an integrand with both an exponential and a denominator or root")
    if sign(lower) < 0:
        if not is_integer(form.x_power) or not is_integer(degree):
            raise UnsupportedError("a real power on the negative axis")
        mirrored = form._replace(base=form.base._replace(scale=scale * (-1 if degree.p % 2 else 1)))
        ends = (ZERO if sign(upper) > 0 else -upper), -lower
        negative = _beta_type(mirrored, *ends) * (-1 if form.x_power.p % 2 else 1)
        return negative + _beta_type(form, ZERO, upper) if sign(upper) > 0 else negative
    first, falling = divide(form.x_power + 1, degree), sign(scale) < 0
    second = form.base_power + 1 if falling else -form.base_power - first
    if sign(first) <= 0 or sign(second) <= 0:
        return quadrature(
            lambda x: power(x, form.x_power) * power(1 + scale * power(x, degree), form.base_power), lower, upper
        )

    def up_to(end: Value) -> Value:
        size = INFINITY if isinstance(end, Infinity) else power(end, degree) * scale * sign(scale)
        if size is INFINITY or (falling and is_exactly(size, 1)):
            return beta(first, second)
        return ZERO if is_zero(size) else betainc(size if falling else divide(size, 1 + size), first, second)

    return divide(up_to(upper) - up_to(lower), power(scale * sign(scale), first) * degree)


def _piece(form: Form, lower: Value, upper: Value) -> Value:
    if form.x_logs or form.base_logs:
        # A logarithm is the derivative of a power in its exponent.
        step = infinitesimal()
        if form.x_logs:
            inner = form._replace(x_power=form.x_power + step, x_logs=form.x_logs - 1)
        else:
            inner = form._replace(base_power=form.base_power + step, base_logs=form.base_logs - 1)
        return slope(_piece(inner, lower, upper), step)
    if form.base is not None:
        if not is_natural(form.base_power) or form.base_power > _MAX_DEGREE:
            return _beta_type(form, lower, upper)
        (scale, degree), count = form.base, int(form.base_power.p)
        plain = form._replace(base=None, base_power=ZERO)
        return matrices.total(
            comb(count, k) * whole_power(scale, k) * _piece(plain.times(Form(degree * k)), lower, upper)
            for k in range(count + 1)
        )
    if form.is_power:
        return _powers(form.x_power, lower, upper)
    if is_natural(form.x_power) and form.x_power <= _MAX_DEGREE:
        return _by_parts(form, int(form.x_power.p), lower, upper)
    return _gamma_type(form, lower, upper)


def _closed_form(integrand: Integrand, lower: Value, upper: Value, splits: int = _MAX_SPLITS) -> Value:
    x = variable(lower, upper)
    try:
        value = integrand(x)
    except SplitError as split:
        if split.level != x.level:
            raise
        if not splits:
            raise UnsupportedError("an integrand with this many cases") from None
        halves = ((lower, split.point), (split.point, upper))
        return matrices.total([_closed_form(integrand, *half, splits - 1) for half in halves])

    def entry(kernel: Value) -> Value:
        if is_zero(kernel):
            return ZERO
        return tidy(matrices.total(c * _piece(form, lower, upper) for c, form in pieces_of(kernel, x.level)))

    return matrices.entrywise(entry, value)


def _substitutions(integrand: Integrand, lower: Value, upper: Value) -> Iterator[tuple[Integrand, Value, Value]]:
    """The same integral in other variables, in which it may be a kernel."""

    def changed(x: Integrand, rate: Integrand) -> Integrand:
        return lambda u: matrices.scale(rate(u), integrand(x(u)))

    if not isinstance(lower, Infinity) and not is_zero(lower):
        yield lambda u: integrand(u + lower), ZERO, upper - lower
    if isinstance(lower, Infinity) and not isinstance(upper, Infinity):
        yield lambda u: integrand(upper - u), ZERO, INFINITY
    if isinstance(upper, Infinity) and type(lower) is fmpq and lower >= 0:
        yield changed(reciprocal, lambda u: reciprocal(u * u)), ZERO, INFINITY if is_zero(lower) else 1 / lower
        yield changed(exp, exp), -INFINITY if is_zero(lower) else log(lower), INFINITY
    if isinstance(upper, Infinity):
        yield changed(lambda u: -log(u), reciprocal), ZERO, exp(-lower)
    elif isinstance(lower, Infinity):
        yield changed(log, reciprocal), ZERO, exp(upper)


def _ascending(integrand: Integrand, lower: Value, upper: Value) -> Value:
    forms = [(integrand, lower, upper), *_substitutions(integrand, lower, upper)]
    attempts: list[Callable[[], Value]] = [partial(_closed_form, *form) for form in forms]
    attempts += [
        partial(quadrature, *form) for form in forms if not any(isinstance(end, Infinity) for end in form[1:])
    ][:1]
    errors: list[Exception] = []
    for attempt in attempts:
        try:
            return attempt()
        except DomainError:
            raise
        except (UnsupportedError, NoValueError) as error:
            errors.append(error)
    raise errors[0]


def real_part(value: Value) -> Value:
    """Of the integral of a real function: sines become complex exponentials on the way."""
    if type(value) is matrices.Matrix:
        return matrices.entrywise(real_part, value)
    if type(value) is Series:
        return Series(value.level, value.scales, value.start, [real_part(term) for term in value.terms])
    if type(value) is not acb:
        return value
    if not value.imag.contains(0):
        raise InexactError("an integral is not real")
    return tidy(value.real)


def integrate(integrand: Integrand, lower: Value, upper: Value) -> Value:
    """Oriented. The bounds may be infinite, or vary with an outer derivative or integral."""
    lower, upper = fixed(lower), fixed(upper)
    if lower is upper:
        return ZERO
    try:
        direction = sign(upper - lower)
    except InexactError:
        if not isinstance(upper - lower, Series):
            raise
        direction = 1
    if direction <= 0:
        return matrices.negate(integrate(integrand, upper, lower)) if direction else ZERO
    try:
        return _ascending(integrand, lower, upper)
    except (UnsupportedError, InexactError):
        moving = max((end for end in (lower, upper) if type(end) is Series), key=level_of, default=None)
        if moving is None or moving.scales:
            raise
    return _with_moving_ends(integrand, lower, upper, moving.level)


def _with_moving_ends(integrand: Integrand, lower: Value, upper: Value, level: int) -> Value:
    """Leibniz's rule, which is exact to the first order that a derivative needs."""
    anchors = [end.anchor() if level_of(end) == level else end for end in (lower, upper)]
    result = integrate(integrand, *anchors)
    for end, anchor, direction in zip((lower, upper), anchors, (-1, 1), strict=True):
        if end is not anchor:
            step = Series(level, None, 1, [end.coefficient(1) * direction])
            result = matrices.add(result, matrices.scale(step, integrand(end)))
    return result
