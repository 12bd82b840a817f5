"""Matrices of symbolic size, and written-out ones."""

from prover_notation import each, proof_of

TRUE = """
(A*B).T == B.T*A.T
(A*D*A.T)**-1 == (A**-1).T*D**-1*A**-1
A**-1 - B**-1 == A**-1*(B - A)*B**-1
A**-1*(B - A)*B**-1 == B**-1*(B - A)*A**-1
(A + A.T)*u/2 == A*u; symmetric(A)
u.T*A*v == v.T*A.T*u
(u - v).T*A*(u - v) == u.T*A*u - 2*u.T*A*v + v.T*A*v; pd(A)
norm(F*beta - u)**2 == beta.T*F.T*F*beta - 2*u.T*F*beta + u.T*u
norm(c*u) == abs(c)*norm(u)
norm(Q*u) == norm(u); orthogonal(Q)
trace(C.T*B.T*A.T) == trace(B*C*A)
trace(A*u*u.T) == u.T*A*u
trace(F*(F.T*F)**-1*F.T) == m
(I - F*(F.T*F)**-1*F.T)**2 == I - F*(F.T*F)**-1*F.T
(F.T*A**-1*F)**-1*F.T*A**-1*A*((F.T*A**-1*F)**-1*F.T*A**-1).T == (F.T*A**-1*F)**-1; pd(A)
(A + B)**-1*A + (A + B)**-1*B == I
(t*A)**-1 == A**-1/t
(A + F*S*G.T)**-1 == A**-1 - A**-1*F*(S**-1 + G.T*A**-1*F)**-1*G.T*A**-1
(A + u*v.T)**-1 == A**-1 - A**-1*u*v.T*A**-1/(1 + v.T*A**-1*u)
(A**-1 + B**-1)**-1 == A*(A + B)**-1*B
(F.T*F + l*Im)**-1*F.T == F.T*(F*F.T + l*I)**-1
(I - P*F*(F.T*P*F + S)**-1*F.T)*P*(I - P*F*(F.T*P*F + S)**-1*F.T).T + P*F*(F.T*P*F + S)**-1*S*(P*F*(F.T*P*F +
    S)**-1).T == (I - P*F*(F.T*P*F + S)**-1*F.T)*P; pd(P); pd(S)
A**(1/2)*A**(1/2) == A
A**(-1/2)*A*A**(-1/2) == I
A*A**k == A**(k + 1); k in Range(0, oo)
det(A*B) == det(B)*det(A.T)
log(det(s**2*C)) == n*log(s**2) + log(det(C)); pd(C); s > 0
log(det(A**-1)) == -log(det(A))
det(I + u*v.T) == 1 + v.T*u
det(kron(A, S)) == det(A)**m*det(S)**n
kron(A, S)**-1 == kron(A**-1, S**-1)
vec(A*F*S) == kron(S.T, A)*vec(F)
trace(F.T*G) == vec(F).T*vec(G)
vec(F - G).T*kron(S, A)**-1*vec(F - G) == trace(S**-1*(F - G).T*A**-1*(F - G)); pd(A); pd(S)
B*C*C.T*B.T == B*P*B.T; P == C*C.T
(I - h*A)**2*v == (1 - h*l)**2*v; A*v == l*v
v.T*A*v == l; A*v == l*v; v.T*v == 1
trace((G.T + (F.T*F)**-1*F.T)*F) == m; G.T*F == 0
implies(2*F.T*(F*beta - u) + 2*l*beta == 0, (F.T*F + l*Im)*beta == F.T*u)
implies((F.T*F + l*Im)*beta == F.T*u, beta == (F.T*F + l*Im)**-1*F.T*u)
iff(F.T*F*beta == F.T*u, beta == (F.T*F)**-1*F.T*u)
implies(A*u == A*v, u == v); invertible(A)
Matrix([a, b], [c, h])**-1 == Matrix([h, -b], [-c, a])/(a*h - b*c)
Matrix([cos(t), -sin(t)], [sin(t), cos(t)])*Matrix([cos(t), sin(t)], [-sin(t), cos(t)]) == Matrix([1, 0], [0, 1])
det(Matrix([a, b], [c, h])) == a*h - b*c
entry(A.T, i, j) == entry(A, j, i)
u.T*A*u >= 0; pd(A)
(u - v).T*F*F.T*(u - v) >= 0
trace(A*A.T) >= 0
"""

NEAR_MISSES = """
A*B == B*A
(A*B).T == A.T*B.T
(A*B)**-1 == A**-1*B**-1
(A + B)**-1 == A**-1 + B**-1
(A + B)**2 == A**2 + 2*A*B + B**2
u.T*A*v == v.T*A*u
u*v.T == v*u.T
trace(A*B*C) == trace(C*B*A)
trace(A*B) == trace(A)*trace(B)
trace(I) == m
det(s*A) == s*det(A)
det(A + B) == det(A) + det(B)
det(F*F.T) == det(F.T*F)
F*(F.T*F)**-1*F.T == I
(A*B).T == A*B; symmetric(A); symmetric(B)
(A*B)**(1/2) == A**(1/2)*B**(1/2); pd(A); pd(B)
kron(A, B) == kron(B, A)
A + 1 == 1 + A
F*F == F*F
implies(A*u == A*v, u == v)
implies(F.T*u == 0, u == 0)
u.T*A*u >= 0; symmetric(A)
u.T*A*u > 0; pd(A)
u.T*A*B*u >= 0; pd(A); pd(B)
log(det(A*B)) == log(det(A)) + log(det(B))
"""


@each(TRUE)
def test_is_proved(line):
    assert proof_of(line) is not None


@each(NEAR_MISSES)
def test_is_not_proved(line):
    assert proof_of(line) is None
