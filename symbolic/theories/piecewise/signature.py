"""Functions that are defined by cases. `indicator` takes a statement."""

from ...terms.operators import Operator, declare
from ...terms.printing.pieces import Piece, open_ended
from ...terms.printing.tex import Fenced, Printer
from ...terms.sorts import Inference
from ...terms.term import ONE, TRUE, Op, Term, call, node


def _cases(out: Printer, term: Term) -> Piece:
    rows = (
        f"{out.tex(value)} & " + (r"\text{otherwise}" if when == TRUE else rf"\text{{if }} {out.tex(when)}")
        for value, when in zip(term.args[::2], term.args[1::2], strict=False)
    )
    return open_ended(r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}")


def _bars(infer: Inference, term: Term) -> None:
    """Until elaboration, the bars may also stand for a vector's length or a determinant."""
    if (shape := infer.definite(term.args[0])) and shape[1] != ONE:
        infer.require(term, [shape])


declare(
    Operator(Op.CASES, sort=lambda infer, term: infer.agree(term, term.args[::2]), tex=_cases),
    Operator("abs", sort=_bars, takes_complex=True, is_real=True, spellings="abs", tex=Fenced("|", "|"), sympy="Abs"),
    Operator("sign", spellings="sgn sign", tex=r"\operatorname{sgn}", sympy="sign"),
    Operator("floor", tex=Fenced(r"\lfloor", r"\rfloor"), sympy="floor"),
    Operator("ceil", tex=Fenced(r"\lceil", r"\rceil"), sympy="ceiling"),
    Operator("indicator", tex=r"\mathbf{1}", sympy="Iverson"),
    # The factor that a ± stands for. Its argument only chooses the sign.
    Operator("pm", definition=lambda x: 2 * call("indicator", node(Op.GT, x, 0)) - 1, tex=lambda *_: Piece(r"(\pm 1)")),
    Operator("max", None, tex=r"\max", sympy="Max"),
    Operator("min", None, tex=r"\min", sympy="Min"),
)
