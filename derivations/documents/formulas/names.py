"""Reads a decorated, indexed name."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ....symbolic.terms.term import Op, Term, symbol
from . import conjugates
from . import vocabulary as words
from .cursor import tex_of
from .grouping import argument_end
from .indices import read_indices, with_running
from .letters import base_letter
from .lexemes import Category

if TYPE_CHECKING:
    from .parser import Parser

_NO_EXPONENT = words.RELATIONS | {",", ":", ";"}
_SIGNS = words.OPERATORS | words.MARKS
_NO_START = words.OPERATORS - words.SIGNS | {"^", "_"}
_LABEL_MARKS = words.MARKS - {"\\infty"}


@dataclass
class Name:
    start: int
    letter: str
    """With its accents and font, such as `\\hat{\\mathbf{x}}`."""
    upright: bool = False
    subscript: str = ""
    superscript: str = ""
    indices: list[Term] = field(default_factory=list)
    upper_indices: list[Term] = field(default_factory=list)
    primes: int = 0
    dots: int = 0
    power: int | None = None
    """Where an exponent starts that was written before the subscript or the arguments, as in s^2_1."""
    called: bool = False
    """The bracket after that exponent holds its arguments, as in x^T(t)."""

    @property
    def stem(self) -> str:
        return self.letter + "_" * bool(self.subscript)

    @property
    def dotted(self) -> str:
        return f"\\{'d' * self.dots}ot{{{self.letter}}}" if self.dots else self.letter

    @property
    def plain(self) -> bool:
        return not (self.subscript or self.superscript or self.primes or self.dots)

    @property
    def tex(self) -> str:
        scripts = f"_{{{self.subscript}}}" * bool(self.subscript) + f"^{{{self.superscript}}}" * bool(self.superscript)
        return self.letter + "'" * (self.primes * (not self.superscript)) + scripts


def starts_name(parser: Parser, ahead: int = 0) -> bool:
    text = parser.peek(ahead)
    return (len(text) == 1 and text.isalpha()) or text == "\\word" or is_name_command(text)


_DECORATIONS = words.ACCENTS | words.FONTS


def is_name_command(text: str) -> bool:
    return text in _DECORATIONS or words.is_letter_command(text)


def is_name(parser: Parser) -> bool:
    """Whether the accents that come next stand on one letter, rather than over an expression."""
    texts, position = parser.texts, parser.position
    if parser.peek() not in words.ACCENTS:
        return True
    end = argument_end(texts, position)
    while texts[position] in _DECORATIONS or texts[position] == "{":
        position += 1
    if not starts_name(parser, position - parser.position) and texts[position] not in ("0", "1"):
        return False
    position += 1
    while position < end:
        text = texts[position]
        script = texts[position + 1 : argument_end(texts, position + 1)] if text in ("_", "^") else []
        inner = script[1:-1] or script
        if text not in ("}", "'", "_", "^") or (text == "^" and inner[:1] != ["("] and not set(inner) <= words.MARKS):
            return False
        position += 1 + len(script)
    return True


def label(parser: Parser, first: int, end: int) -> tuple[str, list[Term]]:
    """A run of marks that is no expression, with `#` for each name in it, and those names."""
    pieces, found = [], []
    with parser.window(first, end):
        while parser.peek():
            if starts_name(parser) and not parser.word() and is_name(parser):
                found.append(variable(parser))
                pieces.append("#")
            else:
                pieces.append(tex_of([parser.lexeme]))
                parser.advance()
    return "".join(piece + " " * piece[1:].isalpha() for piece in pieces).strip(), found


def is_constant_vector(parser: Parser) -> bool:
    """Nobody indexes or transposes the numbers 0 and 1."""
    transposed = parser.peek(1) == "^" and parser.peek(2 + (parser.peek(2) == "{")) in ("\\top", "T")
    return parser.peek() in ("0", "1") and (parser.peek(1) == "_" or transposed)


def read_letter(parser: Parser) -> Name:
    """The letter with its accents. A subscript inside an accent counts as if it were outside."""
    start, lexeme = parser.position, parser.lexeme
    if is_constant_vector(parser):
        return Name(start, f"\\mathbf{{{parser.advance()}}}")
    if not starts_name(parser) and not (
        parser.peek() in ("0", "1") and start and parser.texts[start - 1] in (*_DECORATIONS, "{")
    ):
        raise parser.unexpected()
    text = parser.advance()
    if lexeme.category is not Category.MARK:
        word = re.sub(r"[^\w .,-]", "", text)
        return Name(start, f"\\mathrm{{{word}}}", upright=True)
    if text.startswith(words.UNDEFINED):
        about = f"`\\{text.removeprefix(words.UNDEFINED)[:-1]}` is not defined"
        parser.remarks.vague[None] = about
        parser.remarks.notes[f"{about}, and is read as a symbol."] = None
    if text not in _DECORATIONS:
        return Name(start, text)
    with parser.nested():
        name = _decorated(parser)
    name.start = start
    if text in ("\\dot", "\\ddot", "\\dddot", "\\ddddot"):
        name.dots += len(text) - 3
    elif text != "\\mathit" or len(name.letter) > 1:
        name.letter = f"{text}{{{name.letter}}}"
    if name.primes and text == "\\hat":
        parser.remarks.vague[None] = "a prime under a hat is read as if it stood outside"
    return name


def _decorated(parser: Parser) -> Name:
    opener = parser.position
    if not parser.take("{"):
        return read_letter(parser)
    end = parser.matching(opener)
    run = parser.texts[parser.position : end]
    if (
        len(run) > 1
        and all(len(text) == 1 and text.isalpha() for text in run)
        and parser.texts[opener - 1] in words.FONTS
    ):
        name = Name(opener, "".join(run), upright=True)
        parser.position = end
    else:
        name = _decorated(parser)
        read_scripts(parser, name)
    parser.close(opener, "}")
    return name


def read_scripts(parser: Parser, name: Name) -> None:
    """Take the scripts that belong to the name, and leave exponents."""
    while True:
        if parser.peek() == "_" and not name.subscript:
            parser.advance()
            _subscript(parser, name)
        elif parser.peek() == "'" and not _prime_transposes(parser, name):
            parser.advance()
            name.primes += 1
        elif not (parser.peek() == "^" and not name.superscript and _superscript(parser, name)):
            return


def _prime_transposes(parser: Parser, name: Name) -> bool:
    known = name.stem in parser.notation.matrices or name.letter.startswith("\\mathbf")
    is_term = name.start > 0 and parser.texts[name.start - 1] in ("+", "-", ",", "(")  # as in f(r − r′)
    followed = starts_name(parser, 1) or parser.peek(1) == "(" or (parser.peek(1) == ")" and not is_term)
    gram = parser.peek(1) == name.letter and name.letter.isupper()
    if gram:
        parser.learned.flags.add("primes-transpose")
    # Nobody transposes twice, and a prime on a name that stands by itself in the text belongs to the name.
    if (parser.peek(1) == "^" and {"T", "\\top"} & {parser.peek(2), parser.peek(3)}) or (
        len(parser.lexemes) == parser.position + 1 and name.start == 0 and name.letter.islower()
    ):
        parser.learned.flags.add(f"primed:{name.stem}" if parser.peek(1) else f"primed alone:{name.stem}")
    flags = parser.notation.flags
    if f"primed:{name.stem}" in flags or (f"primed alone:{name.stem}" in flags and "primes-transpose" not in flags):
        return False
    operand = "primes-transpose" in flags and name.stem in parser.notation.variables and name.letter.isupper()
    if parser.peek(1) == "(" and name.stem in parser.notation.functions and not operand:
        return False
    if "primes-transpose" in parser.notation.flags and (followed or known or name.letter.isupper()):
        return True
    return known and parser.choose("prime", followed, "′ as a transpose", "′ as part of a name")


def _superscript(parser: Parser, name: Name) -> bool:
    caret = parser.position
    parser.advance()
    first, end = parser.script_range()
    texts, content = parser.texts[first:end], parser.lexemes[first:end]
    if name.power is None and name.letter != "e" and conjugates.is_mark(parser, [name.stem], texts):
        name.power = caret + 1
    elif (
        len(texts) > 2
        and texts[0] in ("(", "[", "\\langle")
        and parser.matching(first) == end - 1
        and _is_upper_index(parser, name, texts)
    ):
        parser.position = first + 1
        text, name.upper_indices = read_indices(parser, name.letter + "^", end - 1)
        name.superscript = f"{texts[0]}{' ' * (len(texts[0]) > 1)}{text}{texts[-1]}"
        parser.position = caret + 1
    elif _is_label(texts, [lexeme.text for lexeme in content]) and name.letter != "e":
        name.superscript = tex_of(content).replace("\\star", "*")
    elif name.letter != "e" and not is_exponent(parser, first, end):
        name.superscript, name.upper_indices = with_running(parser, first, end)
    elif name.letter != "e" and name.power is None and _labels_a_function(parser, name, first, end):
        parser.position = first
        name.superscript, name.upper_indices = read_indices(parser, name.letter + "^", end)
        parser.position = caret + 1
    elif len(texts) == 1 and texts[0] in parser.bound and texts[0] in "ijklmt" and _upper_letter_is_index(parser, name):
        name.superscript, name.upper_indices = "#", [symbol(texts[0])]
    else:
        parser.skip_script()
        figures = all(text.isdigit() for text in texts) and name.letter not in ("e", "i")
        name.called = name.power is None and texts != ["-", "1"] and is_raised_call(parser, name)
        name.called |= figures and name.power is None and _is_tried_as_a_call(parser, name)
        follows = (parser.peek() == "_" and not name.subscript) or (figures and _has_arguments(parser, name))
        if name.power is None and (name.called or follows):
            name.power = caret + 1
            return True
        parser.position = caret
        return False
    parser.skip_script()
    return True


def _labels_a_function(parser: Parser, name: Name, first: int, end: int) -> bool:
    """The π of V^π(s) is no exponent, and so neither is that of a V^π nearby."""
    texts, resume = parser.texts[first:end], parser.position
    lettered = any(text.isalpha() or is_name_command(text) for text in texts) and "\\frac" not in texts
    if texts in (["T"], ["H"], ["-", "T"]) or not (lettered or texts in (["0"], ["1"])):
        return False
    flag = f"labelled:{name.letter}^{''.join(texts)}"
    parser.script()
    called = _has_arguments(parser, name) or (texts[0] == "\\pi" and base_letter(name.letter).isupper())
    bracketed = (
        parser.peek() == "(" and parser.notation.is_function(name.stem) and parser.learned is not parser.notation
    )
    parser.position = resume
    if called:
        parser.learned.flags.add(flag)
    return bool(called or bracketed or flag in parser.notation.flags) and parser.choose(
        f"upper:{name.letter}", True, f"the superscript of ${name.letter}$ as a label", "it as a power"
    )


def _has_arguments(parser: Parser, name: Name) -> bool:
    """Whether the bracket that comes next would be an odd way to write a factor."""
    if parser.peek() != "(" or name.letter in (inside := bracket_content(parser)) or name.letter in parser.bound:
        return False
    if parser.notation.forced.get(name.stem) is False:
        return False
    raised = parser.texts[parser.matching(parser.position) + 1] in ("^", "!", "'", "_")
    return "," in inside or has_bar(inside) or (not raised and (is_call_on_a_letter(parser) or inside == ["0"]))


def is_raised_call(parser: Parser, name: Name) -> bool:
    notation = parser.notation
    may_be_function = name.stem in notation.functions or name.stem not in notation.variables
    return may_be_function and name.letter not in ("e", "i") and _has_arguments(parser, name)


def _is_tried_as_a_call(parser: Parser, name: Name) -> bool:
    """In the reading that takes K(u/h) for a value of K, K²(u/h) is its square."""
    is_flipped = f"call:{name.stem}" in parser.flipped and name.stem not in parser.notation.functions
    return is_flipped and parser.peek() == "(" and not parser.notation.is_usually_function(name.stem)


def is_exponent(parser: Parser, first: int, end: int) -> bool:
    """A superscript that is a list, or ends in a sign as `t+` and `\\vee` do, can only be a label."""
    level = [parser.texts[position] for position in parser.level(first) if position < end]
    dangling = level[-1:] != ["\\infty"] and not _SIGNS.isdisjoint(level[-1:])
    if level and (level[0] in _NO_START or words.BARS.issuperset(parser.texts[first:end])):
        return False
    return _NO_EXPONENT.isdisjoint(level) and not (dangling and level[-2:-1] not in (["^"], ["_"]))


def _is_upper_index(parser: Parser, name: Name, texts: list[str]) -> bool:
    if name.letter == "e" or "/" in texts or "\\frac" in texts or "(" in texts[1:]:
        return False
    if len(texts) == 3 or not _NO_EXPONENT.isdisjoint(texts) or texts[1] in "ijklt" or texts[1] == "\\ell":
        return True
    known = parser.notation.slot_items.get((name.letter + "^", 1, 0), set())
    return parser.choose("upper-index", bool(known - {"…"}), "a bracketed superscript as an index", "it as a power")


def _upper_letter_is_index(parser: Parser, name: Name) -> bool:
    return name.letter != "e" and parser.choose(
        "upper-letter", False, "a superscript as an index", "a superscript as a power"
    )


def _is_label(texts: list[str], spelled: list[str]) -> bool:
    if len(texts) == 1 and texts[0] == "\\word":
        return spelled[0] not in ("T", "t", "c", "H")
    return bool(texts) and all(text in _LABEL_MARKS for text in texts)


def _subscript(parser: Parser, name: Name) -> None:
    opener = parser.position
    first, end = parser.script_range()
    if not parser.skip_script():
        raise parser.error("this subscript is empty", opener)
    after, parser.position = parser.position, first
    name.subscript, name.indices = read_indices(parser, name.letter, end)
    parser.position = after


def variable(parser: Parser) -> Term:
    """A name that is bound or is part of a label. Its dots and an inner exponent, as in L²(Ω), belong to it."""
    name = read_letter(parser)
    read_scripts(parser, name)
    if name.power is not None:
        after, parser.position = parser.position, name.power
        name.superscript += tex_of(parser.skip_script())
        parser.position = after
    name.letter = name.dotted
    return term_of(parser, name)


def term_of(parser: Parser, name: Name) -> Term:
    indices = name.indices + name.upper_indices
    return parser.make(name.start, Op.INDEXED if indices else Op.SYMBOL, *indices, data=name.tex)


def bracket_content(parser: Parser) -> list[str]:
    """The top level of the bracket that comes next."""
    return [parser.texts[position] for position in parser.level(parser.position + 1)]


def has_bar(inside: list[str]) -> bool:
    bars = inside.count("|") + inside.count("\\|")
    return "\\mid" in inside or bars % 2 == 1 or (bars == 2 and "||" in "".join(inside))


def is_call_on_a_letter(parser: Parser) -> bool:
    inside = bracket_content(parser)
    return is_single_atom(parser, inside) and not inside[0].isdigit() and not parser.lexeme.spaced


def is_single_atom(parser: Parser, inside: list[str]) -> bool:
    """Nobody writes a product as a(x)."""
    core = [
        text
        for before, text in zip(["", *inside], inside, strict=False)
        if before not in ("_", *words.ACCENTS, *words.FONTS)
    ]
    core = [text for text in core if text not in ("_", "'")]
    if core and all(text.isdigit() for text in core):
        return True
    if len(core) == 2 and core[1] == "(" and core[0] + "_" * ("_" in inside) in parser.notation.functions:
        return True
    return len(core) == 1 and (core[0].isalpha() or is_name_command(core[0]))
