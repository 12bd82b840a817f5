"""Norms, chains of bounds, and the contexts that keep an order."""

from prover_notation import each, proof_of

from derivlint.symbolic.model.evidence import ProofBudget

TRUE = """
norm(u+v) <= norm(u)+norm(v)
norm(u-w) <= norm(u-v)+norm(v-w)
norm(A*(u-v)+a*w) <= spectral(A)*norm(u-v)+a*norm(w); a>0
norm(A*B*C) <= spectral(A)*norm(B)*spectral(C)
norm(A**k) <= norm(A)**k; k in Integers; k>=1
pnorm(2*u,1)==2*pnorm(u,1)
u.T*(v-w) <= pnorm(u,1)*pnorm(v-w,oo)
abs(u.T*A*v) <= norm(u)*spectral(A)*norm(v)
norm(Sum(i,a[i]*u[i],1,m)) <= Sum(i,abs(a[i])*norm(u[i]),1,m)
norm(Sum(i,u[i],1,m)) <= m*r; All(i,norm(u[i])<=r,Integers); m>=1; m in Integers
c*sqrt(Sum(i,abs(a[i]+b[i]),1,m)) <= c*sqrt(Sum(i,abs(a[i])+abs(b[i]),1,m)); c>0
E(norm(U+u)) <= E(norm(U))+norm(u)
norm(E(U)) <= E(norm(U))
normed(f-h,H) <= normed(f-g,H)+normed(g-h,H)
h*normed(f-g,oo) <= c*normed(f-g,oo); h<=c
induced(u+v,A)**2==induced(u,A)**2+2*pairing(u,v,A)+induced(v,A)**2
induced(f+g,H)**2==induced(f,H)**2+2*pairing(f,g,H)+induced(g,H)**2
pairing(f,g,H) <= induced(f,H)*induced(g,H)
u.T*v <= induced(u,A)*induced(v,A**-1)
pnorm(u,1) <= sqrt(n)*norm(u)
pnorm(u,1)==Sum(i,abs(entry(u,i)),1,n)
(1-a)**t*r <= exp(-a*t)*r; 0<a<1; t>0; r>=0
Sum(k,q**k,0,m) <= 1/(1-q); 0<q<1; m in Integers; m>=0
Sum(i,abs(a[i]),1,m) <= sqrt(m)*sqrt(Sum(i,a[i]**2,1,m)); m in Integers; m>=1
f(u-a*v) <= f(u) + a*l*norm(v); All(w, All(v, f(w)-f(v) <= l*norm(w-v), Reals), Reals); a>0
norm(A*u-A*v)**2 <= c**2*norm(u-v)**2; All(w, norm(A*w) <= c*norm(w), Reals); c>0
norm(u-v)**2 <= r**2; norm(u-v)<=r
norm(u)-norm(v) <= norm(u-v)
abs(norm(u)-norm(v)) <= norm(u-v)
norm(u+v)**2 <= 2*norm(u)**2+2*norm(v)**2
norm(A*(u+v))**2 <= 2*spectral(A)**2*(norm(u)**2+norm(v)**2)
Sum(i,abs(a[i]*b[i])/i,1,m) <= Sum(i,abs(a[i]*b[i]),1,m)
g(norm(A*u))==g(norm(v)); A*u==v
1/(norm(u)+norm(v)+1) <= 1/(norm(u+v)+1)
spectral(Q*A) == spectral(A); orthogonal(Q)
spectral(A.T) == spectral(-A)
abs(entry(u, k)) <= pnorm(u, oo); k in Range(1, n)
pnorm(u + v, p) <= pnorm(u, p) + pnorm(v, p); p >= 1
u.T*v <= pnorm(u, 3)*pnorm(v, 3/2)
Sum(i, a[i]**2, 1, k) <= Sum(i, a[i]**2, 1, m); k <= m
Prod(i, a[i]**2, 1, m) <= Prod(i, a[i]**2 + 1, 1, m)
Int(t, f(t)*min(g(t), 1), a, b) <= Int(t, f(t), a, b); a < b; All(t, f(t) >= 0, Reals)
q**(k + 2)*exp(c) <= q**k*exp(c); 0 < q < 1
"""

NEAR_MISSES = """
norm(u+v) >= norm(u)+norm(v)
norm(A*(u-v)+a*w) <= spectral(A)*norm(u-v)+a*norm(w)
norm(A*B) <= spectral(A)*spectral(B)
norm(A**k) <= norm(A)**k; k in Integers; k>=0
u.T*v <= pnorm(u,oo)*pnorm(v,oo)
normed(f*g,H) <= normed(f,H)*normed(g,H)
spectral(Q*A) == spectral(A)
abs(entry(u, k)) <= pnorm(v, oo)
pnorm(u + v, p) <= pnorm(u, p) + pnorm(v, p); p > 0
u.T*v <= pnorm(u, 3)*pnorm(v, 3)
pnorm(u, 1) <= norm(u)
pnorm(a*u, 1) == a*pnorm(u, 1)
normed(f + g, H)**2 + normed(f - g, H)**2 == 2*normed(f, H)**2 + 2*normed(g, H)**2
normed(f + g, H) <= normed(f, K) + normed(g, H)
pairing(f, g, H) <= induced(f, K)*induced(g, H)
u.T*v <= induced(u, A)*induced(v, A)
Sum(i, a[i], 1, k) <= Sum(i, a[i], 1, m); k <= m
Prod(i, a[i], 1, m) <= Prod(i, a[i] + 1, 1, m)
Int(t, f(t), a, b) <= Int(t, f(t) + g(t)**2, a, b)
abs(Int(t, f(t), a, b)) <= Int(t, abs(f(t)), a, b)
q**(k + 2) <= q**k; q > 0
(1 - a)**t <= exp(-a*t); t > 0; t in Integers
c*sqrt(abs(a + b)) <= c*sqrt(abs(a) + abs(b))
1/(norm(u + v) + 1) <= 1/(norm(u) + norm(v) + 1)
a**2 <= b**2; a <= b
c/a <= c/b; b <= a; c > 0
g(norm(A*u)) == g(norm(v)); A*v == u
Sum(i, abs(a[i]), 1, m) <= m*r; abs(a[i]) <= r; m >= 1
"""


@each(TRUE)
def test_is_proved(line):
    assert proof_of(line) is not None


@each(NEAR_MISSES)
def test_is_not_proved(line):
    assert proof_of(line, ProofBudget.MODEST) is None
