"""Rational algebra, equations and their rearrangements."""

from prover_notation import each, proof_of

TRUE = """
(x + h)**2 + c*(x + h) - x**2 - c*x == h*(2*x + h + c)
-t/2*z**2 + b*z == -t/2*(z - b/t)**2 + b**2/(2*t); t > 0
i - i/(1 + i) == i**2/(1 + i)
1/(1 + 1/(1 + 1/x)) == (x + 1)/(2*x + 1)
0.9*0.02/(0.9*0.02 + 0.05*0.98) == 18/67
f((x**2 - 1)/(x - 1)) == f(x + 1)
x[i + 1 - 1] == x[i]
(a + J*b)*(a - J*b) == a**2 + b**2
1/(1 + J) == (1 - J)/2
[x + x, 2] == [2*x, 1 + 1]
a + K*(b - a) == (t*a + s*b)/(s + t); K == s/(s + t)
c == (1 - h)**2*a; b == a - h*a; c == b - h*b
f(x) == f(y + 1); x - y == 1
x**4 - y**4 == x**2 - y**2; x**2 + y**2 == 1
x == sqrt(y/z); x**2 == y/z; x > 0
x[t + 2] == (1 - h)**2*x[t]; All(k, x[k + 1] == x[k] - h*x[k], Integers)
y[i]**2 == y[i]; All(k, y[k] in {0, 1}, Integers)
iff(x == r + g*x, x == r/(1 - g)); 0 <= g < 1
implies(k/p - (n - k)/(1 - p) == 0, k*(1 - p) == (n - k)*p)
implies(k*(1 - p) == (n - k)*p, p == k/n)
implies(z == x - h*(z - y) - h*l*z, z == (x + h*y)/(1 + h*(1 + l)))
implies(x**2 == x, x == 1); x > 0
implies(x**2 == x, x == 0 or x == 1)
implies(x**3 == 8, x == 2)
implies(x*y == 1, x**2*y**2 == 1)
implies(a*x**2 + b*x + c == 0, (2*a*x + b)**2 == b**2 - 4*a*c)
implies(x + y == 3 and x - y == 1, x == 2)
offset((x - a)**2, x**2 - 2*a*x, x)
propto(exp(-(x - a)**2), exp(2*a*x - x**2), x)
propto(b**a/gamma(a)*x**(a - 1)*exp(-b*x), x**(a - 1)*exp(-b*x), x); x > 0; b > 0
x/(1 + x) in Open(0, 1); x > 0
NormalLaw(a + a, s*s) == NormalLaw(2*a, s**2)
"""

NEAR_MISSES = """
(x + y)**2 == x**2 + y**2
f(x + y) == f(x) + f(y)
x[i] == x[j]
1/0 == 1/0
1/(x - x) == 5
x == 3; x == 1; x == 2
x/y == 0; y == 0
x == y; x > 1; x < 0
x > 5; x**2 < 0
sqrt(x)**2 == x; x < 0
x == sqrt(y); x**2 == y
implies(x**2 == x, x == 1)
implies(a*x == a*y, x == y)
implies(x == 0, 1/x == 5)
iff(x == 1, x**2 == 1)
f(y) == y**2; f(x) == x**2
x[0] > 0; All(k, x[k] > 0, 1, n)
c == 0; All(k, c == 0, 1, n)
offset((x - a)**2, x**2, x)
offset(x**2, x, x); x == 2
propto(x**2, x, x); x == 2
propto(0*x, x, x)
propto(x + 1, x, x)
9**9**9 == 0
NormalLaw(a, s) == GammaLaw(a, s)
"""


@each(TRUE)
def test_is_proved(line):
    assert proof_of(line) is not None


@each(NEAR_MISSES)
def test_is_not_proved(line):
    assert proof_of(line) is None
