"""Powers, roots, moduli, exponentials and logarithms, with their domains."""

from prover_notation import each, proof_of

TRUE = """
sqrt((p**2 + q**2)/2 - ((p + q)/2)**2) == abs(p - q)/2
sqrt((p - q)**2) == q - p; p < q
sqrt(8) + sqrt(2) == 3*sqrt(2)
1/(sqrt(2) - 1) == sqrt(2) + 1
sqrt(a)*sqrt(b) == sqrt(a*b)
sqrt(a*b)**2 == a*b
sqrt(x**2 + x + 1)**2 == x**2 + x + 1
sqrt((1 - g)/g) == sqrt(1/g - 1); 0 < g < 1
k*c**2/sqrt(1 - x**2/c**2) == k*c**2*(1 - x**2/c**2)**(-1/2); 0 < x < c
1/(sqrt(x + 1) + sqrt(x)) == sqrt(x + 1) - sqrt(x)
root(x**3, 3) == x
root(2/(s*y), 3)*root(s*y/2, 3) == 1
abs(x*y) == abs(x)*abs(y)
abs(x)**2 == x**2
log(a) + log(b) == log(a*b)
log(a*b) == log(a) + log(b); a > 0
log(x**2) == 2*log(abs(x))
log(exp(a) + exp(b)) == k + log(exp(a - k) + exp(b - k))
log(1/sqrt(2*pi*s**2)*e**(-(y - a)**2/(2*s**2))) == -log(s) - log(2*pi)/2 - ((y - a)/s)**2/2; s > 0
log(12) == 2*log(2) + log(3)
exp(log(x)) == x
exp(y) == x; y == log(x)
exp(a/(a + b))*exp(b/(a + b)) == e
1 - 1/(1 + exp(-x)) == 1/(1 + exp(x))
tanh(x) == 2/(1 + exp(-2*x)) - 1
cosh(x)**2 - sinh(x)**2 == 1
x**a*x**b == x**(a + b)
(b*c*y/c)**(1/g) == (y*b)**(1/g)
(x**a)**b == x**(a*b); x > 0
(x*y)**k == x**k*y**k; k in Integers
(-1)**(2*k + 1) == -1; k in Integers
x*x**(k - 1) == x**k
4**k == 2**(2*k)
sqrt((2*pi*s**2)**k) == (sqrt(2*pi)*s)**k; s > 0
log(p**y*(1 - p)**(1 - y)) == y*log(p) + (1 - y)*log(1 - p); 0 < p < 1
implies(p == 1/(1 + e**-z), e**-z == (1 - p)/p); 0 < p < 1
implies(e**-z == (1 - p)/p, z == log(p) - log(1 - p)); 0 < p < 1
implies(exp(k*c) == exp(k)/2, k*c == k + log(1/2))
implies(log(x) == a + b, x == exp(a)*exp(b))
max(a, b) + min(a, b) == a + b
max(x, 0) == cases(x, x > 0, 0, x <= 0)
sign(x)*abs(x) == x
indicator(x > 0) + indicator(x <= 0) == 1
floor(k + 1/2) == k; k in Integers
"""

NEAR_MISSES = """
sqrt(x**2) == x
(b*c*y/c)**(1/g) == y**(1/g)*b**(1/g)
sqrt(a*b) == sqrt(a)*sqrt(b)
log(x**2) == 2*log(x)
log(a*b) == log(a) + log(b)
x == exp(log(x))
x == sqrt(x)**2
log(a + b) == log(a) + log(b); a > 0; b > 0
(x**2)**(1/2) == x
(x**2)**a == x**(2*a)
sqrt(x**(2*k)) == x**k
x**(2*a) >= 0
x**k > 0; x >= 0
x**k != 0
(-1)**(2*k) == 1
0**k == 0
root(x**3, 3) == abs(x)
abs(x + y) == abs(x) + abs(y)
log(-1) == 0
sign(x)**2 == 1
cases(1, x > 0) == 1
floor(x + y) == floor(x) + floor(y)
"""


@each(TRUE)
def test_is_proved(line):
    assert proof_of(line) is not None


@each(NEAR_MISSES)
def test_is_not_proved(line):
    assert proof_of(line) is None
