"""Sums, series and products."""

from prover_notation import each, proof_of

TRUE = """
Sum(i, a*x[i] + b, 1, k) == a*Sum(j, x[j], 1, k) + k*b
Sum(i, (x[i] - Sum(j, x[j], 1, k)/k)**2, 1, k) == Sum(i, x[i]**2, 1, k) - Sum(i, x[i], 1, k)**2/k
Sum(i, Sum(j, x[i, j]*y[i], 1, l), 1, k) == Sum(j, Sum(i, y[i]*x[i, j], 1, k), 1, l)
Sum(i, Sum(j, x[i, j]*x[j, i]*y[i], 1, k), 1, k) == Sum(i, Sum(j, x[i, j]*x[j, i]*y[j], 1, k), 1, k)
Sum(i, Sum(j, x[i, j], 1, i), 1, k) == Sum(j, Sum(i, x[i, j], j, k), 1, k)
Sum(i, Sum(j, Sum(k, y[i, j, k] - Sum(l, y[i, j, l], 1, c[i, j])/c[i, j], 1, c[i, j]), 1, b), 1, a) == 0
Sum(i, Sum(j, c[i, j]*x[i], 1, b), 1, a) == 0; All(j, Sum(i, c[i, j]*x[i], 1, a) == 0, 1, b)
Sum(i, x[i], 1, k + 1) == Sum(i, x[i], 1, k) + x[k + 1]
Sum(i, x[i], 1, k) == Sum(i, x[i], 1, l) + Sum(i, x[i], l + 1, k)
Sum(i, x[i + 1] - x[i], 1, k) == x[k + 1] - x[1]
Sum(i, x[k - i], 0, k) == Sum(i, x[i], 0, k)
Sum(j, g**(j - t)*c[j], t, h) == c[t] + g*Sum(j, g**(j - t - 1)*c[j], t + 1, h); 0 < g < 1; t < h
Sum(k, g**k*r[t + k], 0, oo) == r[t] + g*Sum(k, g**k*r[t + k + 1], 0, oo); 0 <= g < 1
Sum(s, r**(t - s), 1, t) == Sum(j, r**j, 0, t - 1); 0 < r < 1
Sum(i, x[i], Without(Range(1, k), j)) == Sum(i, x[i], 1, k) - x[j]
Sum(i, indicator(i == j)*x[i], 1, k) == x[j]; j in Range(1, k)
Sum(i, x[i]/(1 + x[i]), 1, k) + Sum(i, 1/(1 + x[i]), 1, k) == k
Sum(i, exp(z[i])/Sum(j, exp(z[j]), 1, k), 1, k) == 1
Sum(i, p[i]*(x[i] + c), 1, k) == c + Sum(i, p[i]*x[i], 1, k); Sum(i, p[i], 1, k) == 1
Sum(i, y[i]**2, 1, k) == Sum(i, y[i], 1, k); All(i, y[i] in {0, 1}, Integers)
Sum(i, z[i], 1, k) == 2*Sum(i, x[i], 1, k); All(i, z[i] == 2*x[i], Integers)
Sum(i, i**3, 1, k) == Sum(i, i, 1, k)**2
Sum(i, i, 1, 100) == 5050
Sum(i, r**i, 0, k - 1) == (1 - r**k)/(1 - r)
(1 - r)*Sum(i, r**i, 0, k) == 1 - r**(k + 1)
Sum(i, i*r**(i - 1), 1, oo) == 1/(1 - r)**2; abs(r) < 1
Sum(i, r**i, 0, oo) == 1/(1 - r)
Sum(t, 1/(t*(t - 1)), 2, k) == 1 - 1/k
Sum(t, 1/(t*(t + 1)), 1, oo) == 1
Sum(k, k*factorial(k), 1, l) == factorial(l + 1) - 1
Sum(k, k*l**k*e**-l/factorial(k), 0, oo) == e**-l*Sum(k, l**k/factorial(k - 1), 1, oo); l > 0
Sum(k, k**2*l**k*e**-l/factorial(k), 0, oo) == l + l**2; l > 0
Sum(k, binomial(l, k)*a**k*b**(l - k), 0, l) == (a + b)**l
Sum(k, k*binomial(l, k)*p**k*(1 - p)**(l - k), 0, l) == l*p; 0 <= p <= 1
Sum(k, binomial(l - 1, k - 1)*p**(k - 1)*(1 - p)**(l - k), 1, l) == 1; 0 < p < 1; l >= 1
Sum(k, x**k/k, 1, oo) == -log(1 - x); 0 < x < 1
Prod(i, l*exp(-l*t[i]), 1, k) == l**k*exp(-l*Sum(i, t[i], 1, k))
Prod(i, c*x[i], 1, k) == c**k*Prod(i, x[i], 1, k)
Prod(i, x[i], 1, k + 1) == x[k + 1]*Prod(i, x[i], 1, k); k >= 0
Prod(i, i, 1, k) == factorial(k)
Prod(i, (i + 1)/i, 1, k) == k + 1
log(Prod(i, x[i], 1, k)) == Sum(i, log(x[i]), 1, k); All(i, x[i] > 0, Integers)
log(Prod(i, p**y[i]*(1 - p)**(1 - y[i]), 1, k)) == k*log(1 - p) + log(p/(1 - p))*Sum(i, y[i], 1, k); 0 < p < 1
Prod(i, pdf(y[i], NormalLaw(a, s**2)), 1, k) == (2*pi*s**2)**(-k/2)*exp(-Sum(i, (y[i] - a)**2, 1, k)/(2*s**2))
Prod(i, pdf(y[i], PoissonLaw(l)), 1, k) == l**Sum(i, y[i], 1, k)*exp(-k*l)*Prod(i, 1/factorial(y[i]), 1, k); All(i,
    y[i] in Range(0, oo), Integers)
offset(Sum(i, (y[i] - t)**2/2 + log(s), 1, k), k*t**2/2 - t*Sum(i, y[i], 1, k), t); s > 0
implies(0 == Sum(i, y[i] - a, 1, k)/s**2, a == Sum(i, y[i], 1, k)/k)
Sum(i, entry(u, i)*entry(v, i), 1, n) == u.T*v
Sum(i, Sum(j, entry(u, i)*entry(A, i, j)*entry(u, j), 1, n), 1, n) == u.T*A*u
Sum(i, entry(A, i, i), 1, n) == trace(A)
Sum(i, u[i].T*A*u[i], 1, k) == trace(A*Sum(i, u[i]*u[i].T, 1, k))
Sum(i, u[i]*(u[i].T*w), 1, k) == Sum(i, u[i]*u[i].T, 1, k)*w
"""

NEAR_MISSES = """
Sum(i, x[i]*y[i], 1, k) == Sum(i, x[i], 1, k)*Sum(i, y[i], 1, k)
Sum(i, x[i], 1, k) == k*x[i]
Sum(i, x[i]*x[j], 1, k) == Sum(j, x[j]*x[j], 1, k)
Sum(i, Sum(j, x[i, j]*y[i], 1, k), 1, k) == Sum(i, Sum(j, x[i, j]*y[j], 1, k), 1, k)
Sum(i, Sum(j, x[i, j], 1, i), 1, k) == Sum(j, Sum(i, x[i, j], 1, j), 1, k)
Sum(i, x[i], 0, k) == Sum(i, x[i], 1, k)
Sum(i, x[i], 1, k) == 0; x[i] == 0
Sum(i, x[i + 1] - x[i], 1, oo) == -x[1]
Sum(i, 2**i, 0, oo) == -1
Sum(i, r**i, 0, oo) == 1/(1 - r); r > 1
Sum(i, (-1)**i, 0, oo) == 1/2
Sum(i, indicator(i == j)*x[i], 1, k) == x[j]
Sum(i, 1/i, 0, k) == Sum(i, 1/i, 0, k); k >= 1
Sum(i, x[i]**2, 1, k) > 0
Sum(i, exp(x[i]), 1, k) > 0
Sum(i, x[i], 1, k) > 7; All(i, x[i] > 0, Integers); All(i, x[i] < 0, Integers)
Sum(i, i, 1, k) == k*(k - 1)/2
Sum(i, Sum(j, 1, i + 2, k), 1, k) == k*(k - 1) - k*(k + 1)/2
Sum(k, binomial(l, k), 1, l) == 2**l
Prod(i, c*x[i], 1, k) == c*Prod(i, x[i], 1, k)
Prod(i, x[i], 1, k) >= 0
Prod(i, x[i]**2, 1, k) > 0
log(Prod(i, x[i], 1, k)) == Sum(i, log(x[i]), 1, k)
Sum(i, entry(u, i)**2, 1, n - 1) == u.T*u
"""


@each(TRUE)
def test_is_proved(line):
    assert proof_of(line) is not None


@each(NEAR_MISSES)
def test_is_not_proved(line):
    assert proof_of(line) is None
