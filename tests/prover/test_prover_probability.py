"""Expectations, events and densities."""

from prover_notation import each, proof_of

TRUE = """
E((X + Y)**2) == E(X**2) + 2*E(X*Y) + E(Y**2)
Var(a*X + b*Y) == a**2*Var(X) + b**2*Var(Y) + 2*a*b*Cov(X, Y)
Cov(X, Y) == E((X - E(X))*(Y - E(Y)))
Var(W*X) == Var(W)*Var(X) + Var(W)*E(X)**2 + Var(X)*E(W)**2; indep(W, X)
Cov(X, Y) == b*Var(X); Y == a + b*X + Z; indep(X, Z)
E(exp(t*(X + Y))) == E(exp(t*X))*E(exp(t*Y)); indep(X, Y)
E(E(X, Y)) == E(X)
E(f(Y)*X, Y) == f(Y)*E(X, Y)
E(E(X, Y, Z), Y) == E(X, Y)
E(X, Y) == E(X); indep(X, Y)
Var(X) == E(Var(X, Y)) + Var(E(X, Y))
E((Y - E(Y, X))*f(X)) == 0
E(X*Y) == 0; E(X, Y) == 0
E((X - a)**2) == s; E(X) == a; Var(X) == s
E(Sum(i, T[i], 1, k)/k) == a; All(i, E(T[i]) == a, Integers)
Var(Sum(i, T[i], 1, k)) == Sum(i, Var(T[i]), 1, k); family(T)
Var(Sum(i, T[i], 1, k)) == Sum(i, Sum(j, Cov(T[i], T[j]), 1, k), 1, k)
E(Sum(i, (T[i] - Sum(j, T[j], 1, k)/k)**2, 1, k)) == (k - 1)*s; family(T); All(i, E(T[i]) == a, Integers); All(i,
    Var(T[i]) == s, Integers)
Var(Sum(i, T[i], 1, k)/k) == s/k; family(T); All(i, follows(T[i], NormalLaw(a, s)), 1, k)
E(-log(s) - (Z - a)**2/(2*s**2) + Z**2/2) == -log(s) + (s**2 + a**2 - 1)/2; follows(Z, NormalLaw(a, s**2)); s > 0
E(exp(t*X)) == exp(a*t + s*t**2/2); follows(X, NormalLaw(a, s))
Var(X) == a/b**2; follows(X, GammaLaw(a, b))
Var(X) == a*b/((a + b + 1)*(a + b)**2); follows(X, BetaLaw(a, b))
Var(X) == k*p*(1 - p); follows(X, BinomialLaw(k, p))
Var(X) == p*(1 - p); follows(X, BernoulliLaw(p))
Var(X) == l; follows(X, PoissonLaw(l))
Var(X) == (b - a)**2/12; follows(X, UniformLaw(a, b))
Pr(X > t) == exp(-l*t); follows(X, ExponentialLaw(l)); t > 0
E(f(X)) == Int(x, f(x)*pdf(x, NormalLaw(0, 1)), -oo, oo); follows(X, NormalLaw(0, 1))
Pr(X > 0 or Y > 0) == Pr(X > 0) + Pr(Y > 0) - Pr(X > 0 and Y > 0)
Pr(X > a) == 1 - Pr(X <= a)
Pr(X > s + t, X > s) == Pr(X > s + t)/Pr(X > s); t > 0
Pr(a < X <= b) == Pr(X <= b) - Pr(X <= a); a < b
Pr((X - a)/s <= z) == Pr(X <= a + s*z); s > 0
Pr(X + Y == z) == Pr(X == z - Y)
Pr(X > 0, Y > 0) == Pr(Y > 0, X > 0)*Pr(X > 0)/Pr(Y > 0)
E(X) == Sum(x, x*Pr(X == x), Values(X))
E(X**2) == Int(x, x**2*Law(X, x), Values(X))
Pr(Y == y) == Sum(x, Pr(X == x and Y == y), Values(X))
Var(A*U + v) == A*Var(U)*A.T
Var(v.T*U) == v.T*Var(U)*v
E(U.T*A*U) == trace(A*Var(U)) + E(U).T*A*E(U)
E((U - v).T*P**-1*(U - v)) == n; follows(U, NormalLaw(v, P))
p_(t, given=[y]) == p_(y, given=[t])*p_(t)/p_(y)
p_(y) == Int(t, p_(y, given=[t])*p_(t))
Sum(x, Sum(y, p_(x, y)*log(p_(x)))) == Sum(x, p_(x)*log(p_(x)))
log(p_(x)) == Int(z, q_(z)*log(p_(x, z)/q_(z))) + Int(z, q_(z)*log(q_(z)/p_(z, given=[x])))
propto(p_(t, given=[y]), p_(y, given=[t])*p_(t), t)
p_(t, given=[x, y]) == p_(t, given=[x])*p_(t, given=[y])/p_(t)*p_(x)*p_(y)/p_(x, y); p_(x, y, given=[t]) == p_(x,
    given=[t])*p_(y, given=[t])
Int(w, c*pdf(w, NormalLaw(v, P))) == c
Int(x, pdf(x, BetaLaw(a + 1, b)), 0, 1) == 1; a > 0
pdf(u, NormalLaw(v, (t*P)**-1)) == sqrt(det(t*P)/(2*pi)**n)*exp(-t/2*(u - v).T*P*(u - v)); t > 0; pd(P)
"""

NEAR_MISSES = """
E(X*Y) == E(X)*E(Y)
E(X**2) == E(X)**2
E(f(X)) == f(E(X))
E(X*Y*Z) == E(X)*E(Y)*E(Z); indep(X, Y); indep(Y, Z); indep(X, Z)
E(X*Y, Z) == E(X, Z)*E(Y, Z); indep(X, Y)
E(X, Y) == E(X)
E(E(X, Y), Z) == E(X, Z)
E(X*E(X, Y)) == E(X**2)
E(X) == X
E(abs(X)) == abs(E(X))
E(abs(X))*indicator(X > 0) == E(X)*indicator(X > 0)
E(T[i]*T[j]) == E(T[i])*E(T[j]); family(T)
Var(Sum(i, T[i], 1, k)) == Sum(i, Var(T[i]), 1, k)
E(Sum(i, T[i], 1, X)) == Sum(i, E(T[i]), 1, X)
E(X) == 5; Var(X) == -1; E(X**2) == 24; E(X) > 0
E(1/X) == 1/a; follows(X, NormalLaw(a, s))
Pr(X > a) == 1 - Pr(X < a)
Pr(X > s + t, X > s) == Pr(X > s + t)/Pr(X > s)
Pr(s*X <= z) == Pr(X <= z/s)
Var(A*U) == A.T*Var(U)*A
p_(x, y) == p_(x)*p_(y)
p_(x) <= 1
p_(x) == q_(x)
Int(t, p_(y, given=[t])) == p_(y)
Sum(x, p_(x), Named(K)) == 1
Int(x, pdf(x, NormalLaw(0, 1)), 0, oo) == 1
"""


@each(TRUE)
def test_is_proved(line):
    assert proof_of(line) is not None


@each(NEAR_MISSES)
def test_is_not_proved(line):
    assert proof_of(line) is None
