"""The value of an expression at random values of its symbols, by mpmath and brute force."""

import ast
import operator
from collections import defaultdict
from itertools import product

from mpmath import MPContext

from .symbols import KINDS

mp = MPContext()
mp.dps = 25

_BINARY = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
}
_SCALAR = {
    name: getattr(mp, name) for name in ("sqrt", "exp", "log", "sin", "cos", "tan", "sinh", "cosh", "tanh", "erf")
}
_SCALAR |= {
    "abs": abs,
    "gamma": mp.gamma,
    "beta": mp.beta,
    "digamma": mp.digamma,
    "fact": mp.factorial,
    "binom": mp.binomial,
}
_SERIES_TERMS = 200
_LARGEST = mp.mpf(10) ** 3000


class UndefinedError(ArithmeticError):
    """The expression has no real value here, or none that can be trusted."""


def is_matrix(value):
    return isinstance(value, mp.matrix)


def _require(condition):
    if not condition:
        raise UndefinedError


class World:
    def __init__(self, rng, assumed):
        """`assumed` holds any of "positive", "symmetric" and "independent"."""
        self._rng = rng
        n = rng.randint(2, 4)
        root = self._matrix(n, n)
        self.values = {
            "n": mp.mpf(n),
            "I": mp.eye(n),
            "S": root + root.T if "symmetric" in assumed else root,
            "pi": +mp.pi,
            "oo": mp.inf,
        }
        self.values["q"] = self._uniform(0.1, 0.7)
        for kind, draw in {
            "real": self._real,
            "positive": self._positive if "positive" in assumed else self._real,
            "sequence": lambda: defaultdict(self._real),
            "weights": lambda: defaultdict(self._positive),
            "matrix": lambda: self._matrix(n, n),
            "vector": lambda: self._matrix(n, 1),
            "value": lambda: rng.randrange(2),
        }.items():
            self.values |= {name: draw() for name in KINDS[kind]}
        self.values["mean"] = sum(self.values["u"][i] for i in range(1, n + 1)) / n
        self._frequency = self._positive()
        self._outcomes = self._random_variables("independent" in assumed)
        self._joint = self._normalised({point: self._positive() for point in product(range(2), repeat=3)})

    def _uniform(self, low, high):
        return mp.mpf(self._rng.uniform(low, high))

    def _real(self):
        return self._uniform(-2, 2)

    def _positive(self):
        return mp.exp(self._uniform(-1, 1))

    def _matrix(self, rows, columns):
        return mp.matrix([[self._real() for _ in range(columns)] for _ in range(rows)])

    def _normalised(self, weights):
        total = sum(weights.values())
        return {point: weight / total for point, weight in weights.items()}

    def _random_variables(self, independent):
        xs, ys = ({self._real(): self._positive() for _ in range(3)} for _ in "XY")
        weights = {(x, y): xs[x] * ys[y] if independent else self._positive() for x in xs for y in ys}
        return [({"X": x, "Y": y}, weight) for (x, y), weight in self._normalised(weights).items()]

    def value(self, node):
        try:
            return self._value(node, self.values)
        except (ArithmeticError, KeyError, TypeError, ValueError, AttributeError) as error:  # a slip may be ill-formed
            raise UndefinedError from error

    def _value(self, node, env):
        match node:
            case ast.Constant(number):
                return mp.mpf(number)
            case ast.Name(name):
                return env[name]
            case ast.Subscript(ast.Name(name), index):
                return env[name][int(self._value(index, env))]
            case ast.UnaryOp(_, operand):
                return -self._value(operand, env)
            case ast.BinOp(left, op, right):
                return _checked(_combine(type(op), self._value(left, env), self._value(right, env)))
            case ast.Call(ast.Name(name), arguments) if name in _SCALAR:
                values = [self._value(argument, env) for argument in arguments]
                _require(not any(map(is_matrix, values)))
                return _checked(_SCALAR[name](*values))
        if node.func.id in _MATRIX:
            matrix = self._value(node.args[0], env)
            if not is_matrix(matrix) and node.func.id == "tr":
                return matrix
            _require(is_matrix(matrix))
            return _MATRIX[node.func.id](matrix)
        return _checked(getattr(self, _METHODS[node.func.id])(env, *node.args))

    def _function(self, env, body, variable):
        return lambda point: self._value(body, env | {variable.id: point})

    def _terms(self, env, body, index, first, last):
        first, last = self._value(first, env), self._value(last, env)
        _require(last >= first - 1)
        stop = _SERIES_TERMS if last == mp.inf else int(last) + 1
        terms = [self._function(env, body, index)(mp.mpf(k)) for k in range(int(first), stop)]
        _require(last != mp.inf or abs(terms[-1]) < 1e-20)
        return terms

    def _sum(self, env, *arguments):
        return mp.fsum(self._terms(env, *arguments))

    def _product(self, env, *arguments):
        return mp.fprod(self._terms(env, *arguments))

    def _derivative(self, env, body, variable):
        return mp.diff(self._function(env, body, variable), env[variable.id])

    def _gradient(self, env, body, variable):
        function, point = self._function(env, body, variable), env[variable.id]
        _require(not is_matrix(function(point)))
        axes = [mp.unitvector(point.rows, k + 1) for k in range(point.rows)]
        return mp.matrix([mp.diff(lambda h, axis=axis: function(point + h * mp.matrix(axis)), 0) for axis in axes])

    def _integral(self, env, body, variable, low, high):
        low, high = self._value(low, env), self._value(high, env)
        points = [low, 0, high] if low == -mp.inf else [low, high]
        with mp.workdps(15):
            value, error = mp.quad(self._function(env, body, variable), points, error=True)
        _require(error < 1e-10 and abs(value) < 1e8)
        return value

    def _limit(self, env, body, variable, point):
        function, point = self._function(env, body, variable), self._value(point, env)
        with mp.workdps(120):
            near = [mp.mpf(10) ** 30, mp.mpf(10) ** 31] if point == mp.inf else [point + 1e-30, point - 1e-30]
            first, second = map(function, near)
        _require(abs(first - second) < 1e-15)
        return first

    def _unknown(self, env, argument):
        point = self._value(argument, env)
        return mp.sin(self._frequency * point) + point**2 / 3

    def _unknown_slope(self, env, argument):
        point = self._value(argument, env)
        return self._frequency * mp.cos(self._frequency * point) + 2 * point / 3

    def _mean(self, env, function, given=None):
        outcomes = [(o, weight) for o, weight in self._outcomes if not given or o[given.id] == env[given.id]]
        return sum(weight * function(env | o) for o, weight in outcomes) / sum(weight for _, weight in outcomes)

    def _expectation(self, env, body, given=None):
        return self._mean(env, lambda inner: self._value(body, inner), given)

    def _covariance(self, env, left, right, given=None):
        joint = self._mean(env, lambda inner: self._value(left, inner) * self._value(right, inner), given)
        return joint - self._expectation(env, left, given) * self._expectation(env, right, given)

    def _variance(self, env, body, given=None):
        return self._covariance(env, body, body, given)

    def _mass(self, names, holds):
        return sum(weight for point, weight in self._joint.items() if holds(dict(zip(names, point, strict=True))))

    def _probability(self, env, event, given=None):
        def mass(*events):
            return self._mass(KINDS["event"], lambda point: all(self._value(e, point) for e in events if e))

        return mass(event, given) / mass(given)

    def _density(self, env, of, given=None):
        def mass(*lists):
            names = [name.id for listed in lists if listed for name in listed.elts]
            _require(len(set(names)) == len(names))
            return self._mass(KINDS["value"], lambda point: all(point[name] == env[name] for name in names))

        return mass(of, given) / mass(given)

    def _marginal(self, env, body, variable):
        return sum(map(self._function(env, body, variable), range(2)))


def _combine(op, left, right):
    if op in (ast.Add, ast.Sub):
        _require(is_matrix(left) == is_matrix(right))
    _require(op not in (ast.Div, ast.Pow) or not is_matrix(right))
    _require(op is not ast.Pow or is_matrix(left) or abs(right) < 1e4)
    return _BINARY[op](left, int(right) if op is ast.Pow and is_matrix(left) else right)


def _checked(value):
    if is_matrix(value):
        return value[0, 0] if value.rows == value.cols == 1 else value
    _require(not isinstance(value, mp.mpc) and abs(value) < _LARGEST)
    return value


def _square(function):
    def checked(matrix):
        _require(matrix.rows == matrix.cols)
        return function(matrix)

    return checked


def _length(vector):
    _require(vector.cols == 1)
    return mp.norm(vector)


_MATRIX = {
    "T": lambda matrix: matrix.T,
    "inv": _square(mp.inverse),
    "det": _square(mp.det),
    "tr": _square(lambda matrix: sum(matrix[k, k] for k in range(matrix.rows))),
    "norm": _length,
}
_METHODS = {
    "Sum": "_sum",
    "Prod": "_product",
    "D": "_derivative",
    "grad": "_gradient",
    "Int": "_integral",
    "lim": "_limit",
    "f": "_unknown",
    "df": "_unknown_slope",
    "E": "_expectation",
    "Var": "_variance",
    "Cov": "_covariance",
    "P": "_probability",
    "p": "_density",
    "Over": "_marginal",
}


def violates(left, relation, right):
    """Whether two values clearly break a relation. Rounding never does."""
    _require(is_matrix(left) == is_matrix(right))
    if is_matrix(left):
        _require((left.rows, left.cols) == (right.rows, right.cols) and relation is ast.Eq)
        return any(violates(a, relation, b) for a, b in zip(left, right, strict=True))
    gap = (left - right) / (1 + abs(left) + abs(right))
    return {ast.Eq: abs(gap), ast.Lt: gap, ast.LtE: gap, ast.Gt: -gap, ast.GtE: -gap}[relation] > 1e-6
