"""Trigonometry and special functions."""

from prover_notation import each, proof_of

TRUE = """
cos(t)**4 + sin(t)**4 == (3 + cos(4*t))/4
sin(a + b) == sin(a)*cos(b) + cos(a)*sin(b)
tan(a + b) == (tan(a) + tan(b))/(1 - tan(a)*tan(b))
1 + tan(x)**2 == sec(x)**2
tan(x/2) == sin(x)/(1 + cos(x))
cos(x - pi/2) == sin(x)
sin(x + pi/3) == sin(x)/2 + sqrt(3)/2*cos(x)
cos(k*pi) == (-1)**k; k in Integers
sqrt(1 - cos(x)**2) == abs(sin(x))
sqrt(1 - sin(x)**2) == cos(x); 0 < x < pi/2
sqrt((1 - cos(x))/2) == sin(x/2); 0 < x < 2*pi
2*abs(sin(t)*cos(t)) == abs(sin(2*t))
arcsin(2*sin(t/2)*cos(t/2)) == arcsin(sin(t))
arcsin(sin(t)) == pi - t; pi/2 < t < pi
arccos(cos(t)) == t; 0 <= t <= pi
arctan(tan(t)) == t; -pi/2 < t < pi/2
cos(arcsin(x)) == sqrt(1 - x**2)
arctan(1) == pi/4
arctan(x) + arctan(1/x) == pi/2; x > 0
exp(J*x) == cos(x) + J*sin(x)
e**(J*pi) == -1
(exp(J*x) - exp(-J*x))/(2*J) == sin(x)
abs(exp(J*x)) == 1
gamma(a + 2) == (a + 1)*a*gamma(a)
log(gamma(a + 1)) == log(a) + log(gamma(a)); a > 0
gamma(5/2) == 3*sqrt(pi)/4
k/factorial(k) == 1/factorial(k - 1)
binomial(n, k) + binomial(n, k - 1) == binomial(n + 1, k)
k*binomial(n, k) == n*binomial(n - 1, k - 1)
binomial(n, 2) == n*(n - 1)/2
Beta(a + 1, b)/Beta(a, b) == a/(a + b)
digamma(x + 1) == digamma(x) + 1/x
erf(-x) == -erf(x)
"""

NEAR_MISSES = """
sin(2*x) == 2*sin(x)
sqrt(1 - sin(x)**2) == cos(x)
arcsin(sin(t)) == t; pi/2 < t < pi
arcsin(sin(t)) == t
x == sin(arcsin(x))
arctan(x) + arctan(1/x) == pi/2
sin(k*pi) == 0
tan(pi/2) == tan(pi/2)
abs(x + J) == x + 1
gamma(a + 1) == (a + 1)*gamma(a)
gamma(a) > 0
gamma(0) == gamma(0)
factorial(2*k) == 2*factorial(k)
"""


@each(TRUE)
def test_is_proved(line):
    assert proof_of(line) is not None


@each(NEAR_MISSES)
def test_is_not_proved(line):
    assert proof_of(line) is None
