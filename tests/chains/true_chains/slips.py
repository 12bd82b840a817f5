"""The small mistakes that people make, as edits of an expression."""

import ast
import copy

from .symbols import KIND_OF

_CONFUSED = {"sin": "cos", "cos": "sin", "sinh": "cosh", "cosh": "sinh", "Sum": "Prod", "Prod": "Sum", "tr": "det"}
_CONFUSED |= {"df": "f", "inv": "T", "Var": "E", "gamma": "fact"}
_DROPPED = {"T", "inv", "sqrt", "log", "exp", "abs"}
_BINDERS = {"Sum", "Prod", "D", "grad", "Int", "lim", "Over"}


def slipped(line, names, rng):
    """`line` with one slip, or None if the chosen place allows none. `names` may replace one another."""
    holder = ast.Expr(copy.deepcopy(line))
    replace, node = rng.choice(list(_places(holder)))
    edits = list(_edits(node, names))
    if not edits:
        return None
    replace(rng.choice(edits))
    return holder.value


def _places(parent):
    for field, child in ast.iter_fields(parent):
        if (
            isinstance(child, ast.expr)
            and field != "func"
            and not (isinstance(parent, ast.Subscript) and field == "value")
        ):
            yield (lambda new, field=field: setattr(parent, field, new)), child
            yield from _places(child)
        elif field in ("args", "elts", "comparators"):
            for index, item in enumerate(child):
                if not (index == 1 and field == "args" and parent.func.id in _BINDERS):
                    yield (lambda new, items=child, index=index: items.__setitem__(index, new)), item
                    yield from _places(item)


def _edits(node, names):
    match node:
        case ast.Constant(number):
            yield ast.Constant(number + 1)
            if number > 0:
                yield ast.Constant(number - 1)
        case ast.Name(name) if name in KIND_OF:
            yield from (ast.Name(other) for other in names if other != name and KIND_OF.get(other) == KIND_OF[name])
            if name == "n":
                yield ast.BinOp(node, ast.Sub(), ast.Constant(1))
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.BinOp(left, ast.Add() | ast.Sub() as op, right):
            yield from (ast.BinOp(left, ast.Sub() if isinstance(op, ast.Add) else ast.Add(), right), left)
        case ast.BinOp(left, ast.Mult() | ast.Div() as op, right):
            yield from (left, right, ast.BinOp(right, op, left), ast.BinOp(ast.Constant(2), ast.Mult(), node))
        case ast.BinOp(left, ast.Pow(), _):
            yield left
        case ast.Call(ast.Name(name), arguments):
            if name in _CONFUSED:
                yield ast.Call(ast.Name(_CONFUSED[name]), arguments, [])
            if name in _DROPPED:
                yield arguments[0]
            if name in ("P", "p", "E") and len(arguments) == 2:
                yield ast.Call(node.func, arguments[:1], [])
