"""Derivatives, gradients, integrals and limits."""

from prover_notation import each, proof_of

TRUE = """
d(p, k*log(p) + (l - k)*log(1 - p)) == k/p - (l - k)/(1 - p)
d(a, 1/(1 + e**-a)) == e**-a/(1 + e**-a)**2
d(x, x**k) == k*x**(k - 1)
d(x, x**x) == x**x*(log(x) + 1); x > 0
d(x, sqrt(1 + x**2)) == x/sqrt(1 + x**2)
d(x, arcsin(x)) == 1/sqrt(1 - x**2)
d(x, tan(x)) == 1 + tan(x)**2
d(x, f(g(x))*h(x)) == d(y, f(y), g(x))*d(x, g(x))*h(x) + f(g(x))*d(x, h(x))
d(x, d(y, f(x, y))) == d(y, d(x, f(x, y)))
d(x, f(x)) == 2*x; All(y, f(y) == y**2, Reals)
d(x, log(gamma(x))) == digamma(x)
d(x, max(x, 0)) == 1; x > 0
d(x, cases(x**2, x >= 0, 0, x < 0)) == 2*x; x > 0
d(t, -k/2*log(t) - Sum(i, (y[i] - a)**2, 1, k)/(2*t), s**2) == -k/(2*s**2) + Sum(i, (y[i] - a)**2, 1, k)/(2*s**4)
d(t, log(p_(x, given=[t]))) == d(t, p_(x, given=[t]))/p_(x, given=[t])
partial(log(Sum(i, exp(z[i]), 1, k)), z[j]) == exp(z[j])/Sum(i, exp(z[i]), 1, k)
partial(exp(z[i])/Sum(l, exp(z[l]), 1, k), z[j]) == exp(z[i])/Sum(l, exp(z[l]), 1, k)*(indicator(i == j) -
    exp(z[j])/Sum(l, exp(z[l]), 1, k))
partial(Sum(i, p[i]*log(q[i]), 1, k) + l*(1 - Sum(i, q[i], 1, k)), q[j]) == p[j]/q[j] - l
Sum(j, partial(Sum(i, x[i]**2, 1, k), x[j]), 1, k) == 2*Sum(i, x[i], 1, k)
partial(u.T*u, entry(u, j)) == 2*entry(u, j)
d(beta, norm(F*beta - u)**2 + l*norm(beta)**2) == 2*F.T*(F*beta - u) + 2*l*beta
d(u, u.T*A*u/2 - v.T*u) == (A + A.T)*u/2 - v
d(u, norm(u)) == u/norm(u)
d(u, A*u) == A
d(u, f(A*u)) == A.T*d(w, f(w), A*u)
d(t, f(u + t*v), 0) == d(u, f(u)).T*v
d(t, d(t, f(u + t*v)), 0) == v.T*d(u, d(u, f(u)))*v
norm(u - h*d(u, f(u)))**2 == norm(u)**2 - 2*h*d(u, f(u)).T*u + h**2*norm(d(u, f(u)))**2
d(u, d(u, u.T*A*u)) == A + A.T
d(w, Sum(i, log(1 + exp(-y[i]*w.T*u[i])), 1, k)) == -Sum(i, y[i]*u[i]/(1 + exp(y[i]*u[i].T*w)), 1, k)
d(A, log(det(A))) == A**-1; pd(A)
d(A, trace(B*A**-1)) == -(A**-1*B*A**-1).T
d(F, norm(F*beta - u)**2) == 2*(F*beta - u)*beta.T
d(t, (A + t*B)**-1) == -(A + t*B)**-1*B*(A + t*B)**-1
d(x, Int(t, f(t), a, x**2)) == 2*x*f(x**2)
Int(x, a*f(x) + g(x), 0, 1) == a*Int(t, f(t), 0, 1) + Int(t, g(t), 0, 1)
Int(x, f(x), a, b) + Int(x, f(x), b, c) == Int(x, f(x), a, c)
Int(x, f(x), a, b) == -Int(x, f(x), b, a)
Int(x, f(a*x + b), -oo, oo) == Int(y, f(y), -oo, oo)/a; a > 0
Int(x, f(x**2)*2*x, 0, 2) == Int(y, f(y), 0, 4)
Int(x, f(x)*d(x, g(x)), a, b) == f(b)*g(b) - f(a)*g(a) - Int(x, d(x, f(x))*g(x), a, b)
Int(x, x**2, a, b) == (b**3 - a**3)/3
Int(x, 1/x, 1, t) == log(t); t > 0
Int(x, x**a, 0, 1) == 1/(a + 1); a > 0
Int(x, x*log(x), 0, 1) == -1/4
Int(x, x*sin(x), 0, pi) == pi
Int(x, sin(x)**2, 0, pi) == pi/2
Int(t, abs(sin(2*t)), 0, 2*pi) == 4
Int(t, 2*abs(sin(t)*cos(t)), 0, 2*pi) == Int(t, abs(sin(2*t)), 0, 2*pi)
Int(x, 1/(1 + x**2), -oo, oo) == pi
Int(x, 1/(x*(x + 1)), 1, oo) == log(2)
Int(x, l*exp(-l*x), 0, t) == 1 - exp(-l*t); l > 0
Int(x, x*l*exp(-l*x), t, oo) == (t + 1/l)*exp(-l*t); l > 0
Int(x, exp(-s*x)*cos(x), 0, oo) == s/(s**2 + 1); s > 0
Int(x, exp(-abs(x)/b), -oo, oo) == 2*b; b > 0
Int(x, exp(-a*x**2/2 + j*x), -oo, oo) == sqrt(2*pi/a)*exp(j**2/(2*a)); a > 0
Int(x, exp(-a*x**2), -oo, oo) == sqrt(pi/a)
Int(x, x**2*exp(-a*x**2), -oo, oo) == -d(a, Int(x, exp(-a*x**2), -oo, oo)); a > 0
Int(x, exp(J*t*x - x**2/2), -oo, oo) == sqrt(2*pi)*exp(-t**2/2)
Int(t, pdf(t, NormalLaw(a, s**2)), -oo, x) == (1 + erf((x - a)/(sqrt(2)*s)))/2; s > 0
Int(t, exp(-t**2/2), (-oo - a)/s, z) == sqrt(2*pi) - Int(t, exp(-t**2/2), z, oo); s > 0
Int(x, x**(a + 1)*exp(-b*x), 0, oo) == gamma(a + 2)/b**(a + 2); a > 0; b > 0
Int(x, log(x)*pdf(x, GammaLaw(a, b)), -oo, oo) == digamma(a) - log(b)
Int(y, exp(a*y - e**y), -oo, oo) == gamma(a); a > 0
Int(x, x*x**(a - 1)*(1 - x)**(b - 1), 0, 1)/Beta(a, b) == a/(a + b); a > 0; b > 0
Int(x, (1 + x**2/k)**(-(k + 1)/2), -oo, oo) == sqrt(k)*Beta(1/2, k/2); k > 0
Int(x, Int(y, x*y, 0, x), 0, 1) == 1/8
offset(Anti(x, x*exp(x)), (x - 1)*exp(x), x)
offset(Anti(x, x*cos(x)), x*sin(x) - Anti(x, sin(x)), x)
Lim(k, (1 - a*t/k)**k, oo) == e**(-a*t)
Lim(k, (1 - a*t/k)**k, oo) == Lim(k, exp(k*log(1 - a*t/k)), oo); a > 0; t > 0
Lim(x, sin(x)/x, 0) == 1
Lim(x, (1 - cos(x))/x**2, 0) == 1/2
Lim(h, (f(x + h) - f(x))/h, 0) == d(x, f(x))
Lim(l, (x**l - 1)/l, 0) == log(x); x > 0
LimAbove(x, x*log(x), 0) == 0
Lim(x, x**3*exp(-x), oo) == 0
Lim(x, sqrt(x**2 + x) - x, oo) == 1/2
Lim(k, (1 - r**k)/(1 - r), oo) == 1/(1 - r); -1 < r < 1
Lim(x, 1/(1 + exp(-x)), oo) == 1
Lim(x, log(x), oo) == oo
"""

NEAR_MISSES = """
d(x, f(x)*g(x)) == d(x, f(x))*d(x, g(x))
d(x, f(x)) == 2*x; f(x) == x**2
d(x, x**2) == 0; x == 1
d(x, abs(x)) == 1
d(x, abs(x), 0) == 0
d(x, indicator(x > 0)) == 0
d(x, floor(x)) == 0
partial(Sum(i, q[i], 1, k), q[j]) == 0; Sum(i, q[i], 1, k) == 1
d(u, u.T*A*u) == 2*A*u
d(u, f(A*u)) == A*d(w, f(w), A*u)
d(u, f(u)) == d(v, f(v))
d(A, log(det(A))) == A**-1
Int(x, 1/x**2, -1, 1) == -2
Int(x, 1/x, -1, 1) == 0
Int(x, 1/x**2, a, b) == 1/a - 1/b
Int(x, x, -oo, oo) == 0
Int(x, x/(1 + x**2), -oo, oo) == 0
Int(x, sin(x), 0, oo) == 1
Int(x, exp(-a*x), 0, oo) == 1/a; a < 0
Int(x, x**a, 0, 1) == 1/(a + 1); a < -1
Int(x, abs(x), 0, t) == t**2/2
Int(x, x**2, a, b) >= 0
Int(t, abs(sin(2*t)), 0, 2*pi) == 2
Int(x, f(x + 1) - f(x), -oo, oo) == 0
Int(x, f(a*x), -oo, oo) == Int(y, f(y), -oo, oo)/a
Int(x, f(2*x), 0, 1) == Int(y, f(y), 0, 1)/2
Int(x, Int(y, (x**2 - y**2)/(x**2 + y**2)**2, 0, 1), 0, 1) == Int(y, Int(x, (x**2 - y**2)/(x**2 + y**2)**2, 0, 1),
    0, 1)
offset(Anti(x, x*exp(x)), x*exp(x), x)
Lim(x, abs(x)/x, 0) == 1
Lim(x, sin(x), oo) == 0
Lim(k, r**k, oo) == 0
Lim(x, exp(-a*x), oo) == 0
LimAbove(t, x**t, 0) == 1; x >= 0
Lim(x, 1/x, 0) == oo
Lim(x, f(x), 0) == f(0)
d(x, d(x, Int(t, abs(x - t)*f(t), 0, 1))) == 0
d(a, E(X)) == 0; follows(X, NormalLaw(a, 1))
"""


@each(TRUE)
def test_is_proved(line):
    assert proof_of(line) is not None


@each(NEAR_MISSES)
def test_is_not_proved(line):
    assert proof_of(line) is None
