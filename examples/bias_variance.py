"""Two small derivations from statistics, one with a slip. Run `derivlint check examples/bias_variance.py`."""

from sympy import Eq, symbols

from derivlint import Cov, E, Independent, RandomVariable, Var, Worksheet

T = RandomVariable("T")  # an estimator, of any distribution
N = RandomVariable("N")  # the noise in an observation
theta, bias = symbols("theta b")

sheet = Worksheet("The bias-variance decomposition")
sheet.define(bias, E(T) - theta)
sheet.premise(Eq(E(N), 0))
sheet.assumption("independent-noise", Independent(T, N))

# The error against the parameter. The middle line has the wrong sign.
sheet.chain(
    E((T - theta) ** 2),
    E(T**2) + 2 * theta * E(T) + theta**2,
    Var(T) + bias**2,
)

# The error against a noisy observation. The last step needs the assumption.
sheet.chain(
    E((T - (theta + N)) ** 2),
    Var(T) + bias**2 + Var(N) - 2 * Cov(T, N),
    Var(T) + bias**2 + Var(N),
)
