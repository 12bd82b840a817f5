"""Unicode mathematics, spelled as the LaTeX that prints it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from .blocks import Token
from .stream import lex, texts
from .vocabulary import TEXT_COMMANDS

_TABLE = r"""
α \alpha β \beta γ \gamma δ \delta ε \varepsilon ϵ \epsilon ζ \zeta η \eta θ \theta ϑ \vartheta ι \iota κ \kappa
λ \lambda μ \mu µ \mu ν \nu ξ \xi ο o π \pi ϖ \varpi ρ \rho ϱ \varrho σ \sigma ς \varsigma τ \tau υ \upsilon
φ \varphi ϕ \phi χ \chi ψ \psi ω \omega Γ \Gamma Δ \Delta ∆ \Delta Θ \Theta Λ \Lambda Ξ \Xi Π \Pi Σ \Sigma
Υ \Upsilon Φ \Phi Ψ \Psi Ω \Omega Α A Β B Ε E Ζ Z Η H Ι I Κ K Μ M Ν N Ο O Ρ P Τ T Χ X
− - – - — - ‐ - ‑ - × \times · \cdot ⋅ \cdot ∙ \cdot • \bullet ÷ \div ∕ / ⁄ / ∗ * ± \pm ∓ \mp ∘ \circ ⋆ \star
⊗ \otimes ⊕ \oplus ⊙ \odot ≤ \leq ⩽ \leq ≦ \leq ≥ \geq ⩾ \geq ≧ \geq ≠ \neq ≈ \approx ≃ \simeq ≅ \cong ≡ \equiv
∼ \sim ∝ \propto ≪ \ll ≫ \gg ≔ := ≕ =: ≜ \triangleq ≝ \triangleq ≻ \succ ≺ \prec ⪰ \succeq ⪯ \preceq
∈ \in ∉ \notin ⊂ \subset ⊆ \subseteq ⊃ \supset ⊇ \supseteq ∪ \cup ∩ \cap ∖ \setminus ∅ \emptyset
→ \to ← \leftarrow ↦ \mapsto ⇒ \Rightarrow ⇐ \Leftarrow ⇔ \Leftrightarrow ⟹ \implies ⟸ \impliedby ⟺ \iff
∀ \forall ∃ \exists ¬ \neg ∧ \wedge ∨ \vee ∴ \therefore ∑ \sum ∏ \prod ∫ \int ∬ \iint ∭ \iiint ∮ \oint
∂ \partial ∇ \nabla ∞ \infty √ \sqrt ∛ \sqrt[3] ∜ \sqrt[4] ⊤ \top ⊺ \top ⊥ \perp ⟂ \perp ⫫ \perp † \dagger
∣ \mid ‖ \| ∥ \| ⟨ \langle ⟩ \rangle ⌊ \lfloor ⌋ \rfloor ⌈ \lceil ⌉ \rceil … \ldots ⋯ \cdots ⋮ \vdots ⋱ \ddots
′ ' ’ ' ″ '' ‴ ''' ℓ \ell ℏ \hbar ℎ h ℜ \Re ℑ \Im ⅆ \mathrm{d} ⅇ \mathrm{e} ° ^{\circ}
"""
_SPELLINGS = dict(zip(_TABLE.split()[::2], _TABLE.split()[1::2], strict=True))
_ACCENTS = {
    "\u0302": "\\hat",
    "\u0303": "\\tilde",
    "\u0304": "\\bar",
    "\u0305": "\\bar",
    "\u0307": "\\dot",
    "\u0308": "\\ddot",
    "\u030c": "\\check",
    "\u20d7": "\\vec",
}
_FONTS = {
    "DOUBLE-STRUCK": "\\mathbb",
    "SCRIPT": "\\mathcal",
    "FRAKTUR": "\\mathfrak",
    "BLACK-LETTER": "\\mathfrak",
    "BOLD ITALIC": "\\boldsymbol",
    "BOLD": "\\mathbf",
    "SANS-SERIF": "\\mathsf",
    "MONOSPACE": "\\mathtt",
}
_SCRIPTS = {"<super>": "^", "<sub>": "_"}
_NUMBER = re.compile(r"[0-9.]")


def spell_unicode(tokens: Sequence[Token]) -> list[Token]:
    result: list[Token] = []
    letter = 0  # where the last letter starts in `result`, for an accent that follows it
    for (script, in_text), group in groupby(in_text_mode(tokens), lambda pair: (_script(pair[0].text), pair[1])):
        run = [token for token, _ in group]
        if script and not in_text:
            result += [run[0]._replace(text=script), run[0]._replace(text="{")]
            result += [part for token in run for part in _respelled(token, _base(token.text))]
            result.append(run[-1]._replace(text="}"))
            letter = len(result)
            continue
        for token in run:
            if token.text in _ACCENTS and not in_text and 0 < len(result) - letter < 20:
                result[letter:] = _accented(result[letter:], token)
            elif token.text == "\u0338" and result and result[-1].text == "=":
                result[-1] = Token("\\neq", result[-1].start, token.end)
            else:
                letter = len(result)
                result += [token] if in_text and token.text.isalpha() else _respelled(token, token.text)
    return _with_radicands(result)


def in_text_mode(tokens: Sequence[Token]) -> Iterator[tuple[Token, bool]]:
    """Each token, with whether it stands in the words of a `\\text{…}`."""
    depth, previous, math = 0, "", False
    for token in tokens:
        if depth:
            depth += (token.text == "{") - (token.text == "}")
            math ^= token.text == "$"
        elif token.text == "{" and previous in TEXT_COMMANDS:
            depth, math = 1, False
        previous = previous if token.text == " " else token.text
        yield token, depth > 0 and not math


def _script(text: str) -> str:
    if len(text) != 1 or text.isascii():
        return ""
    return _SCRIPTS.get(unicodedata.decomposition(text).partition(" ")[0], "")


def _base(character: str) -> str:
    """One step of decomposition: NFKC would go on, and make θ of ϑ."""
    return "".join(chr(int(code, 16)) for code in unicodedata.decomposition(character).split() if code[0] != "<")


def _respelled(token: Token, text: str) -> list[Token]:
    if text.isascii() or text.startswith("\\"):
        return [token._replace(text=text)]
    return [token._replace(text=part) for character in text for part in _spelling(character)]


@lru_cache(maxsize=4096)
def _spelling(character: str) -> tuple[str, ...]:
    if character in _SPELLINGS:
        return tuple(texts(lex(_SPELLINGS[character])))
    if unicodedata.category(character) == "Cf":  # zero-width spaces, soft hyphens, stray byte order marks
        return ()
    kind, base = unicodedata.decomposition(character).partition(" ")[0], _base(character)
    if kind == "<fraction>" and not base.endswith("⁄"):
        top, bottom = base.split("⁄")
        return ("\\frac", "{", *top, "}", "{", *bottom, "}")
    if kind == "<font>":
        name = unicodedata.name(character)
        font = next((command for style, command in _FONTS.items() if style in name), "")
        font = "\\boldsymbol" if font == "\\mathbf" and not base.isascii() else font
        return (font, "{", *_spelling(base), "}") if font else _spelling(base)
    if len(base) == 2 and base[1] in _ACCENTS and character not in "ÎÏÂ":  # these start UTF-8 misread as Latin-1
        return (_ACCENTS[base[1]], "{", *_spelling(base[0]), "}")
    return _spelling(base) if len(base) == 1 and base not in "\\{}%$#&^_" else (character,)


def _accented(letter: list[Token], accent: Token) -> list[Token]:
    command, opener, closer = (Token(text, letter[0].start, accent.end) for text in (_ACCENTS[accent.text], "{", "}"))
    return [command, opener, *letter, closer]


def _with_radicands(tokens: list[Token]) -> list[Token]:
    """A typed √ covers the number, letter or parenthesis after it."""
    result: list[Token] = []
    parentheses: list[bool] = []  # whether each open one holds a radicand
    sign: Token | None = None
    in_number = False
    for token in tokens:
        if in_number and not _NUMBER.fullmatch(token.text):
            result.append(result[-1]._replace(text="}"))
            in_number = False
        follows = sign is not None and token.start >= sign.end and token.text != " "
        if token.text == "(":
            parentheses.append(follows)
            result.append(token._replace(text="{") if follows else token)
        elif token.text == ")" and parentheses and parentheses.pop():
            result.append(token._replace(text="}"))
        elif follows and token.text.isdigit():
            result += [token._replace(text="{"), token]
            in_number = True
        elif follows and (token.text.isalpha() or token.text in _LETTERS):
            result += [token._replace(text="{"), token, token._replace(text="}")]
        else:
            result.append(token)
        if token.text == "\\sqrt" and token.end - token.start == 1:
            sign = token
        elif follows:
            sign = None
    return [*result, result[-1]._replace(text="}")] if in_number else result


_LETTERS = frozenset(spelling for glyph, spelling in _SPELLINGS.items() if glyph.isalpha())
