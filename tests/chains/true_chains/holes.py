"""Fills an identity's holes with random expressions, which keeps it true."""

import ast
import copy

from .symbols import parse

_SEQUENCES = ("u[i]", "u[i]", "u[i]**2", "u[i] + b", "w[i]*u[i]", "log(w[i])", "u[i]/w[i]")
_MATRICES = ("A", "A", "B", "T(A)", "A*B", "A + B", "T(B)*B", "S", "A - t*I")
HOLES = {
    "_ui": _SEQUENCES,
    "_vi": ("v[i]", "v[i]", "v[i]*w[i]", "v[i] - b", "1/w[i]"),
    "_M": _MATRICES,
    "_N": ("B", "C", "T(C)", "B - C", "S*C"),
    "_z": ("vz", "vz", "B*vz", "vz + vy", "t*vz"),
    "_X": ("X", "X", "X", "X**2", "X + b", "3*X"),
    "_Y": ("Y", "Y", "Y", "Y**2", "1 - Y"),
}
_FUNCTIONS = (
    ("x**3", "3*x**2"),
    ("a*x + b", "a"),
    ("sin(a*x)", "a*cos(a*x)"),
    ("cos(2*x)", "-2*sin(2*x)"),
    ("exp(-r*x)", "-r*exp(-r*x)"),
    ("(x - c)**2", "2*(x - c)"),
    ("sqrt(x**2 + s)", "x/sqrt(x**2 + s)"),
    ("tanh(x)", "1 - tanh(x)**2"),
)


def _real(rng, names, depth):
    if depth == 0 or rng.random() < 0.45:
        return rng.choice(names)
    left, right = _real(rng, names, depth - 1), _real(rng, names[::-1][:-1] or names, depth - 1)
    forms = ("{} + {}", "{} - {}", "{}*{}", "{k}*{}", "{} - {k}", "{}**2", "{}/{k}", "{}/s")
    return "(" + rng.choice(forms).format(left, right, k=rng.randint(2, 5)) + ")"


def _positive(rng, name):
    forms = ("{0}", "{0}", "{0}", "{k}*{0}", "{0} + {k}", "{0}**2", "{0} + t", "{0}*t", "1 + b**2", "{0}/{k}")
    return rng.choice(forms).format(name, k=rng.randint(2, 5))


def fillings(rng):
    chosen = {hole: rng.choice(forms) for hole, forms in HOLES.items()}
    (chosen["_fx"], chosen["_dfx"]), (chosen["_gx"], chosen["_dgx"]) = rng.sample(_FUNCTIONS, 2)
    chosen["_k"], chosen["_l"] = map(str, rng.sample(range(2, 6), 2))
    chosen["_u"], chosen["_v"] = _real(rng, ["x", "a"], 2), _real(rng, ["y", "b"], 1)
    chosen["_g"], chosen["_h"] = _positive(rng, "r"), _positive(rng, "s")
    return chosen


class Filler(ast.NodeTransformer):
    def __init__(self, chosen):
        self._trees = {hole: parse(text) for hole, text in chosen.items()}

    def visit_Name(self, node):
        return copy.deepcopy(self._trees.get(node.id, node))

    def visit_Call(self, node):
        node = self.generic_visit(node)
        return ast.Constant(_integer(node.args[0])) if node.func.id == "num" else node

    def visit_BinOp(self, node):
        node = self.generic_visit(node)
        is_first_power = isinstance(node.op, ast.Pow) and getattr(node.right, "value", None) == 1
        return node.left if is_first_power else node


def _integer(node):
    if isinstance(node, ast.Constant):
        return node.value
    left, right = _integer(node.left), _integer(node.right)
    return {ast.Add: left + right, ast.Sub: left - right, ast.Mult: left * right, ast.Pow: left**right}[type(node.op)]
