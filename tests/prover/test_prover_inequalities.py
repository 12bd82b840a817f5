"""Inequalities, and implications between them."""

from prover_notation import each, proof_of

TRUE = """
u.T*v <= norm(v); norm(u) == 1
log(Int(t, f(t), 0, 1)) <= Int(t, f(t), 0, 1) - 1
sin(2*x) <= 2*abs(sin(x))
c*erf(a) + 1 > c*erf(b); a > b; c > 0
(a + b)**2 <= 2*a**2 + 2*b**2
x*y <= c*x**2/2 + y**2/(2*c); c > 0
a*b + b*c + c*a <= a**2 + b**2 + c**2
sqrt(a*b) <= (a + b)/2; a > 0; b > 0
(a + b)/2 > sqrt(a*b); a > b; b > 0
3*a*b*c <= a**3 + b**3 + c**3; a > 0; b > 0; c > 0
sqrt(a + b) <= sqrt(a) + sqrt(b); a >= 0; b >= 0
p*(1 - p) <= 1/4
abs(a + b) <= abs(a) + abs(b)
max(a, b) <= a + b; a >= 0; b >= 0
c*sqrt(t) <= c*t; c > 0; t >= 1
2 - 1/t < 2; t >= 2
log(2) < 0.7
sqrt(log(1/h)/k) + sqrt(3*log(6/h)/k) <= sqrt(log(6/h)/k) + sqrt(3*log(6/h)/k); 0 < h < 1; k >= 1
(1 + sqrt(3))*sqrt(log(6/h)/k) <= 3*sqrt(log(6/h)/k); 0 < h < 1; k >= 1
1 + x <= exp(x)
log(x) <= x - 1
log(1 + x) >= x/(1 + x)
log(a/b) <= a/b - 1; a > 0; b > 0
(1 - x)**k <= exp(-k*x); 0 < x < 1; k > 0
r**(k + 1) <= r**k; 0 < r < 1
exp((a + b)/2) <= (exp(a) + exp(b))/2
log((a + b)/2) >= (log(a) + log(b))/2; a > 0; b > 0
abs(sin(x)) <= abs(x)
sin(x) + cos(x) <= sqrt(2)
iff(k**t <= h, t*log(k) <= log(h)); 0 < k < 1; 0 < h < 1; t > 0
iff(t*log(k) <= log(h), t >= log(h)/log(k)); 0 < k < 1; 0 < h < 1
iff(2*exp(-2*k*x**2) <= h, -2*k*x**2 <= log(h/2)); 0 < h < 1
iff(-2*k*x**2 <= log(h/2), k >= log(2/h)/(2*x**2)); 0 < h < 1; x > 0
iff(sqrt(c/k) <= x, k >= c/x**2); c > 0; k > 0; x > 0
iff(abs(x - a) < r, a - r < x < a + r)
iff(1 - log(2)/k >= -1, k >= log(2)/2); k > 0
Sum(t, 1/t**2, 1, k) <= 1 + Sum(t, 1/(t*(t - 1)), 2, k); k >= 2
Sum(t, 1/sqrt(t), 1, k) <= 2*sqrt(k)
Sum(t, 1/t, 1, k) <= 1 + log(k); k >= 1
Sum(t, r**t, 0, k) <= 1/(1 - r); 0 < r < 1
Sum(i, (x[i] - a)**2, 1, k) >= 0
Sum(i, x[i], 1, k) <= k*c; All(i, x[i] <= c, Integers)
Sum(i, p[i]*x[i], 1, k) <= c; All(i, x[i] <= c, Integers); All(i, p[i] >= 0, Integers); Sum(i, p[i], 1, k) == 1
abs(Sum(i, x[i]*y[i], 1, k)) <= Sum(i, abs(x[i])*abs(y[i]), 1, k)
Sum(i, x[i]*y[i], 1, k)**2 <= Sum(i, x[i]**2, 1, k)*Sum(i, y[i]**2, 1, k)
Sum(i, x[i], 1, k) <= sqrt(k*Sum(i, x[i]**2, 1, k))
exp(z[j]) <= Sum(i, exp(z[i]), 1, k); j in Range(1, k)
log(Sum(i, q[i]*f[i]/q[i], 1, k)) >= Sum(i, q[i]*log(f[i]/q[i]), 1, k); All(i, q[i] > 0, Integers); All(i, f[i] > 0,
    Integers); Sum(i, q[i], 1, k) == 1
Sum(i, p[i]*log(p[i]/q[i]), 1, k) >= 0; All(i, p[i] > 0 and q[i] > 0, Integers); Sum(i, p[i], 1, k) == 1; Sum(i,
    q[i], 1, k) == 1
-Sum(i, p[i]*log(p[i]), 1, k) <= log(k); All(i, p[i] > 0, Integers); Sum(i, p[i], 1, k) == 1; k >= 1
Prod(i, x[i], 1, k)**(1/k) <= Sum(i, x[i], 1, k)/k; All(i, x[i] > 0, Integers); k >= 1
(1 - p)**k <= (e**-p)**k; 0 <= p <= 1; k >= 1
Sum(t, g**t*abs(r[t]), 0, oo) <= c*Sum(t, g**t, 0, oo); 0 < g < 1; All(t, abs(r[t]) <= c, Integers)
Sum(t, g**t*r[t], 0, oo) <= c/(1 - g); 0 <= g < 1; All(t, r[t] <= c, Integers)
log(p_(x)) >= Int(z, q_(z)*log(p_(x, z)/q_(z)))
Int(z, q_(z)*log(q_(z)/p_(z))) >= 0
E(X)**2 <= E(X**2)
E(log(X)) <= log(E(X)); X > 0
exp(t*E(X)) <= E(exp(t*X))
1/E(X) <= E(1/X); X > 0
Var(X) <= E(X**2)
Var(X + Y) <= 2*Var(X) + 2*Var(Y)
Cov(X, Y)**2 <= Var(X)*Var(Y)
Pr(X >= a) <= E(X)/a; X >= 0; a > 0
Pr(abs(X - E(X)) >= a) <= Var(X)/a**2; a > 0
Pr(X >= a) <= exp(-t*a)*E(exp(t*X)); t > 0
Pr(X > 0 or Y > 0) <= Pr(X > 0) + Pr(Y > 0)
u.T*v <= norm(u)*norm(v)
norm(u + v) <= norm(u) + norm(v)
w.T*(u - v) <= norm(w)*norm(u - v)
norm(u - w)**2 <= 2*norm(u - v)**2 + 2*norm(v - w)**2
2*u.T*v <= c*norm(u)**2 + norm(v)**2/c; c > 0
norm(u)**2*(1 - h) <= norm(u)**2; h > 0
"""

NEAR_MISSES = """
sin(3*x) <= 2*abs(sin(x))
c*erf(a) + 1 > c*erf(b); a > b
x**k >= 1 + k*log(abs(x))
cases(log(x), x > 0, 0, x <= 0) <= x - 1
(a + b)/2 > sqrt(a*b); a > 0; b > 0
x*y <= c*x**2/2 + y**2/(4*c); c > 0
c*sqrt(t) <= c*t; c > 0; t > 0
1 + x < exp(x)
log(x) >= x - 1
log(2) < 0.69
implies(a*x <= a*y, x <= y)
iff(t*log(k) <= log(h), t <= log(h)/log(k)); 0 < k < 1; 0 < h < 1
iff(x <= y, x**2 <= y**2)
implies(x <= y, x < y)
implies(x < y, 1/x > 1/y)
Sum(t, 1/t**2, 1, k) <= 1 + Sum(t, 1/(t*(t + 1)), 2, k); k >= 2
Sum(i, x[i], 1, k) < k*c; All(i, x[i] < c, Integers)
Sum(i, p[i]*x[i], 1, k) <= c; All(i, x[i] <= c, Integers); Sum(i, p[i], 1, k) == 1
log(Sum(i, f[i], 1, k)) <= Sum(i, q[i]*log(f[i]/q[i]), 1, k); All(i, q[i] > 0 and f[i] > 0, Integers); Sum(i, q[i],
    1, k) == 1
Sum(i, p[i]*log(p[i]/q[i]), 1, k) >= 0; All(i, p[i] > 0 and q[i] > 0, Integers)
E(X)**3 <= E(X**3)
E(X)**2 < E(X**2)
1/E(X) <= E(1/X)
Pr(X >= a) <= E(X)/a; a > 0
u.T*v < norm(u)*norm(v)
norm(u + v)**2 <= norm(u)**2 + norm(v)**2
u.T*A*v <= norm(u)*norm(v)
"""


@each(TRUE)
def test_is_proved(line):
    assert proof_of(line) is not None


@each(NEAR_MISSES)
def test_is_not_proved(line):
    assert proof_of(line) is None
