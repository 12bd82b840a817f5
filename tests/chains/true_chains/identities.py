"""The identities from which chains are made.

A name says what it stands for: see `symbols.KINDS`. One that starts with `_` is a hole: see `holes.HOLES`.
`num(…)` is worked out once the holes are filled. Equations joined by `=>` follow one from another.
"""
# ruff: noqa: E501 - one identity to a line

_ALGEBRA = """
(_u + _v)**2 == (_u + _v)*(_u + _v) == _u**2 + 2*_u*_v + _v**2
(_u - _v)**2 + 4*_u*_v == _u**2 + 2*_u*_v + _v**2 == (_u + _v)**2
(_u + _v)*(_u - _v) == _u**2 - _u*_v + _v*_u - _v**2 == _u**2 - _v**2
(_u + _k)**3 == (_u + _k)*(_u**2 + num(2*_k)*_u + num(_k**2)) == _u**3 + num(3*_k)*_u**2 + num(3*_k**2)*_u + num(_k**3)
_u**3 - _v**3 == _u**2*(_u - _v) + _v*(_u**2 - _v**2) == (_u - _v)*(_u**2 + _u*_v + _v**2)
(_u + _k)*(_u - _l) == _u**2 - _l*_u + _k*_u - num(_k*_l) == _u*(_u + _k) - _l*(_u + _k)
_u/_g + _v/_h == _u*_h/(_g*_h) + _v*_g/(_g*_h) == (_u*_h + _v*_g)/(_g*_h)
1/_g - 1/(_g + _k) == (_g + _k - _g)/(_g*(_g + _k)) == _k/(_g**2 + _k*_g)
1/(1/_g + 1/_h) == 1/((_g + _h)/(_g*_h)) == _g*_h/(_g + _h)
_g*x**2 + _u*x + _v == _g*(x**2 + _u/_g*x) + _v == _g*(x + _u/(2*_g))**2 + _v - _u**2/(4*_g)
_u + _g/(_g + _h)*(_v - _u) == ((_g + _h)*_u + _g*_v - _g*_u)/(_g + _h) == (_h*_u + _g*_v)/(_g + _h)
1/(sqrt(_g + _k) + sqrt(_g)) == (sqrt(_g + _k) - sqrt(_g))/(_g + _k - _g) == (sqrt(_g + _k) - sqrt(_g))/_k
sqrt(num(_k**2)*_g*_h**2) == _k*sqrt(_g*_h**2) == _k*_h*sqrt(_g)
sqrt(_u**2*_g) == sqrt(_u**2)*sqrt(_g) == abs(_u)*sqrt(_g)
(_g**_k)**_l/_g == _g**num(_k*_l)/_g == _g**num(_k*_l - 1)
(a**2 + b**2)*(_u**2 + _v**2) == (a*_u - b*_v)**2 + (a*_v + b*_u)**2
y == _g*x + c => y - c == _g*x => x == (y - c)/_g
y == (x - a)/_g => _g*y == x - a => x == a + _g*y
y == _k*(x + a) - _l*b => y + _l*b == _k*x + _k*a => x == (y + _l*b)/_k - a
"""

_EXPLOG = """
log(_g*_h**_k) == log(_g) + log(_h**_k) == log(_g) + _k*log(_h)
log(_g/_h) + log(_h) == log(_g) - log(_h) + log(_h) == log(_g)
exp(_u)*exp(_v)**_k == exp(_u)*exp(_k*_v) == exp(_u + _k*_v)
log(1 + exp(_u)) == log(exp(_u)*(exp(-_u) + 1)) == _u + log(1 + exp(-_u))
1 - 1/(1 + exp(-_u)) == exp(-_u)/(1 + exp(-_u)) == 1/(1 + exp(_u))
log(exp(-_u**2/(2*s**2))/sqrt(2*pi*s**2)) == -_u**2/(2*s**2) - log(sqrt(2*pi*s**2)) == -_u**2/(2*s**2) - log(2*pi)/2 - log(s)
_g**a*_g**b == exp(a*log(_g))*exp(b*log(_g)) == _g**(a + b)
a*log(q) + (1 - a)*log(1 - q) == a*(log(q) - log(1 - q)) + log(1 - q) == a*log(q/(1 - q)) + log(1 - q)
exp(_k*log(_g) - log(_h)) == exp(_k*log(_g))/_h == _g**_k/_h
(sin(_u) + cos(_u))**2 == sin(_u)**2 + 2*sin(_u)*cos(_u) + cos(_u)**2 == 1 + sin(2*_u)
cos(2*_u) == cos(_u)**2 - sin(_u)**2 == 1 - 2*sin(_u)**2
sin(_u + _v) - sin(_u - _v) == 2*cos(_u)*sin(_v)
cos(_u + _v) + sin(_u)*sin(_v) == cos(_u)*cos(_v) == (cos(_u + _v) + cos(_u - _v))/2
1 + tan(x)**2 == (cos(x)**2 + sin(x)**2)/cos(x)**2 == 1/cos(x)**2
tanh(_u) == (exp(_u) - exp(-_u))/(exp(_u) + exp(-_u)) == 1 - 2/(exp(2*_u) + 1)
cosh(_u)**2 + sinh(_u)**2 == (exp(2*_u) + exp(-2*_u))/2 == cosh(2*_u)
y == _g*exp(a*x) => y/_g == exp(a*x) => a*x == log(y/_g)
y == log(q/(1 - q)) => exp(y)*(1 - q) == q => q == exp(y)/(1 + exp(y))
"""

_SUMS = """
Sum(a*_ui + _k*_vi, i, 1, n) == Sum(a*_ui, i, 1, n) + Sum(_k*_vi, i, 1, n) == a*Sum(_ui, i, 1, n) + _k*Sum(_vi, i, 1, n)
Sum((_ui - c)**2, i, 1, n) == Sum(_ui**2 - 2*c*_ui + c**2, i, 1, n) == Sum(_ui**2, i, 1, n) - 2*c*Sum(_ui, i, 1, n) + n*c**2
Sum((u[i] - mean)**2, i, 1, n) == Sum(u[i]**2, i, 1, n) - 2*mean*Sum(u[i], i, 1, n) + n*mean**2 == Sum(u[i]**2, i, 1, n) - n*mean**2
Sum((u[i] - mean)*_u, i, 1, n) == _u*(Sum(u[i], i, 1, n) - n*mean) == 0
Sum(Sum(_ui*v[j], j, 1, n), i, 1, n) == Sum(Sum(_ui*v[j], i, 1, n), j, 1, n) == Sum(_ui, i, 1, n)*Sum(v[j], j, 1, n)
Sum(u[i + 1] - u[i], i, 1, n - 1) == Sum(u[i], i, 2, n) - Sum(u[i], i, 1, n - 1) == u[n] - u[1]
Sum(u[i]**_k, i, 1, n) == u[1]**_k + Sum(u[i]**_k, i, 2, n) == u[1]**_k + Sum(u[j + 1]**_k, j, 1, n - 1)
Sum(_k*i + _u, i, 1, n) == _k*Sum(i, i, 1, n) + n*_u == _k*n*(n + 1)/2 + n*_u
Sum(i*(i + _k), i, 1, n) == Sum(i**2, i, 1, n) + _k*Sum(i, i, 1, n) == n*(n + 1)*(2*n + 1)/6 + _k*n*(n + 1)/2
Sum(_k/(i*(i + 1)), i, 1, n) == _k*Sum(1/i - 1/(i + 1), i, 1, n) == _k*n/(n + 1)
Sum(_u*q**i, i, 0, n) == _u*Sum(q**i, i, 0, n) == _u*(1 - q**(n + 1))/(1 - q)
Sum(_u*q**(i + _k), i, 0, oo) == _u*q**_k*Sum(q**i, i, 0, oo) == _u*q**_k/(1 - q)
Sum(t**i/fact(i)*exp(-t)*_u, i, 0, oo) == _u*exp(-t)*Sum(t**i/fact(i), i, 0, oo) == _u
log(Prod(_g*w[i]**_k, i, 1, n)) == Sum(log(_g*w[i]**_k), i, 1, n) == n*log(_g) + _k*Sum(log(w[i]), i, 1, n)
Prod(t*exp(-t*_ui), i, 1, n) == t**n*Prod(exp(-t*_ui), i, 1, n) == t**n*exp(-t*Sum(_ui, i, 1, n))
Prod(w[i + 1]/w[i], i, 1, n - 1) == Prod(w[i], i, 2, n)/Prod(w[i], i, 1, n - 1) == w[n]/w[1]
"""

_SPECIAL = """
gamma(_g + 2) == (_g + 1)*gamma(_g + 1) == _g*(_g + 1)*gamma(_g)
beta(_g + 1, _h)/beta(_g, _h) == gamma(_g + 1)*gamma(_g + _h)/(gamma(_g)*gamma(_g + _h + 1)) == _g/(_g + _h)
beta(_g, _h + 1) + beta(_g + 1, _h) == beta(_g, _h)*(_h/(_g + _h) + _g/(_g + _h)) == beta(_h, _g)
log(beta(_g, _h)) == log(gamma(_g)*gamma(_h)/gamma(_g + _h)) == log(gamma(_g)) + log(gamma(_h)) - log(gamma(_g + _h))
fact(n + _k)/fact(n + num(_k - 1)) == gamma(n + num(_k + 1))/gamma(n + _k) == n + _k
binom(n + _k, _k) == fact(n + _k)/(fact(_k)*fact(n)) == binom(n + _k, n)
binom(n + _k, n) + binom(n + _k, n + 1) == binom(n + num(_k + 1), n + 1)
_k*binom(n + _k, _k) == fact(n + _k)/(fact(num(_k - 1))*fact(n)) == (n + _k)*binom(n + num(_k - 1), num(_k - 1))
digamma(_g + 2) - digamma(_g) == digamma(_g + 1) + 1/(_g + 1) - digamma(_g) == 1/_g + 1/(_g + 1)
_u*gamma(5/2) == 3/2*_u*gamma(3/2) == 3/4*_u*sqrt(pi)
1 - (1 + erf(-_u))/2 == (1 - erf(-_u))/2 == (1 + erf(_u))/2
Sum(binom(n, i)*r**i*_g**(n - i), i, 0, n) == (r + _g)**n
"""

_CALCULUS = """
D(_fx*_gx, x) == D(_fx, x)*_gx + _fx*D(_gx, x) == _dfx*_gx + _fx*_dgx
D(exp(_fx), x) == exp(_fx)*D(_fx, x) == _dfx*exp(_fx)
D(log(1 + _fx**2), x) == D(_fx**2, x)/(1 + _fx**2) == 2*_fx*_dfx/(1 + _fx**2)
D(_fx/(r + x**2), x) == (_dfx*(r + x**2) - 2*x*_fx)/(r + x**2)**2 == _dfx/(r + x**2) - 2*x*_fx/(r + x**2)**2
D(f(x)**_k*_gx, x) == _k*f(x)**num(_k - 1)*df(x)*_gx + f(x)**_k*_dgx
D(f(_fx), x) == df(_fx)*D(_fx, x) == df(_fx)*_dfx
D(Sum((_ui - x*v[i])**2, i, 1, n), x) == -2*Sum(v[i]*(_ui - x*v[i]), i, 1, n) == 2*x*Sum(v[i]**2, i, 1, n) - 2*Sum(_ui*v[i], i, 1, n)
D(-n*log(t) - a**2/(_k*t**2), t) == -n/t + 2*a**2/(_k*t**3) == (2*a**2 - _k*n*t**2)/(_k*t**3)
D(log(gamma(t)) - t*log(r), t) == digamma(t) - log(r)
Int(a*z**_k + _u, z, 0, t) == a*Int(z**_k, z, 0, t) + _u*t == a*t**num(_k + 1)/num(_k + 1) + _u*t
Int(z*exp(-r*z), z, 0, t) == -t/r*exp(-r*t) + 1/r*Int(exp(-r*z), z, 0, t) == (1 - (1 + r*t)*exp(-r*t))/r**2
Int(_u/(z + r), z, 0, t) == _u*(log(t + r) - log(r)) == _u*log(1 + t/r)
Int(_u*cos(_k*z), z, 0, t) == _u/_k*Int(cos(z), z, 0, _k*t) == _u*sin(_k*t)/_k
Int(z**_k*exp(-r*z), z, 0, oo) == gamma(num(_k + 1))/r**num(_k + 1) == fact(_k)/r**num(_k + 1)
Int(_u*exp(-r*(z - a)**2), z, -oo, oo) == _u*Int(exp(-r*z**2), z, -oo, oo) == _u*sqrt(pi/r)
Int(z**r*(1 - z)**_k, z, 0, 1) == beta(r + 1, num(_k + 1)) == gamma(r + 1)*fact(_k)/gamma(r + num(_k + 2))
Int(a*f(z) + _k*z, z, 0, t) == a*Int(f(z), z, 0, t) + _k*t**2/2
lim(sin(_k*z)*_u/z, z, 0) == _k*_u*lim(sin(z)/z, z, 0) == _k*_u
lim((exp(_u*z) - 1)/(_k*z), z, 0) == _u/_k
lim((_u*z**2 + z)/(_g*z**2 + _k), z, oo) == lim((_u + 1/z)/(_g + _k/z**2), z, oo) == _u/_g
"""

_MATRICES = """
T(_M*_N) == T(_N)*T(_M)
(_M + _N)**2 == _M*(_M + _N) + _N*(_M + _N) == _M**2 + _M*_N + _N*_M + _N**2
T(_M*_N + _k*C)*vx == (T(_N)*T(_M) + _k*T(C))*vx == T(_N)*T(_M)*vx + _k*T(C)*vx
inv(A*B)*_M == inv(B)*inv(A)*_M
inv(A)*(A + _k*B)*inv(B) == (I + _k*inv(A)*B)*inv(B) == inv(B) + _k*inv(A)
T(inv(A)*_M) == T(_M)*T(inv(A)) == T(_M)*inv(T(A))
tr(_M*_N*C) == tr(C*_M*_N) == tr(T(_N)*T(_M)*T(C))
tr(inv(A)*_M*A + a*I) == tr(_M*A*inv(A)) + a*n == tr(_M) + a*n
T(vx)*_M*vx == tr(T(vx)*_M*vx) == tr(_M*vx*T(vx))
det(t*_M*T(B)) == t**n*det(_M*T(B)) == t**n*det(_M)*det(B)
det(inv(A)*_M*T(A)) == det(_M)*det(T(A))/det(A) == det(_M)
T(vx - _z)*S*(vx - _z) == T(vx)*S*vx - T(vx)*S*_z - T(_z)*S*vx + T(_z)*S*_z == T(vx)*S*vx - 2*T(vx)*S*_z + T(_z)*S*_z
norm(vy - _M*vx)**2 == T(vy - _M*vx)*(vy - _M*vx) == T(vy)*vy - 2*T(vy)*_M*vx + T(vx)*T(_M)*_M*vx
norm(vx + _z)**2 + norm(vx - _z)**2 == 2*T(vx)*vx + 2*T(_z)*_z == 2*norm(vx)**2 + 2*norm(_z)**2
grad(T(vx)*_M*vx + T(vy)*vx, vx) == _M*vx + T(_M)*vx + vy == (_M + T(_M))*vx + vy
grad(norm(A*vx - _z)**2 + t*T(vx)*vx, vx) == 2*T(A)*(A*vx - _z) + 2*t*vx == 2*(T(A)*A + t*I)*vx - 2*T(A)*_z
"""

_PROBABILITY = """
E(a*_X + _k*_Y + c) == E(a*_X) + E(_k*_Y) + c == a*E(_X) + _k*E(_Y) + c
Var(_X) == E((_X - E(_X))**2) == E(_X**2) - 2*E(_X)*E(_X) + E(_X)**2 == E(_X**2) - E(_X)**2
Var(a*_X - _k*_Y) == Var(a*_X) + Var(_k*_Y) - 2*Cov(a*_X, _k*_Y) == a**2*Var(_X) + num(_k**2)*Var(_Y) - num(2*_k)*a*Cov(_X, _Y)
Cov(_X + _Y, _X - _Y) == Var(_X) - Cov(_X, _Y) + Cov(_Y, _X) - Var(_Y) == Var(_X) - Var(_Y)
Cov(a*_X + b, _Y) == a*Cov(_X, _Y) == a*(E(_X*_Y) - E(_X)*E(_Y))
E((_X - c)**2) == E(_X**2) - 2*c*E(_X) + c**2 == Var(_X) + (E(_X) - c)**2
independent: Var(_X - a*_Y) == Var(_X) + Var(a*_Y) == Var(_X) + a**2*Var(_Y)
independent: E((_X + a)*_Y) == E(_X*_Y) + a*E(_Y) == (E(_X) + a)*E(_Y)
independent: Var(X*Y) == E(X**2*Y**2) - E(X*Y)**2 == E(X**2)*E(Y**2) - E(X)**2*E(Y)**2
E(_X*_Y) == E(E(_X*_Y, Y)) == E(_Y*E(_X, Y))
E(Var(_X, Y)) + Var(E(_X, Y)) == E(_X**2) - E(E(_X, Y)**2) + Var(E(_X, Y)) == Var(_X)
P(F, G) == P(F & G)/P(G) == P(G, F)*P(F)/P(G)
P(F | G) == P(F) + P(G) - P(F & G) == P(F) + P(G)*(1 - P(F, G))
P(F & G & H) == P(F, G & H)*P(G & H) == P(F, G & H)*P(G, H)*P(H)
p([k1], [k2]) == p([k1, k2])/p([k2]) == p([k2], [k1])*p([k1])/p([k2])
log(p([k1, k2], [k3])) == log(p([k1], [k2, k3])*p([k2], [k3])) == log(p([k1], [k2, k3])) + log(p([k2], [k3]))
Over(p([k1], [k2])*p([k2]), k2) == Over(p([k1, k2]), k2) == p([k1])
-Over(Over(p([k1, k2])*log(p([k1], [k2])), k2), k1) == -Over(Over(p([k1, k2])*log(p([k1, k2])), k2), k1) + Over(p([k2])*log(p([k2])), k2)
"""

_INEQUALITIES = """
_u**2 + _v**2 == (_u - _v)**2 + 2*_u*_v >= 2*_u*_v
(_u + _v)**2 == _u**2 + 2*_u*_v + _v**2 <= 2*(_u**2 + _v**2)
_u*_v <= t*_u**2/2 + _v**2/(2*t) < t*_u**2/2 + _v**2/(2*t) + _g
sqrt(_g*_h) <= (_g + _h)/2 < _g + _h
_g/_h + _h/_g == (_g - _h)**2/(_g*_h) + 2 >= 2
1/(_g + _h) < 1/_g <= (1 + _u**2)/_g
abs(_u - _v) <= abs(_u - c) + abs(c - _v) <= abs(_u) + abs(_v) + 2*abs(c)
sqrt(_g + _h) <= sqrt(_g) + sqrt(_h)
(a*_u + b*_v)**2 <= (a**2 + b**2)*(_u**2 + _v**2)
_h*log(_g/_h) <= _h*(_g/_h - 1) == _g - _h
exp(_u)*_g >= (1 + _u)*_g == _g + _u*_g
log(_g + _h) > log(_g) >= 1 - 1/_g
exp(-_g - _u**2) <= exp(-_g) < 1
Sum(_ui*_vi, i, 1, n) <= Sum((_ui**2 + _vi**2)/2, i, 1, n) == Sum(_ui**2, i, 1, n)/2 + Sum(_vi**2, i, 1, n)/2
Sum(_ui*v[i], i, 1, n)**2 <= Sum(_ui**2, i, 1, n)*Sum(v[i]**2, i, 1, n)
abs(Sum(w[i]*_ui, i, 1, n)) <= Sum(abs(w[i]*_ui), i, 1, n) == Sum(w[i]*abs(_ui), i, 1, n)
E(_X)**2 <= E(_X**2) <= E(_X**2 + _Y**2)
exp(E(_X)) <= E(exp(_X))
norm(vx + _z) <= norm(vx) + norm(_z)
"""

FIELDS = {
    field: text.strip().splitlines()
    for field, text in {
        "algebra": _ALGEBRA,
        "explog": _EXPLOG,
        "sums": _SUMS,
        "special": _SPECIAL,
        "calculus": _CALCULUS,
        "matrices": _MATRICES,
        "probability": _PROBABILITY,
        "inequalities": _INEQUALITIES,
    }.items()
}
