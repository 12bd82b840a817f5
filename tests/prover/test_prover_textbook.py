"""Steps of standard derivations, which mix the fields."""

from prover_notation import each, proof_of

TRUE = """
norm(u[t + 1] - w)**2 == norm(u[t] - w)**2 - 2*h*v.T*(u[t] - w) + h**2*norm(v)**2; All(k, u[k + 1] == u[k] - h*v,
    Integers)
Sum(t, v.T*(u[t] - w), 1, k) <= Sum(t, norm(u[t] - w)**2 - norm(u[t + 1] - w)**2, 1, k)/(2*h) + h*k*g**2/2; All(k,
    u[k + 1] == u[k] - h*v, Integers); h > 0; norm(v) <= g
Prod(i, E(exp(l*T[i])), 1, k) == (1 - p + p*exp(l))**k; All(i, follows(T[i], BernoulliLaw(p)), Integers)
(1 - p + p*exp(l))**k <= exp(k*p*(exp(l) - 1)); 0 <= p <= 1; k >= 1; l > 0
E(A*(B*v + U)) == A*B*v; E(U) == 0
d(w, Sum(i, -y[i]*log(1/(1 + exp(-w.T*u[i]))) - (1 - y[i])*log(1 - 1/(1 + exp(-w.T*u[i]))), 1, k)) == Sum(i, (1/(1 +
    exp(-w.T*u[i])) - y[i])*u[i], 1, k)
partial(-Sum(i, y[i]*log(exp(z[i])/Sum(l, exp(z[l]), 1, k)), 1, k), z[j]) == exp(z[j])/Sum(l, exp(z[l]), 1, k) -
    y[j]; Sum(i, y[i], 1, k) == 1
d(v, Sum(i, (u[i] - v).T*A**-1*(u[i] - v), 1, k)) == -2*A**-1*Sum(i, u[i] - v, 1, k); pd(A)
d(A, -k/2*log(det(A)) - trace(A**-1*B)/2) == -k/2*A**-1 + A**-1*B*A**-1/2; pd(A); symmetric(B)
d(A, trace(A.T*A)) == 2*A
d(A, u.T*A*v) == u*v.T
d(t, log(det(A + t*B))) == trace((A + t*B)**-1*B)
d(u, u.T*A*u/(u.T*u)) == 2*(A*u - u.T*A*u/(u.T*u)*u)/(u.T*u); symmetric(A)
det(A + u*v.T) == det(A)*(1 + v.T*A**-1*u)
det(I + F*G.T) == det(Im + G.T*F)
det(Q*A*Q.T) == det(A); orthogonal(Q)
det(P**-1*A*P - l*I) == det(A - l*I)
trace(P**-1*A*P) == trace(A)
(P*D*P**-1)**3 == P*D**3*P**-1
Q.T*Q*u == u; Q.T*Q == I
norm(Q*u)**2 == norm(u)**2; Q.T*Q == I
norm(Q*u) == norm(u); Q.T*Q == I
(I - P)*(I - P) == I - P; P*P == P
(I - 2*u*u.T)*(I - 2*u*u.T) == I; u.T*u == 1
(I - 2*u*u.T)*(I - 2*u*u.T) == I; norm(u) == 1
A**-1*v == v/l; A*v == l*v
(I - A)*(I + A + A**2) == I - A**3
u.T*A*u == 0; A.T == -A
iff(C*A*C == I, A == C**-1*C**-1)
iff(A == C**-1*C**-1, A**-1 == C*C)
P - P*F*(F.T*P*F + S)**-1*F.T*P == (P**-1 + F*S**-1*F.T)**-1
P*F*(F.T*P*F + S)**-1 == (P**-1 + F*S**-1*F.T)**-1*F*S**-1
u.T*A*u - 2*v.T*u == (u - A**-1*v).T*A*(u - A**-1*v) - v.T*A**-1*v; pd(A)
norm(A)**2 == Sum(i, Sum(j, entry(A, i, j)**2, 1, n), 1, n)
entry(A*B, i, j) == Sum(k, entry(A, i, k)*entry(B, k, j), 1, n)
Sum(i, (u[i] - Sum(j, u[j], 1, k)/k)*(u[i] - Sum(j, u[j], 1, k)/k).T, 1, k) == Sum(i, u[i]*u[i].T, 1, k) - Sum(j,
    u[j], 1, k)*Sum(j, u[j], 1, k).T/k
norm(u - h*v - w)**2 == norm(u - w)**2 - 2*h*v.T*(u - w) + h**2*norm(v)**2
norm(u - w)**2 - 2*h*v.T*(u - w) + h**2*norm(v)**2 <= norm(u - w)**2 - 2*h*v.T*(u - w) + h**2*g**2; norm(v) <= g
abs(u.T*v) <= norm(u)*norm(v)
Sum(i, Sum(j, (x[i] - x[j])**2, 1, k), 1, k) == 2*k*Sum(i, x[i]**2, 1, k) - 2*Sum(i, x[i], 1, k)**2
Sum(i, x[i], 1, k)**2 == Sum(i, x[i]**2, 1, k) + Sum(i, Sum(j, x[i]*x[j], Without(Range(1, k), i)), 1, k)
Sum(i, x[i], 1, k)/k == Sum(i, x[i], 1, k - 1)/(k - 1) + (x[k] - Sum(i, x[i], 1, k - 1)/(k - 1))/k
Sum(i, a[i]*(b[i + 1] - b[i]), 1, k) == a[k]*b[k + 1] - a[1]*b[1] - Sum(i, b[i]*(a[i] - a[i - 1]), 2, k)
Sum(k, k*p*(1 - p)**(k - 1), 1, oo) == 1/p; 0 < p < 1
Sum(k, k*p*(1 - p)**(k - 1), 1, oo) == 1/p; 0 < p <= 1
Sum(k, exp(t*k)*exp(-l)*l**k/factorial(k), 0, oo) == exp(l*(exp(t) - 1)); l > 0
Sum(k, binomial(l, k)*(p*exp(t))**k*(1 - p)**(l - k), 0, l) == (1 - p + p*exp(t))**l; 0 < p < 1
Sum(k, exp(-b*(k + 1/2)), 0, oo) == 1/(2*sinh(b/2)); b > 0
Sum(k, (-1)**k*x**(2*k)/factorial(2*k), 0, oo) == cos(x)
Sum(k, binomial(k + r - 1, k)*(1 - p)**k, 0, oo) == p**-r; 0 < p < 1; r > 0
Sum(k, 2**k, 0, l) == 2**(l + 1) - 1
Sum(k, k*2**-k, 1, l) == 2 - (l + 2)/2**l
Sum(k, 1/((2*k - 1)*(2*k + 1)), 1, l) == l/(2*l + 1)
Sum(k, sqrt(k + 1) - sqrt(k), 1, l) == sqrt(l + 1) - 1
Sum(k, log(1 + 1/k), 1, l) == log(l + 1)
Sum(k, exp(J*k*t), 0, l - 1) == (1 - exp(J*l*t))/(1 - exp(J*t))
Sum(i, 1/i, 1, k) <= k
Sum(t, f(x[t]) - f(x[t + 1]), 0, k - 1) <= f(x[0]) - c; All(x, f(x) >= c, Reals)
Prod(i, 1 - 1/i**2, 2, k) == (k + 1)/(2*k)
Prod(i, 1 - x[i], 1, k) <= exp(-Sum(i, x[i], 1, k)); All(i, 0 < x[i] < 1, Integers)
log(Sum(i, exp(x[i]), 1, k)) == c + log(Sum(i, exp(x[i] - c), 1, k))
Int(x, x**k*exp(-x), 0, oo) == k*Int(x, x**(k - 1)*exp(-x), 0, oo); k > 0
Int(x, sqrt(1 - x**2), -1, 1) == pi/2
Int(x, sin(k*x)*sin(l*x), 0, pi) == 0; k in Range(1, oo); l in Range(1, oo); k != l
Int(x, sin(k*pi*x/l)**2, 0, l) == l/2; k in Range(1, oo); l > 0
Int(r, r*exp(-r**2/2), 0, oo) == 1
Int(x, Int(y, exp(-x**2 - y**2), -oo, oo), -oo, oo) == Int(t, Int(r, exp(-r**2)*r, 0, oo), 0, 2*pi)
Int(x, log(x), 1, t) == t*log(t) - t + 1; t > 1
Int(x, x*a*b**a/x**(a + 1), b, oo) == a*b/(a - 1); a > 1; b > 0
Int(x, tan(x), 0, pi/4) == log(2)/2
Int(x, exp(-x)/(1 + exp(-x))**2, -oo, oo) == 1
Int(x, exp(t*x)*l*exp(-l*x), 0, oo) == l/(l - t); t < l; l > 0
Int(x, abs(x)*pdf(x, NormalLaw(0, s**2)), -oo, oo) == s*sqrt(2/pi); s > 0
-Int(x, pdf(x, NormalLaw(a, s**2))*log(pdf(x, NormalLaw(a, s**2))), -oo, oo) == log(2*pi*e*s**2)/2
Int(x, pdf(x, NormalLaw(a, s)), -oo, oo) == Int(x, pdf(x, NormalLaw(0, 1)), -oo, oo)
Int(x, exp(-x**2/2), t, oo) <= Int(x, x/t*exp(-x**2/2), t, oo); t > 0
Int(x, sin(x)**3, 0, pi) == 4/3
Int(x, 1/sqrt(x), 0, 1) == 2
Int(x, exp(-x**2), 0, oo) == sqrt(pi)/2
Int(x, 1/(a**2 + x**2), 0, oo) == pi/(2*a); a > 0
d(t, Int(x, p_(x, given=[t])*f(x))) == Int(x, p_(x, given=[t])*d(t, log(p_(x, given=[t])))*f(x))
Int(x, d(t, p_(x, given=[t]))) == 0
d(t, d(t, a*cos(k*t + p))) == -k**2*a*cos(k*t + p)
d(t, exp(-x**2/(4*t))/sqrt(t)) == d(x, d(x, exp(-x**2/(4*t))/sqrt(t))); t > 0
d(x, a**x) == a**x*log(a); a > 0
d(x, abs(x)) == sign(x); x != 0
d(x, Sum(k, x**k, 0, oo)) == Sum(k, k*x**(k - 1), 1, oo); abs(x) < 1
Lim(k, k*(a**(1/k) - 1), oo) == log(a); a > 0
Lim(k, binomial(k, 2)*(l/k)**2, oo) == l**2/2
Lim(k, Sum(i, i**2, 1, k)/k**3, oo) == 1/3
Lim(x, (1 + x)**(1/x), 0) == e
Lim(x, (exp(x) - 1 - x)/x**2, 0) == 1/2
Lim(b, Int(x, exp(-x), 0, b), oo) == 1
Lim(x, log(x)/x, oo) == 0
Lim(k, k**(1/k), oo) == 1
E(X*(X - 1)) == l**2; follows(X, PoissonLaw(l))
E(exp(X)) == exp(a + s**2/2); follows(X, NormalLaw(a, s**2))
E((a + s*Z)**2) == a**2 + s**2; follows(Z, NormalLaw(0, 1))
E(Z**4) == 3; follows(Z, NormalLaw(0, 1))
E((Y - f(X))**2) == E((Y - E(Y, X))**2) + E((E(Y, X) - f(X))**2)
Cov(X, Y) == E(Cov(X, Y, Z)) + Cov(E(X, Z), E(Y, Z))
Var(X + Y) == Var(X) + Var(Y); Cov(X, Y) == 0
Var(Sum(i, c[i]*T[i], 1, k)) == s*Sum(i, c[i]**2, 1, k); family(T); All(i, Var(T[i]) == s, Integers)
E(exp(t*Sum(i, T[i], 1, k))) == Prod(i, E(exp(t*T[i])), 1, k); family(T)
E(Prod(i, T[i], 1, k)) == Prod(i, E(T[i]), 1, k); family(T); All(i, T[i] > 0, Integers)
E(norm(U - v)**2) == trace(Var(U)) + norm(E(U) - v)**2
E(norm(w - h*U)**2) == norm(w)**2 - 2*h*w.T*v + h**2*E(norm(U)**2); E(U) == v
Pr(X > 0 and Y > 0) == Pr(X > 0)*Pr(Y > 0); indep(X, Y)
Pr(max(X, Y) <= t) == Pr(X <= t and Y <= t)
Pr(X >= a) == Pr(exp(t*X) >= exp(t*a)); t > 0
Pr(abs(X) <= a) == Pr(-a <= X <= a)
Pr(X**2 <= y) == Pr(-sqrt(y) <= X <= sqrt(y)); y > 0
E(abs(X)) <= sqrt(E(X**2))
abs(E(X)) <= E(abs(X))
E(X) == E(X, Y > 0)*Pr(Y > 0) + E(X, Y <= 0)*Pr(Y <= 0)
Sum(x, Sum(y, p_(x, y)*log(p_(y, given=[x])))) == Sum(x, p_(x)*Sum(y, p_(y, given=[x])*log(p_(y, given=[x]))))
(cos(t) + J*sin(t))**3 == cos(3*t) + J*sin(3*t)
abs(1 - exp(J*t))**2 == 4*sin(t/2)**2
log(x + sqrt(x**2 + 1)) == -log(sqrt(x**2 + 1) - x)
log(1 + exp(x)) - x == log(1 + exp(-x))
sqrt(3 + 2*sqrt(2)) == 1 + sqrt(2)
a**(log(b)/log(a)) == b; a > 1; b > 0
implies(y == (exp(x) - exp(-x))/2, x == log(y + sqrt(y**2 + 1)))
implies(y == tanh(x), x == log((1 + y)/(1 - y))/2)
iff(a*x**2 + b*x + c == 0, (x + b/(2*a))**2 == (b**2 - 4*a*c)/(4*a**2))
implies(a*(1 + r)**k == 2*a, k == log(2)/log(1 + r)); a > 0; r > 0
iff(sqrt(x + 1) == y, x == y**2 - 1); y > 0
log(1 + x) <= x - x**2/2 + x**3/3; x > 0
exp(-x) <= 1 - x + x**2/2; x >= 0
(1 + x)**k >= 1 + k*x; x > -1; k >= 1
x*log(x) >= x - 1; x > 0
a**t*b**(1 - t) <= t*a + (1 - t)*b; a > 0; b > 0; 0 < t < 1
log(1 - x) >= -2*x; 0 <= x <= 1/2
(1 - h)**(k + 1)*c <= (1 - h)**k*c; 0 < h < 1; c > 0
sqrt(k + 1) - sqrt(k) <= 1/(2*sqrt(k)); k >= 1
x[t + 1] <= r**2*x[t - 1]; All(k, x[k + 1] <= r*x[k], Integers); r > 0
"""

NEAR_MISSES = """
Sum(i, Sum(j, x[j], 1, i), 1, k) == Sum(j, (k - j)*x[j], 1, k)
Int(x, abs(x), 1, 0) == 1/2
Int(x, 1/x, a, b) == log(abs(b)) - log(abs(a))
Int(x, 1/cos(x)**2, 0, pi) == 0
Int(x, 1/(2 + cos(x)), 0, 2*pi) == 0
Int(x, sin(k*x), 0, pi) == (1 - cos(k*pi))/k + indicator(k == 0) + 1
Int(x, x**k, -1, 1) == 0; k in Integers
Int(x, sqrt(x**2), -1, 1) == 0
Int(x, d(x, arctan(1/x)), -1, 1) == pi/2
Int(x, cos(k*x)*cos(l*x), 0, pi) == 0; k in Range(1, oo); l in Range(1, oo)
offset(sign(x), 0, x); x != 0
offset(arctan(x), -arctan(1/x), x)
propto(abs(x), x, x)
(-8)**(1/3) == 2
((-1)**2)**(1/2) == -1
sqrt(x)*sqrt(y) == sqrt(x*y) + 0*z; x < 0; y < 0
(x*y)**a == x**a*y**a
(x**a)**b == x**(a*b)
x**k*y == 0; x*y == 0
implies(x**k == 0, x == 1)
implies(x**k == y**k, x == y)
implies(sin(x) == sin(y), x == y)
implies(f(x) == f(y), x == y)
implies(E(X) == 0, X == 0)
implies(X == 0, E(X**2) == 1)
E(X*indicator(X > 0)) == E(X)*Pr(X > 0)
E(X, X > 0) == E(X)
E(1/X, X > 0) == 1/E(X, X > 0)
Var(X, Y) == Var(X)
E(X*Y) == 0; E(X) == 0
E(T[X]) == a; All(i, E(T[i]) == a, Integers)
E(X*T[i]) == E(X)*E(T[i]); family(T)
Cov(T[i], T[i + k]) == 0; family(T)
u.T*A*A*u >= 0
trace(A*A) >= 0
det(A) > 0; symmetric(A); invertible(A)
(F.T*F)**-1*F.T*F*S == S.T
(A**2)**(1/2) == A; symmetric(A)
A**k*B == B*A**k; k > 0
(A*B)**k == A**k*B**k; k > 0
(A + B).T == A + B; symmetric(A)
u == 0; A*u == 0
norm(A*u) == norm(A)*norm(u)
d(u, u.T*A*v) == A.T*v
Prod(i, x, 1, k) == x**k + indicator(x == 0)
Prod(i, -1, 1, k) == 1
Prod(i, i - 3, 1, k) != 0
Sum(k, 1/k, 1, oo) == Sum(k, 1/(k + 1), 1, oo)
Sum(k, x[k], 1, oo) - Sum(k, x[k], 1, oo) == 1
Lim(k, (-1)**k, oo) == 0
Lim(x, x*sin(1/x), 0) == 1
Lim(x, floor(x), 1) == 1
Lim(x, x**a, oo) == 0
LimAbove(x, x**a, 0) == 0; a >= 0
binomial(k, 2) > 0
gamma(x + 1) == x*gamma(x) + 1/gamma(0)
k > 0; k in Integers; k*k > 0
k >= 1; k > 0
x > 0; All(i, x > 0, Named(K))
Sum(i, x[i], Named(K)) > 0; All(i, x[i] > 0, Integers)
det(c*I + F*G.T) == det(c*Im + G.T*F)
iff(C*A == I, A == C)
implies(F*beta == u, beta == F.T*u)
Sum(k, x**(2*k)/factorial(2*k), 0, oo) == cos(x)
Int(x, x*a*b**a/x**(a + 1), b, oo) == a*b/(a - 1); 0 < a < 1; b > 0
Int(t, d(t, p_(x, given=[t]))) == 0
E(exp(t*Sum(i, T[i], 1, k))) == Prod(i, E(exp(t*T[i])), 1, k)
E(exp(X*Sum(i, T[i], 1, k))) == Prod(i, E(exp(X*T[i])), 1, k); family(T)
E(exp(Sum(i, T[i]*T[1], 1, k))) == Prod(i, E(exp(T[i]*T[1])), 1, k); family(T)
Pr(min(X, Y) <= t) == Pr(X <= t and Y <= t)
Pr(X >= a) == Pr(exp(t*X) >= exp(t*a))
exp(-x) <= 1 - x + x**2/2
log(1 + x) >= x - x**2/2
(1 + x)**k >= 1 + k*x; x > -1; k > 0
a**t*b**(1 - t) <= t*a + (1 - t)*b; a > 0; b > 0
tan(x) >= x; x > 0
Sum(t, g**t*r[t], 0, oo) <= c/(1 - g); -1 < g < 1; All(t, r[t] <= c, Integers)
"""


@each(TRUE)
def test_is_proved(line):
    assert proof_of(line) is not None


@each(NEAR_MISSES)
def test_is_not_proved(line):
    assert proof_of(line) is None
