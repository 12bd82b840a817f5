"""A short notation for the prover's tests: `claim; fact; fact`, each a Python expression.

A B C D P Q R are n×n matrices, F and G are n×m, S is m×m, u v w are columns of n, beta is a column of m.
X Y Z W are random numbers, U is a random column, T[i] is a table of random numbers.
Any other name is a real number, a table if it is indexed, and an unknown function if it is called.
"""

import ast
from fractions import Fraction

import pytest

from derivlint.symbolic.checker.engines import prove
from derivlint.symbolic.model.evidence import ProofBudget
from derivlint.symbolic.terms.context import Context
from derivlint.symbolic.terms.lowering import Lowering
from derivlint.symbolic.terms.operators import FUNCTIONS
from derivlint.symbolic.terms.sorts import Sort
from derivlint.symbolic.terms.term import INTEGERS, ONE, REALS, Op, Term, call, node, number, symbol
from derivlint.symbolic.theories.probability.families import FAMILIES
from derivlint.symbolic.theories.properties.laws import Function

N, M = symbol("n"), symbol("m")
SYMBOLS = {
    **dict.fromkeys("ABCDPQR", Sort((N, N))),
    **dict.fromkeys("FG", Sort((N, M))),
    **dict.fromkeys(("u", "v", "w", "u_{#}"), Sort((N, ONE))),
    **dict.fromkeys(("X", "Y", "Z", "W", "T_{#}"), Sort(random=True)),
    "S": Sort((M, M)),
    "beta": Sort((M, ONE)),
    "U": Sort((N, ONE), random=True),
}
NAMES = {
    **{name: Term(Op.CONSTANT, data=data) for name, data in (("pi", "pi"), ("e", "e"), ("J", "i"), ("oo", "inf"))},
    "I": node(Op.IDENTITY, N),
    "Im": node(Op.IDENTITY, M),
    "Reals": REALS,
    "Integers": INTEGERS,
}


def binder(op, range_op, data=None):
    def build(variable, body, *bounds):
        if not bounds:
            return node(op, variable, body, Term(Op.WHOLE, data=variable.data))
        return node(op, variable, body, node(range_op, *bounds, data=data) if len(bounds) == 2 else bounds[0])

    return build


def extremum(kind):
    return lambda variable, body, where=None: node(
        Op.EXTREMUM, variable, body, where or Term(Op.WHOLE, data=variable.data), data=kind
    )


def density(name):
    def slots(values):
        return Term(Op.TUPLE, tuple(node(Op.SLOT, value, data=value.data) for value in values))

    return lambda *values, given=None: node(Op.DENSITY, slots(values), slots(given.args if given else ()), data=name)


def operator(op, data=None):
    return lambda *args: node(op, *args, data=data)


BUILDERS = {
    "Sum": binder(Op.SUM, Op.RANGE),
    "Prod": binder(Op.PRODUCT, Op.RANGE),
    "Int": binder(Op.INTEGRAL, Op.INTERVAL, "[]"),
    "All": binder(Op.FORALL, Op.RANGE),
    "d": lambda variable, body, point=None: node(Op.DERIVATIVE, variable, body, point or variable),
    "Anti": lambda variable, body: node(Op.ANTIDERIVATIVE, variable, body, variable),
    **{kind: extremum(kind) for kind in ("sup", "inf", "argmin", "argmax")},
    "such": lambda variable, condition: node(Op.SUCH, variable, condition, Term(Op.WHOLE, data=variable.data)),
    "grad": lambda name, point: Function(name).gradient(point),
    "has": lambda name, *args: node(Op.HAS, *args, data=name.data.replace("_", "-")),
    "Lim": operator(Op.LIMIT, ""),
    "LimAbove": operator(Op.LIMIT, "+"),
    "Var": lambda body, *given: node(Op.COVARIANCE, body, body, *given),
    "Matrix": lambda *rows: Term(Op.MATRIX, tuple(x for row in rows for x in row.args), len(rows[0].args)),
    "indep": lambda *terms: node(Op.INDEPENDENT, Term(Op.TUPLE), *(node(Op.TUPLE, term) for term in terms)),
    "family": lambda table: Term(Op.INDEPENDENT_FAMILY, data=table.data + "_{#}"),
    "Law": lambda variable, value, *given: node(Op.LAW, variable, value, Term(Op.AND), *given),
    "Values": lambda variable: Term(Op.WHOLE, data=variable.data),
    "Named": lambda name: Term(Op.NAMED_SET, data=name.data),
    "Open": operator(Op.INTERVAL, "()"),
    "pd": operator(Op.HAS, "positive-definite"),
    "psd": operator(Op.HAS, "positive-semidefinite"),
    "Beta": operator(Op.CALL, "beta"),
    "p_": density("p"),
    "q_": density("q"),
    **{name: operator(Op.HAS, name) for name in ("symmetric", "invertible", "orthogonal", "diagonal")},
    **{name.title().replace("-", "") + "Law": operator(Op.DISTRIBUTION, name) for name in FAMILIES},
    **{
        name: operator(Op[op])
        for name, op in {
            **{"E": "EXPECT", "Pr": "PROBABILITY", "Cov": "COVARIANCE", "pdf": "PDF", "follows": "DISTRIBUTED"},
            **{"implies": "IMPLIES", "iff": "IFF", "propto": "PROPORTIONAL", "offset": "OFFSET", "cases": "CASES"},
            **{"entry": "ENTRY", "partial": "PARTIAL", "Range": "RANGE", "Without": "WITHOUT"},
        }.items()
    },
}
OPERATORS = {
    **{ast.Add: Op.ADD, ast.Mult: Op.MUL, ast.Div: Op.DIV, ast.Pow: Op.POW, ast.USub: Op.NEG, ast.Not: Op.NOT},
    **{ast.Eq: Op.EQ, ast.NotEq: Op.NE, ast.Lt: Op.LT, ast.LtE: Op.LE, ast.Gt: Op.GT, ast.GtE: Op.GE},
    **{ast.In: Op.MEMBER, ast.And: Op.AND, ast.Or: Op.OR},
}


def build(tree):
    match tree:
        case ast.Constant(value):
            return number(Fraction(str(value)))
        case ast.Name(name):
            return NAMES.get(name, symbol(name))
        case ast.BinOp(left, ast.Sub(), right):
            return build(left) - build(right)
        case ast.BinOp(left, op, right):
            return node(OPERATORS[type(op)], build(left), build(right))
        case ast.UnaryOp(op, operand):
            return node(OPERATORS[type(op)], build(operand))
        case ast.BoolOp(op, values):
            return node(OPERATORS[type(op)], *map(build, values))
        case ast.Compare(left, ops, others):
            sides = [build(left), *map(build, others)]
            parts = [node(OPERATORS[type(op)], *sides[at : at + 2]) for at, op in enumerate(ops)]
            return parts[0] if len(parts) == 1 else node(Op.AND, *parts)
        case ast.Attribute(value, "T"):
            return node(Op.TRANSPOSE, build(value))
        case ast.Subscript(ast.Name(name), index):
            indices = index.elts if isinstance(index, ast.Tuple) else [index]
            return node(Op.INDEXED, *map(build, indices), data=name + "_{" + "#" * len(indices) + "}")
        case ast.List(items) | ast.Set(items):
            return node(Op.TUPLE if isinstance(tree, ast.List) else Op.FINITE, *map(build, items))
        case ast.Call(ast.Name(name), args, keywords):
            args = [build(arg) for arg in args]
            if name in BUILDERS:
                return BUILDERS[name](*args, **{keyword.arg: build(keyword.value) for keyword in keywords})
            return call(name, *args) if name in FUNCTIONS else node(Op.APPLY, *args, data=name)
    raise SyntaxError(ast.dump(tree))


def term(text):
    return Lowering({}, ())(build(ast.parse(text.strip(), mode="eval").body))


def context(*facts):
    return Context(SYMBOLS, tuple(map(term, facts)))


def proof_of(text, budget=ProofBudget.FULL):
    claim, *facts = text.split(";")
    return prove(term(claim), context(*facts), budget)


def each(block):
    """Run a test on every line of a block; an indented line continues the one before."""
    lines = [line for line in block.replace("\n    ", " ").splitlines() if line.strip()]
    return pytest.mark.parametrize("line", lines)
