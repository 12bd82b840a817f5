"""An expression as LaTeX, in one author's randomly chosen notation."""

import ast

from .symbols import letters

SUM, OPEN, PRODUCT, POWER, ATOM = range(5)
"""How tightly a form binds. An OPEN one, such as `\\sum_i x_i`, would take in a factor written after it."""

_HABITS = {
    "frac": (r"\frac", r"\frac", r"\dfrac", r"\tfrac"),
    "times": (" ", " ", r" \, ", r" \cdot "),
    "brackets": ("(%s)", r"\left(%s\right)", r"\bigl(%s\bigr)", r"\left[%s\right]"),
    "call": ("(%s)", r"\left(%s\right)"),
    "abs": (r"\lvert %s \rvert", r"\left|%s\right|"),
    "norm": (r"\lVert %s \rVert", r"\left\|%s\right\|", r"\|%s\|_2"),
    "log": (r"\log", r"\ln"),
    "e": ("", "e", r"\mathrm{e}"),
    "d": ("d", r"\mathrm{d}"),
    "D": ("d", r"\mathrm{d}", r"\partial"),
    "T": (r"\top", "T", r"\mathsf{T}", r"\mathrm{T}"),
    "tr": (r"\operatorname{tr}", r"\mathrm{tr}", r"\operatorname{Tr}"),
    "E": (r"\mathbb{E}\left[%s\right]", r"\mathrm{E}(%s)", "E[%s]", r"\operatorname{E}[%s]"),
    "operator": (r"\operatorname{%s}", r"\mathrm{%s}", r"\text{%s}"),
    "P": ("P", r"\Pr", r"\mathbb{P}"),
    "given": (r" \mid ", " | ", r" \,|\, "),
    "limits": ("", "", r"\limits"),
    "beta": (r"\mathrm{B}", "B"),
    "bare": (False, True),
    "slash": (False, False, True),
    "relations": (("=", "<", r"\le", ">", r"\ge"), ("=", "<", r"\leq", ">", r"\geq"), ("=", "<", "≤", ">", "≥")),
}
_RELATIONS = (ast.Eq, ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_TRIGONOMETRY = ("sin", "cos", "tan", "sinh", "cosh", "tanh")


class Notation:
    def __init__(self, rng):
        self.habit = {name: rng.choice(choices) for name, choices in _HABITS.items()}
        self.letters = letters(rng) | {"pi": r"\pi", "oo": r"\infty", "I": "I"}
        self.letters["mean"] = rf"\bar{{{self.letters['u']}}}"

    def relation(self, kind):
        return self.habit["relations"][_RELATIONS.index(kind)]

    def tex(self, node, least=SUM):
        text, binding = self._form(node)
        return text if binding >= least else self.habit["brackets"] % text

    def _form(self, node):
        match node:
            case ast.Constant(number):
                return str(number), ATOM
            case ast.Name(name):
                return self.letters[name], ATOM
            case ast.List(items):
                return ", ".join(map(self.tex, items)), SUM
            case ast.Subscript(name, index):
                return f"{self.tex(name)}_{_script(self.tex(index))}", ATOM
            case ast.Compare(left, [relation], [right]):
                return f"{self.tex(left)} {self.relation(type(relation))} {self.tex(right)}", SUM
            case ast.UnaryOp(_, operand):
                return f"-{self.tex(operand, OPEN)}", SUM
            case ast.BinOp(left, op, right):
                return self._binary(left, op, right)
        return self._call(node.func.id, *node.args)

    def _binary(self, left, op, right):
        match op:
            case ast.Add() | ast.Sub():
                return f"{self.tex(left)} {'+' if isinstance(op, ast.Add) else '-'} {self.tex(right, OPEN)}", SUM
            case ast.BitAnd() | ast.BitOr():
                return self.tex(left) + (r" \cap " if isinstance(op, ast.BitAnd) else r" \cup ") + self.tex(right), SUM
            case ast.Mult():
                return self._product(left, right)
            case ast.Div() if self.habit["slash"] and all(
                isinstance(n, ast.Name | ast.Constant) for n in (left, right)
            ):
                return f"{self.tex(left)}/{self.tex(right)}", SUM
            case ast.Div() if isinstance(left, ast.UnaryOp):
                return f"-{self.habit['frac']}{{{self.tex(left.operand)}}}{{{self.tex(right)}}}", SUM
            case ast.Div():
                return f"{self.habit['frac']}{{{self.tex(left)}}}{{{self.tex(right)}}}", PRODUCT
        if isinstance(left, ast.Call) and left.func.id in _TRIGONOMETRY and getattr(right, "value", 0) == 2:
            return self._function(rf"\{left.func.id}^2", left.args[0])
        return f"{self.tex(left, ATOM)}^{_script(self.tex(right))}", POWER

    def _product(self, left, right):
        if isinstance(left, ast.UnaryOp):
            return "-" + self._product(left.operand, right)[0], SUM
        first, second = self.tex(left, PRODUCT), self.tex(right, OPEN)
        mixed_number = first[-1].isdigit() and second.startswith(self.habit["frac"])
        times = r" \cdot " if second[0].isdigit() or mixed_number else self.habit["times"]
        return first + times + second, OPEN if self._form(right)[1] == OPEN else PRODUCT

    def _function(self, name, argument):
        if self.habit["bare"] and isinstance(argument, ast.Name | ast.Subscript):
            return f"{name} {self.tex(argument)}", OPEN
        return name + self.habit["call"] % self.tex(argument), PRODUCT

    def _call(self, name, first, *rest):
        habit, text, others = self.habit, self.tex(first), [self.tex(node) for node in rest]
        listed, conditioned = ", ".join([text, *others]), habit["given"].join([text, *others])
        match name:
            case "exp" if habit["e"]:
                return f"{habit['e']}^{{{text}}}", POWER
            case "log":
                return self._function(habit["log"], first)
            case _ if name in (*_TRIGONOMETRY, "exp", "det"):
                return self._function("\\" + name, first)
            case "sqrt":
                return rf"\sqrt{{{text}}}", PRODUCT
            case "abs" | "norm":
                return habit[name] % text, ATOM
            case "fact":
                return self.tex(first, ATOM) + "!", POWER
            case "binom":
                return rf"\binom{{{text}}}{{{others[0]}}}", ATOM
            case "T" | "inv":
                return f"{self.tex(first, ATOM)}^{_script(habit['T'] if name == 'T' else '-1')}", POWER
            case "E":
                return habit["E"] % conditioned, PRODUCT
            case "P" | "p" | "Var":
                head = {"P": habit["P"], "p": "p"}.get(name) or habit["operator"] % name
                return head + habit["call"] % conditioned, PRODUCT
            case "Cov" | "erf":
                return habit["operator"] % name + habit["call"] % listed, PRODUCT
            case "gamma" | "digamma" | "beta" | "tr" | "f" | "df":
                head = {"gamma": r"\Gamma", "digamma": r"\psi", "f": "f", "df": "f'"}.get(name) or habit[name]
                return head + habit["call"] % listed, PRODUCT
        return self._binder(name, first, *others)

    def _binder(self, name, body, variable, low="", high=""):
        habit, inner = self.habit, self.tex(body, OPEN)
        match name:
            case "Sum" | "Prod":
                return rf"\{name.lower()}{habit['limits']}_{{{variable}={low}}}^{_script(high)} {inner}", OPEN
            case "Over":
                return rf"\sum_{_script(variable)} {inner}", OPEN
            case "Int":
                return rf"\int_{_script(low)}^{_script(high)} {inner} \, {habit['d']}{variable}", OPEN
            case "lim":
                return rf"\lim_{{{variable} \to {low}}} {inner}", OPEN
            case "grad":
                return rf"\nabla_{{{variable}}} {self.tex(body, ATOM)}", OPEN
        return rf"\frac{{{habit['D']}}}{{{habit['D']} {variable}}} {self.tex(body, ATOM)}", OPEN


def _script(text):
    return text if len(text) == 1 else f"{{{text}}}"
