"""Extrema, and the named properties of functions."""

from prover_notation import each, proof_of

from derivlint.symbolic.model.evidence import ProofBudget

TRUE = """
sup(x,f(x)+g(x)) <= sup(x,f(x))+sup(x,g(x))
sup(x,c*f(x)+b)==c*sup(x,f(x))+b; c>0
inf(x,-f(x))==-sup(x,f(x))
sup(x,inf(y,f(x,y))) <= inf(y,sup(x,f(x,y)))
Sum(i,a[i],1,m) <= m*sup(j,a[j],Range(1,m)); m>=1; m in Integers
sup(x,E(f(x,X))) <= E(sup(x,f(x,X)))
sup(u,u.T*v,such(u,norm(u)<=1)) <= norm(v)
f(argmin(x,f(x))) <= f(y)
f(z) <= f(y); z==argmin(x,f(x))
argmax(x,exp(-f(x)/2))==argmin(x,f(x))
argmin(x,3*f(x)+c)==argmin(x,f(x))
argmin(x,abs(f(x)))==argmin(x,f(x)**2)
f(u-a*v) <= f(u)-a*grad(f,u).T*v+l*a**2/2*norm(v)**2; has(smooth,f,l)
f(u-a*grad(f,u)) <= f(u)-a/2*norm(grad(f,u))**2; has(smooth,f,l); 0<a<=1/l; l>0
f(u)-f(v) <= grad(f,u).T*(u-v); has(convex,f)
(grad(f,u)-grad(f,v)).T*(u-v) >= k*norm(u-v)**2; has(strongly_convex,f,k)
f(t*u+(1-t)*v) <= t*f(u)+(1-t)*f(v); has(convex,f); 0<=t<=1
f(1/m*Sum(i,u[i],1,m)) <= 1/m*Sum(i,f(u[i]),1,m); has(convex,f); m>=1; m in Integers
f(E(X)) <= E(f(X)); has(convex,f)
Sum(i,abs(f(a[i])-f(b[i])),1,m) <= l*Sum(i,abs(a[i]-b[i]),1,m); has(Lipschitz,f,l)
f(abs(a+b)) <= f(abs(a)+abs(b)); has(increasing,f)
norm(grad(f,u)) <= l*norm(u-v); has(smooth,f,l); has(least_at,f,v)
f(u)-E(f(U)) <= f(u)-c; has(bounded_below,f,c)
"""

NEAR_MISSES = """
sup(x,f(x)+g(x)) >= sup(x,f(x))+sup(x,g(x))
sup(x,c*f(x))==c*sup(x,f(x))
sup(x,inf(y,f(x,y))) >= inf(y,sup(x,f(x,y)))
sup(x,E(f(x,X))) >= E(sup(x,f(x,X)))
f(z) <= f(y); z==argmin(x,f(x),Open(0,1))
f(u)-f(v) <= grad(f,v).T*(u-v); has(convex,f)
f(t*u+(1-t)*v) <= t*f(u)+(1-t)*f(v); has(convex,f)
f(u - a*v) <= f(u) - a*grad(f, u).T*v + l*a**2/4*norm(v)**2; has(smooth, f, l)
norm(grad(f, u) - grad(f, v)) <= l*norm(u - v); has(semiconcave, f, l)
g(u) - g(v) <= grad(g, u).T*(u - v); has(convex, f)
f(E(X)) <= E(f(X)); has(concave, f)
f(t*u + t*v) <= t*f(u) + t*f(v); has(convex, f); t > 0
f(abs(a + b)) <= f(abs(a) + abs(b)); has(decreasing, f)
E(f(Y, X)) <= sup(x, E(f(x, X)))
sup(u, u.T*v, such(u, norm(u) <= 2)) <= norm(v)
f(y) <= sup(x, f(x), Open(0, 1))
argmin(x, c*f(x)) == argmin(x, f(x))
argmin(x, f(x)) == argmin(x, f(x)**2)
argmin(x, -abs(f(x))) == argmin(x, f(x)**2)
sup(x, f(x)) < 1; All(x, f(x) < 1, Reals)
"""


@each(TRUE)
def test_is_proved(line):
    assert proof_of(line) is not None


@each(NEAR_MISSES)
def test_is_not_proved(line):
    assert proof_of(line, ProofBudget.MODEST) is None
