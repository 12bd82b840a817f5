"""What follows for a convex function whose gradient is Lipschitz. In a world it is no quadratic."""

from mpmath import mp

from .bounds import Bounds

_CHAINS = """
h(vx - t*_z) <= h(vx) - t*T(dh(vx))*_z + s*t**2/2*norm(_z)**2
h(vx) - h(vy) <= T(dh(vx))*(vx - vy) <= norm(dh(vx))*norm(vx - vy)
norm(dh(vx)) <= norm(dh(vx) - dh(_z)) + norm(dh(_z)) <= s*norm(vx - _z) + norm(dh(_z))
h(q*vx + (1 - q)*vy) <= q*h(vx) + (1 - q)*h(vy)
h(vx - t*dh(vx)) <= h(vx) - t*norm(dh(vx))**2 + s*t**2/2*norm(dh(vx))**2 == h(vx) - t*(1 - s*t/2)*norm(dh(vx))**2
0 <= T(dh(vx) - dh(vy))*(vx - vy) <= norm(dh(vx) - dh(vy))*norm(vx - vy) <= s*norm(vx - vy)**2
"""


def _value(world, point):
    parts = (world.share * entry**2 / 2 + (1 - world.share) * mp.log(mp.cosh(entry)) for entry in point)
    return world.values["s"] * mp.fsum(parts) + point[0]


def _gradient(world, point):
    slope = world.values["s"] * point.apply(lambda entry: world.share * entry + (1 - world.share) * mp.tanh(entry))
    slope[0] += 1
    return slope


FAMILY = Bounds(
    _CHAINS.strip().splitlines(),
    {"h": "f({0})", "dh": r"\nabla f({0})"},
    {"h": _value, "dh": _gradient},
    remark="Let $f$ be a convex and ${s}$-smooth function. ",
)
