"""A worksheet that uses every name and argument for stating a derivation."""

from sympy import Eq, Function, IndexedBase, Integers, Rational, Sum, sqrt, symbols

from derivlint import (
    Cov,
    Density,
    Distributed,
    E,
    Event,
    ForAll,
    Independent,
    Indicator,
    IntegralOver,
    P,
    Part,
    Printed,
    RandomVariable,
    SumOver,
    Var,
    Worksheet,
)

a, b, c, k, s, t, x, y = symbols("a b c k s t x y")
i, n = symbols("i n", integer=True, positive=True)
f, w = Function("f"), IndexedBase("w")

sheet = Worksheet(title="Everything")
sheet.define(name=s, body=a + b)
sheet.define(f(t), t**2)
sheet.assumption(name="ordered", statement=a >= b, description="a is the larger")
square = Printed(content=f(s), tex="f(s)", title="The square", notes=["s is the sum"])
sheet.chain(square, Part(name="expanded", body=a**2 + 2 * a * b) + b**2, ">=", 4 * a * b, label="mean")
sheet.chain(sqrt((a - b) ** 2), a - b)
sheet.chain(x / c + y / c, (x + y) / c, "~", x, Printed(y, given="by symmetry"))
slip = sheet.chain((x - y) ** 2, x**2 + 2 * x * y + y**2, (x + y) ** 2, label="slip")
sheet.result(slip, name="whole", title="From end to end", rests_on=slip)

total, gap = sheet.given(statement=Eq(x + y, a), label="total"), sheet.given(Eq(x - y, b))
added = sheet.deduce(Eq(2 * x, a - b), total, gap, label="added")
halved = sheet.deduce(Eq(x, (a - b) / 2), added)
sheet.result(Eq(x, (a + b) / 2), total, gap, rests_on=[halved, "total.1"], role="correction")
sheet.result(claim=Eq(s - b, a), role="aside")
sheet.result(Eq(s, a - b), role="reading")
sheet.result(Eq(x, (a - b) / 2), added, name="tainted")

ill, positive = Event(name="I"), Event("T")
X, Y, Z = RandomVariable("X"), RandomVariable("Y"), RandomVariable("Z", positive=True)
K, N = RandomVariable(name="K", values=[1, 2, 3]), RandomVariable("N")
sheet.premise(Eq(P(ill), 0.01), Eq(P(positive, given=ill), 0.9), Eq(P(positive, given=~ill), 0.05))
sheet.chain(P(ill, given=positive), Rational(2, 13), label="Bayes")
sheet.chain(E(body=Indicator(statement=ill)), P(ill), label="indicator")
sheet.chain(E(X), SumOver(index=k, variable=K, body=P(Eq(K, k)) * E(X, given=Eq(K, k))), label="tower")
sheet.chain(SumOver(k, K, P(Eq(K, k)), excluding=1), 1 - P(Eq(K, 1)), label="others")
sheet.chain(IntegralOver(point=x, variable=Z, body=x * Density(variable=Z, value=x)), E(Z), label="density")
sheet.chain(Density(Y, y, ill, given=positive) * P(positive), Density(Y, y, ill, positive), label="joint")
sheet.chain(Var(body=X, given=K), Cov(first=X, second=X, given=K), label="variance")
sheet.premise(Independent(X, Y, given=K), Distributed(N, "normal", 1, 2))
sheet.chain(E(X * Y, given=K), E(X, given=K) * E(Y, given=K), label="independent")
sheet.chain(E(N**2), 3, label="normal")
sheet.premise(ForAll(index=i, domain=Integers, statement=w[i] >= 0))
sheet.chain(Sum(w[i], (i, 1, n)), ">=", 0, label="weights")
