"""Chains over complex numbers and matrices, which NumPy evaluates. A family gives its names and its identities."""

import ast
import copy
import operator
import random
from dataclasses import dataclass

import numpy as np

from .samples import Sample
from .symbols import names_in, parse

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_ATTEMPTS = 200
_FUNCTIONS = {
    "conj": np.conj,
    "H": lambda x: np.conj(x).T,
    "T": np.transpose,
    "re": np.real,
    "im": np.imag,
    "exp": lambda x: np.exp(x.item()) * np.eye(1),
    "abs": lambda x: abs(x.item()) * np.eye(1),
    "norm": lambda x: np.linalg.norm(x) * np.eye(1),
    "tr": lambda x: np.trace(_square(x)) * np.eye(1),
    "det": lambda x: np.linalg.det(_square(x)) * np.eye(1),
    "inv": lambda x: np.linalg.inv(_regular(x)),
    "comm": lambda a, b: _square(a) @ _square(b) - b @ a,
    "had": lambda a, b: _alike(operator.mul, a, b),
    "kron": np.kron,
}
_CONFUSED = {"conj": "", "H": "T", "T": "", "inv": "", "re": "im", "im": "re", "tr": "det", "det": "tr"}
_PREFIXES = {"re": r"\operatorname{Re}", "im": r"\operatorname{Im}", "tr": r"\operatorname{tr}", "det": r"\det"}


def _square(matrix):
    if not 1 < len(matrix) == matrix.shape[1]:
        raise ValueError("not square")
    return matrix


def _regular(matrix):
    if np.linalg.cond(_square(matrix)) > 1e5:
        raise ValueError("singular")
    return matrix


def _alike(combine, left, right):
    if left.shape != right.shape:
        raise ValueError("shapes differ")
    return combine(left, right)


def _value(node, world):
    """Always an array with two axes."""
    match node:
        case ast.Constant(number):
            return number * np.eye(1)
        case ast.Name(name):
            return world[name]
        case ast.UnaryOp(_, operand):
            return -_value(operand, world)
        case ast.List(rows):
            return np.block([[_value(block, world) for block in row.elts] for row in rows])
        case ast.Call(ast.Name(name), arguments):
            return _FUNCTIONS[name](*(_value(argument, world) for argument in arguments))
    left, right = _value(node.left, world), _value(node.right, world)
    match node.op:
        case ast.Add() | ast.Sub():
            return _alike(operator.add if isinstance(node.op, ast.Add) else operator.sub, left, right)
        case ast.Mult():
            return left * right if 1 in (left.size, right.size) else left @ right
        case ast.Div() if abs(right.item()) > 1e-6:
            return left / right.item()
        case ast.Pow():
            return np.linalg.matrix_power(left, int(right.item()))
    raise ValueError("a division by zero")


def _tex(node, letters, least=_SUM):
    def inner(part, level=_SUM):
        return _tex(part, letters, level)

    level = _ATOM
    match node:
        case ast.Constant(number):
            text = str(number)
        case ast.Name(name):
            text = letters.get(name, name)
        case ast.UnaryOp(_, operand):
            text, level = "-" + inner(operand, _PRODUCT), _SUM
        case ast.List(rows):
            body = r" \\ ".join(" & ".join(map(inner, row.elts)) for row in rows)
            text = rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"
        case ast.Call(ast.Name("conj" | "H" | "T" | "inv" as name), [argument]):
            text, level = f"{inner(argument, _ATOM)}^{{{letters[name]}}}", _POWER
        case ast.Call(ast.Name("exp"), [argument]):
            text, level = f"e^{{{inner(argument)}}}", _POWER
        case ast.Call(ast.Name("abs" | "norm" as name), [argument]):
            bar = "|" if name == "abs" else r"\|"
            text = rf"\left{bar} {inner(argument)} \right{bar}"
        case ast.Call(ast.Name("comm"), [first, second]):
            text = f"[{inner(first)}, {inner(second)}]"
        case ast.Call(ast.Name("had" | "kron" as name), [first, second]):
            sign = r"\odot" if name == "had" else r"\otimes"
            text = f"({inner(first, _POWER)} {sign} {inner(second, _POWER)})"
        case ast.Call(ast.Name(name), [argument]):
            text, level = f"{_PREFIXES[name]}({inner(argument)})", _POWER
        case ast.BinOp(left, ast.Add() | ast.Sub() as op, right):
            text, level = f"{inner(left)} {'+' if isinstance(op, ast.Add) else '-'} {inner(right, _PRODUCT)}", _SUM
        case ast.BinOp(left, ast.Mult(), right):
            gap = r" \cdot " if inner(right, _POWER)[0].isdigit() else r" \, "
            text, level = inner(left, _PRODUCT) + gap + inner(right, _POWER), _PRODUCT
        case ast.BinOp(left, ast.Div(), right):
            text, level = rf"\frac{{{inner(left)}}}{{{inner(right)}}}", _POWER
        case ast.BinOp(left, _, right):
            text, level = f"{inner(left, _ATOM)}^{{{inner(right)}}}", _POWER
    return text if level >= least else f"({text})"


def _edits(node, peers):
    match node:
        case ast.Name(name):
            yield from map(ast.Name, peers(name))
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.BinOp(left, ast.Add() | ast.Sub() as op, right):
            yield ast.BinOp(left, ast.Sub() if isinstance(op, ast.Add) else ast.Add(), right)
        case ast.BinOp(left, ast.Mult() as op, right):
            yield from (ast.BinOp(right, op, left), ast.BinOp(ast.Constant(2), op, node))
        case ast.Call(ast.Name(name), [argument]) if name in _CONFUSED:
            yield ast.Call(ast.Name(_CONFUSED[name]), [argument], []) if _CONFUSED[name] else argument


class _Replacer(ast.NodeTransformer):
    def __init__(self, new):
        self.new = new

    def visit(self, node):
        return self.new(node) or self.generic_visit(node)


@dataclass(frozen=True)
class Family:
    introduction: str
    identities: list[str]
    holes: dict[str, tuple[str, ...]]
    kinds: list[tuple[str, ...]]
    """Names that a slip may confuse."""
    spellings: dict[str, tuple[str, ...]]
    world: object
    """From a NumPy generator, a value for each name."""

    def samples(self, seed):
        rng, identity = random.Random(seed), self.identities[seed % len(self.identities)]
        chosen = {hole: rng.choice(forms) for hole, forms in self.holes.items()}
        filled = _Replacer(lambda node: isinstance(node, ast.Name) and node.id in chosen and parse(chosen[node.id]))
        chain = filled.visit(parse(identity))
        lines, world = [chain.left, *chain.comparators], self.world(np.random.default_rng(seed))
        values = [_value(line, world) for line in lines]
        assert all(np.allclose(values[0], value, atol=1e-7) for value in values), f"this is no identity: {identity}"
        letters = {"T": r"\top", "inv": "-1"} | {name: rng.choice(forms) for name, forms in self.spellings.items()}
        truths = dict.fromkeys(range(3, len(lines) + 2), True)

        def written(lines, truths):
            first, *others = (_tex(line, letters) for line in lines)
            rows = first + " \\\\\n".join(f" &= {line}" for line in others)
            return Sample(f"{self.introduction} Then\n\\begin{{align*}}\n{rows}\n\\end{{align*}}\n", identity, truths)

        twin = [*lines[:-1], self._slipped(lines, world, rng)]
        return written(lines, truths), written(twin, truths | {max(truths): False})

    def _slipped(self, lines, world, rng):
        def peers(name):
            return [other for kind in self.kinds if name in kind for other in kind if other in names_in(lines)]

        right = _value(lines[-1], world)
        for _ in range(_ATTEMPTS):
            line = copy.deepcopy(lines[-1])
            place = rng.choice([node for node in ast.walk(line) if isinstance(node, ast.expr)])
            doubled = [ast.BinOp(ast.Constant(2), ast.Mult(), line)] * (place is line)
            edit = rng.choice([*_edits(place, peers), *doubled] or [place])
            line = _Replacer(lambda node, place=place, edit=edit: node is place and edit).visit(line)
            try:
                if not _alike(np.allclose, _value(line, world), right):
                    return line
            except ValueError:
                continue
        raise AssertionError("no slip made the chain false")
