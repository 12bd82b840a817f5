"""`equation`: finding a display, and converting it."""

import builtins
import inspect
import math

import numpy as np
import pytest
import sympy
from equation_papers import stated

from derivlint import DerivationError, equation
from derivlint.derivations.equations.names import identifiers

MATRICES = r"Let $A \in \mathbb{R}^{n \times d}$, $S \in \mathbb{R}^{d \times d}$, $x, v \in \mathbb{R}^d$."
A, S = np.array([[1.0, 2], [0, -1], [3, 1]]), np.array([[2.0, 1], [1, 3]])
x, v, b = np.array([1.0, -2]), np.array([0.5, 3]), np.array([1.0, 0, 2])
SECTIONS = r"""\documentclass{article}\numberwithin{equation}{section}\begin{document}
\section{One} \begin{equation} p = 2 q \label{eq:first} \end{equation}
\section{Two}
\begin{align}
  a &= (u + 1)^2 \label{eq:start} \\
    &= u^2 + 2u \nonumber \\
    &\quad + 1 \label{eq:end} \\
  c &\le 3 u, \qquad u > 0 \label{eq:bound}
\end{align}
\begin{equation} g = 2 h, \qquad k = 3 h \label{eq:two} \end{equation}
\end{document}"""

# A formula, the prose before it, its arguments, and its value.
VALUES = [
    (r"y = \frac{\sigma - r}{1 - r} \lambda", "", {"sigma": 2, "r": 0.5, "lambda_": 3}, 9),
    (r"y = \sqrt[3]{u} + \tanh(u) + \log_2 t", "", {"u": -8, "t": 8}, 1 + math.tanh(-8)),
    (r"y = \binom{n}{k} k! + \Gamma(u) + \coth(u)", "", {"n": 5, "k": 2, "u": 3}, 22 + 1 / math.tanh(3)),
    (r"y = \begin{cases} u^2 & u < 1 \\ 2u & \text{otherwise} \end{cases}", "", {"u": 3}, 6),
    (r"y = \max(0, 1 - u) + |u|", "", {"u": -2}, 5),
    (r"y = \mathcal{N}(u; \mu, \sigma^2)", "", {"u": 1, "mu": 1, "sigma": 2}, 1 / math.sqrt(8 * math.pi)),
    (r"m_t = \beta m_{t-1} + g_t", "", {"beta": 0.5, "m_t_minus_1": 4, "g_t": 1}, 3),
    (r"m = \frac{1}{n} \sum_{i=1}^n z_i^2", "", {"z": b}, 5 / 3),
    (r"m = \sum_{k=0}^n c_k t^k", "", {"c": b, "t": 3}, 19),
    (r"m = \sum_{i=1}^{n} (z_i - z_{i-1})^2", "", {"z": b}, 5),
    (r"m = \sum_{i=1}^n \sum_{j=1}^i i z_j", "", {"z": b}, 12),
    (r"m = \prod_{k=1}^n (k + t)", "", {"n": 3, "t": 1}, 24),
    (r"m = \sum_{i=1}^n \sum_{j \ne i} z_i z_j", "", {"z": b}, 4),
    (r"m = \sum_i z_i w_i", "", {"z": x, "w": v}, -5.5),
    (r"L = \|Ax - b\|^2", MATRICES, {"A": A, "x": x, "b": b}, np.sum((A @ x - b) ** 2)),
    (r"L = x^T S^{-1} x + \log \det S", MATRICES, {"S": S, "x": x}, x @ np.linalg.solve(S, x) + np.log(5)),
    (r"w = S x^T v", MATRICES, {"S": S, "x": x, "v": v}, S * (x @ v)),
    (r"w = (A^T A + I)^{-1} x", MATRICES, {"A": A, "x": x}, np.linalg.solve(A.T @ A + np.eye(2), x)),
    (r"M = x v^T + \operatorname{tr}(S) S", MATRICES, {"S": S, "x": x, "v": v}, np.outer(x, v) + 5 * S),
    (r"L = x^T v + \sum_{j=1}^d x_j", MATRICES, {"x": x, "v": v}, -6.5),
    (r"D = \|p - q\|^2", "", {"p": x, "q": v}, 25.25),
    (r"D = \lambda \|x\|_1 + x^T (x \odot v)", MATRICES, {"lambda_": 2, "x": x, "v": v}, 18.5),
    (
        r"B = \begin{pmatrix} S & x \\ 0 & 1 \end{pmatrix}",
        MATRICES,
        {"S": S, "x": x},
        [[2, 1, 1], [1, 3, -2], [0, 0, 1]],
    ),
    (r"R = \begin{pmatrix} t & 1 \\ 0 & 2t \end{pmatrix}", "", {"t": 2}, [[2, 1], [0, 4]]),
    (
        r"L = \sum_{i=1}^n (y_i - w^T z_i)^2",
        r"Let $w \in \mathbb{R}^d$ and $z_i \in \mathbb{R}^d$.",
        {"y": b, "w": x, "z": A},
        np.sum((b - A @ x) ** 2),
    ),
    (r"C = \sum_{i=1}^n z_i z_i^T", r"Let $z_i \in \mathbb{R}^d$.", {"z": A}, A.T @ A),
]


@pytest.mark.parametrize(("formula", "prose", "arguments", "value"), VALUES, ids=[case[0] for case in VALUES])
def test_numpy_and_sympy_both_give_the_value(tmp_path, formula, prose, arguments, value):
    found = stated(tmp_path, formula, prose)
    result = found.to_numpy()(**arguments)
    assert np.shape(result) == np.shape(value) and np.allclose(result, value)
    assert np.allclose(np.squeeze(_value_in_sympy(found, arguments)), value)


def _written_out(expression):
    """SymPy's own `doit` stops at a sum whose limit is the index of another."""
    if not isinstance(expression, sympy.Sum):
        return expression
    *inner, (index, low, high) = expression.limits
    body = sympy.Sum(expression.function, *inner) if inner else expression.function
    return sympy.Add(*(_written_out(body.subs(index, value)) for value in range(low, high + 1)))


def _value_in_sympy(found, arguments):
    first = 0 if any("indexed from 0" in text for text in found.arguments.values()) else 1
    tables = [len(value) for value in arguments.values() if np.ndim(value)]
    sizes = {"d": 2, "n": 3 if "A" in arguments or not tables else tables[0] - 1 + first, "length_1": 2, "dim_1": 2}
    known = sizes | arguments
    right = found.to_sympy().rhs
    scalars = {s: sympy.S(known[s.name]) for s in right.atoms(sympy.Symbol) if np.ndim(known.get(s.name, [])) == 0}
    matrices = {m: sympy.ImmutableMatrix(arguments[m.name]) for m in right.atoms(sympy.MatrixSymbol)}
    right = _written_out(right.xreplace(matrices | scalars)).doit().doit()
    right = right.replace(sympy.Trace, lambda inner: inner.as_explicit().trace())
    right = right.as_explicit().doit() if isinstance(right, sympy.MatrixExpr) else right
    cells = {
        cell: arguments[cell.base.name][tuple(int(index) - first for index in cell.indices)]
        for cell in right.atoms(sympy.Indexed)
    }
    return np.array(right.xreplace(cells).evalf(), float)


def test_a_display_is_found_by_its_label_or_printed_number(tmp_path):
    (path := tmp_path / "paper.tex").write_text(SECTIONS)
    u = sympy.Symbol("u", real=True)
    assert [str(equation(path, label).to_sympy()) for label in ("eq:first", "1.1", "(1.1)")] == ["Eq(p, 2*q)"] * 3
    assert equation(path, "eq:start").to_sympy().rhs == (u + 1) ** 2
    assert str(equation(path, "eq:end").to_sympy()) == str(equation(path, "2.2").to_sympy()) == "Eq(a, u**2 + 2*u + 1)"
    assert str(equation(path, "eq:bound").to_sympy()) == "c <= 3*u"
    assert str(equation(path, "eq:two", part=2).to_sympy()) == "Eq(k, 3*h)"


@pytest.mark.parametrize(
    ("label", "part", "message"),
    [
        ("eq:frist", None, "no display has the label or number “eq:frist”; the nearest are eq:first"),
        ("eq:two", None, r"paper\.tex:10: say which part.*\n  part=1: g = 2 ?h\n  part=2: k = 3 ?h"),
        ("eq:two", 3, "say which part"),
    ],
)
def test_a_label_that_names_no_one_formula_is_refused(tmp_path, label, part, message):
    (path := tmp_path / "paper.tex").write_text(SECTIONS)
    with pytest.raises(DerivationError, match=message):
        equation(path, label, part=part)


def test_a_missing_file_and_a_repeated_label_are_refused(tmp_path):
    with pytest.raises(DerivationError, match=r"absent\.tex"):
        equation(tmp_path / "absent.tex", 1)
    with pytest.raises(DerivationError, match="names several displays"):
        stated(tmp_path, "a = b", after=r"\begin{equation} c = d \label{eq:it} \end{equation}")


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        (r"y = \foo{u} + 1", "not read"),
        (r"y = (u + 1", "not read"),
        (r"y \propto u", "gives no formula"),
        (r"y + u", "states no relation"),
        (r"y = u + O(u^2)", "cannot convert"),
        (r"y = u \pm 1", "±"),
        (r"y = \sum_{k=0}^\infty u^k", "no finite range"),
        (r"y = \int_0^1 t u \, dt", "cannot convert"),
        (r"y = \mathbb{E}[X]", "cannot convert"),
    ],
)
def test_what_has_no_value_is_refused_with_its_line(tmp_path, formula, message):
    with pytest.raises(DerivationError, match=rf"paper\.tex:2: .*{message}"):
        stated(tmp_path, formula).to_numpy()


def test_sympy_also_takes_calculus_and_does_not_work_out_huge_numbers(tmp_path):
    assert str(stated(tmp_path, r"y = \int_0^1 t u \, dt").to_sympy().rhs.doit()) == "u/2"
    assert str(stated(tmp_path, r"y = \frac{d}{du} u^2").to_sympy().rhs.doit()) == "2*u"
    assert stated(tmp_path, r"y = u + 100000000!").to_sympy().rhs.has(sympy.factorial)
    with pytest.raises(DerivationError, match="too large"):
        stated(tmp_path, r"y = u + 10^{10^{10}}").to_sympy()


def test_definitions_are_unfolded_on_request(tmp_path):
    text = (r"L = f(u) + c", r"Define $f(t) := t^2 + k$ and $k := 2 m$.", r"where \[ c = 3 m. \]")
    folded, unfolded = stated(tmp_path, *text), stated(tmp_path, *text, unfold=True)
    assert folded.arguments == {"f": "a function", "u": "a number", "c": "a number"}
    assert folded.to_numpy()(f=np.square, u=3, c=1) == 10
    assert str(unfolded.to_sympy()) == "Eq(L, 5*m + u**2)"


def test_an_update_keeps_its_old_value_as_an_argument(tmp_path):
    assert stated(tmp_path, r"w \leftarrow w - \eta g", unfold=True).to_numpy()(w=3, eta=0.5, g=2) == 2


def test_an_index_of_the_left_side_is_an_axis_of_the_result(tmp_path):
    softmax = stated(tmp_path, r"p_i = \frac{e^{z_i}}{\sum_{j=1}^K e^{z_j}}").to_numpy()
    assert str(inspect.signature(softmax)) == "(*, z, K=None)"
    assert np.allclose(softmax(z=b), np.exp(b) / np.exp(b).sum())
    layer = stated(tmp_path, r"y_i = \sum_{j=1}^d W_{ij} x_j + b_i").to_numpy()
    assert np.allclose(layer(W=A, x=x, b=b), A @ x + b)


def test_only_a_symbol_that_the_text_calls_complex_takes_complex_values(tmp_path):
    modulus = stated(tmp_path, r"m = t z \bar{z}", r"Let $z \in \mathbb{C}$.")
    assert modulus.to_numpy()(t=2, z=3 + 4j) == 50 and modulus.to_sympy().has(sympy.conjugate)
    with pytest.raises(TypeError, match="t must be real"):
        modulus.to_numpy()(t=1j, z=1)


def test_a_formula_of_numbers_broadcasts(tmp_path):
    assert stated(tmp_path, r"y = \frac{u}{t^{-1}}").to_numpy()(u=[[1], [2]], t=[2, 4]).tolist() == [[2, 4], [4, 8]]


def test_wrong_arguments_are_refused_and_no_index_wraps_around(tmp_path):
    dot = stated(tmp_path, r"m = \sum_{i=1}^n z_i w_i").to_numpy()
    with pytest.raises(TypeError, match=r"the formula takes \(\*, z, w, n=None\)"):
        dot(z=x)
    with pytest.raises(ValueError, match="w has 3 cells along an axis where the formula needs 2"):
        dot(z=x, w=b)
    with pytest.raises(ValueError, match=r"z was read as an array of shape \(n\)"):
        dot(z=A, w=b)
    with pytest.raises(IndexError, match="outside its array"):
        stated(tmp_path, r"m = \sum_{k=0}^p z_{t-k}").to_numpy()(z=b, t=1, p=1)


def test_names_are_plain_and_distinct():
    names = [r"\theta_{1}^{-}", r"\hat{N}_{1,1}", r"\varepsilon", r"\lambda", "x", r"\mathbf{x}", "x_{#}", "f'"]
    found = identifiers(names)
    expected = ["theta_1_minus", "N_hat_1_1", "epsilon", "lambda_", "x", "x_bf", "x_2", "f_prime"]
    assert [found[name] for name in names] == expected


def test_no_text_of_the_document_is_run(tmp_path, monkeypatch):
    def refuse(*arguments, **_):
        raise AssertionError(f"code was run: {arguments}")

    formula = r"y = \mathrm{exit} + \operatorname{eval}(u) + t_{\text{import os}}"
    stated(tmp_path, formula).to_sympy()  # loads all that is needed
    for owner, name in ((builtins, "eval"), (builtins, "exec"), (sympy.parsing.sympy_parser, "parse_expr")):
        monkeypatch.setattr(owner, name, refuse)
    found = stated(tmp_path, formula)
    symbols, value = found.to_sympy().rhs.free_symbols, found.to_numpy()(exit=1, eval=abs, u=-2, t_import_os=4)
    monkeypatch.undo()
    assert value == 7 and {each.name for each in symbols} == {"exit", "u", "t_import_os"}
