"""TeX as MathML that a browser can wrap: many small formulas, nested as they should stay together."""

from __future__ import annotations

import re
from functools import lru_cache
from html import escape

from math_core import LatexError, LatexToMathML

from .breaking import Box, Chunk, broken
from .formulas import RIGHT, WRONG, MalformedError, parse
from .safety import inert

_PHONE_WIDTH, _DESK_WIDTH = 15.0, 38.0  # ems
# math-core cannot set a class, so a highlight travels as a colour that nothing else uses.
_MARKS = {WRONG: ("000001", "wrong"), RIGHT: ("000002", "right")}
_CONVERTER = LatexToMathML(
    macros={command[1:]: rf"{{\color[HTML]{{{colour}}} #1}}" for command, (colour, _) in _MARKS.items()},
    allow_unreliable_rendering=True,
    fancy_error=False,
)
# Nor does it take every character in \text, so the awkward ones travel as their numbers.
_AWKWARD = re.compile(r"[^A-Za-z0-9 .,]")
_NUMBERED = re.compile(r"!(\d+)!")


@lru_cache(maxsize=4096)
def formula(tex: str, display: bool = False) -> str:
    try:
        atoms = parse(tex, lambda words: _AWKWARD.sub(lambda match: f"!{ord(match[0])}!", inert(words)))
        return _box(broken(atoms, _PHONE_WIDTH, open_parts=True), display)
    except (MalformedError, LatexError):
        return f"<code>{escape(inert(tex))}</code>"


def _box(box: Box, display: bool) -> str:
    if isinstance(box, Chunk):
        math = _math(box.tex, display)
        return f'<span class="wide">{math}</span>' if box.width > _PHONE_WIDTH else math
    inner = "<wbr>".join(_box(each, display) for each in box.boxes)
    if box.label is None:
        return f'<span class="run{" short" * (box.width <= _DESK_WIDTH)}">{inner}</span>'
    return f'<span class="part"><span class="braced">{inner}</span>{_math(box.label, False)}</span>'


def _math(tex: str, display: bool) -> str:
    # Browsers draw \bar so faintly that it is easily missed.
    markup = _CONVERTER.convert_with_local_state(tex.replace(r"\bar{", r"\overline{"), displaystyle=display)
    markup = markup.replace('<math display="block">', '<math displaystyle="true">', 1)
    for colour, name in _MARKS.values():
        markup = markup.replace(f'style="color:#{colour};"', f'class="{name}"')
    return re.sub("<mtext[^>]*>[^<]*", lambda text: _NUMBERED.sub(r"&#\1;", text[0]), markup)
