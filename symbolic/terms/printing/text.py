"""TeX as one readable line of Unicode. Any input gives some text."""

from __future__ import annotations

import re
from functools import lru_cache

from . import glyphs

TOKEN = re.compile(r"\\(?:begin|end) ?\{[A-Za-z*]+\}|\\[A-Za-z]+|\\.|\s+|.", re.DOTALL)

_MAX_DEPTH = 100
_SCRIPTS = {
    "^": dict(zip("0123456789+-=()niT⊤′*∗†", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵀᵀ′**†", strict=True)),
    "_": dict(zip("0123456789+-=()aehijklmnoprstuvx,", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ,", strict=True)),
}
_BLACKBOARD = dict(zip("CNQRZ1", "ℂℕℚℝℤ𝟙", strict=True))
_SILENT = glyphs.SIZES | glyphs.commands("! limits nolimits displaystyle textstyle")
_TRANSPARENT = glyphs.MATH_FONTS | glyphs.TEXT_FONTS | glyphs.commands("bm mathscr mathop mathrel mathbin mbox")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}")
# Around a quotient until its neighbours are known: a factor beside it calls for brackets.
_QUOTIENT_START, _QUOTIENT_END = "\ue000", "\ue001"
_QUOTIENT = re.compile(f"{_QUOTIENT_START}([^{_QUOTIENT_END}]*){_QUOTIENT_END}")
_ENDS_A_TERM = re.compile(r"\s*(?:$|[-+=<>≤≥≠∝≈⇒⇔∈,;)\]}]|(?:if|and|or|otherwise)\b)")


@lru_cache(maxsize=4096)
def tex_to_text(tex: str) -> str:
    text = " ".join(_Reader(tex).sequence(0).split())
    return re.sub(r"(?<=[(\[{⌊⌈⟨∂]) | (?=[)\]}⌋⌉⟩])", "", text)


def _outside_brackets(text: str) -> str:
    count = 1
    while count:
        text, count = _BRACKETED.subn("□", text)
    return text


def _is_sum(text: str) -> bool:
    return bool(re.search(r"[-+±/∑∏∫]|[a-z]{2,} ", _outside_brackets(text)))


def _is_single(text: str) -> bool:
    outside = _outside_brackets(text)
    return not re.search(r"[-+±/·× ]|[0-9][^0-9.⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ]", outside)


def _tight(text: str) -> str:
    return text if _is_single(text) else f"({text})"


def _script(sign: str, text: str) -> str:
    squeezed = re.sub(r" ?([-+=,|]) ?", r"\1", text)
    if all(character in _SCRIPTS[sign] for character in squeezed):
        return "".join(_SCRIPTS[sign][character] for character in squeezed)
    return sign + (
        squeezed if len(squeezed) == 1 or squeezed.isalpha() or _BRACKETED.fullmatch(squeezed) else f"({squeezed})"
    )


def _bracket_quotients(text: str) -> str:
    def settle(match: re.Match[str]) -> str:
        alone = _ENDS_A_TERM.match(text, match.end()) and not text[match.start() - 1 : match.start()].isalnum()
        return match[1] if alone else f"({match[1]})"

    return _QUOTIENT.sub(settle, text)


class _Reader:
    def __init__(self, tex: str) -> None:
        self.tokens = TOKEN.findall(tex)[::-1]

    def sequence(self, depth: int, closer: str = "") -> str:
        parts = []
        while self.tokens:
            token = self.tokens.pop()
            if closer and token.startswith(closer):
                break
            parts.append(self.item(token, depth + 1))
        return _bracket_quotients("".join(parts))

    def argument(self, depth: int) -> str:
        while self.tokens and self.tokens[-1].isspace():
            self.tokens.pop()
        return _bracket_quotients(self.item(self.tokens.pop(), depth + 1)).strip() if self.tokens else ""

    def skip(self, token: str) -> bool:
        return self.tokens[-1:] == [token] and bool(self.tokens.pop())

    def item(self, token: str, depth: int) -> str:
        if depth > _MAX_DEPTH:
            return token
        if token == "{":
            return self.sequence(depth, "}")
        if token in _SCRIPTS:
            return _script(token, self.argument(depth))
        if token in glyphs.SPACES:
            return " "
        if token.startswith("\\"):
            return glyphs.GLYPHS.get(token) or self.command(token, depth)
        return {"'": "′", "&": " & "}.get(token, token)

    def command(self, name: str, depth: int) -> str:
        if name in glyphs.FRACTIONS:
            top, bottom = (self.argument(depth).replace("∂ ", "∂") for _ in range(2))
            return f"{_QUOTIENT_START}{f'({top})' if _is_sum(top) else top}/{_tight(bottom)}{_QUOTIENT_END}"
        if name in glyphs.ACCENTS:
            return _tight(self.argument(depth)) + glyphs.ACCENTS[name]
        if name in _TRANSPARENT:
            return self.font(name, depth)
        if name in glyphs.FUNCTION_NAMES:
            return name[1:]
        if name.startswith(("\\begin{", "\\begin {")):
            return self.environment(name, depth)
        if name in ("\\left", "\\right", "\\middle"):
            self.skip(".")
            return ""
        if name == "\\sqrt":
            degree = _script("^", self.sequence(depth, "]")) if self.skip("[") else ""
            return f"{degree}√{_radicand(self.argument(depth))}"
        if name == "\\binom":
            return f"C({self.argument(depth)}, {self.argument(depth)})"
        if name in ("\\underbrace", "\\overbrace"):
            content = self.argument(depth)
            if self.skip("_") or self.skip("^"):
                self.argument(depth)
            return content
        return "" if name in _SILENT else name

    def font(self, name: str, depth: int) -> str:
        self.skip("*")
        if name in glyphs.TEXT_FONTS and self.skip("{"):
            return self.sequence(depth, "}")
        content = self.argument(depth)
        return _BLACKBOARD.get(content, content) if name == "\\mathbb" else content

    def environment(self, name: str, depth: int) -> str:
        rows = [[cell.strip() for cell in row.split(" & ")] for row in self.sequence(depth, "\\end").split("\\\\")]
        if "matrix" in name:
            return "[" + ", ".join("[" + ", ".join(row) + "]" for row in rows) + "]"
        joined = "; ".join(" ".join(row) for row in rows)
        return f"{{{joined}}}" if "cases" in name else joined


def _radicand(text: str) -> str:
    return text if text.isdecimal() or len(_outside_brackets(text)) == 1 else f"({text})"
