"""Rewrites a stranger's TeX from a list of harmless commands, so that it always compiles.

Nothing is copied through unread. An unknown command is spelled out, and a formula that is not
well formed is refused, for the caller to show as text.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from ..symbolic.terms.printing import glyphs
from ..symbolic.terms.printing.text import TOKEN
from .escaping import MATH_CHARACTERS

WRONG, RIGHT = r"\dlwrong", r"\dlright"

_MAX_DEPTH = 40
_MAX_LENGTH = 20_000
_MAX_COLUMNS = 30
_MAX_ROWS = 60
_MAX_WIDTH = 400  # ems in one unbreakable piece; TeX cannot measure much more
_MAX_REPEATED = 4
_SCRIPT_SCALE = 0.72
_ALIASES = {
    r"\bm": r"\boldsymbol",
    r"\pmb": r"\boldsymbol",
    r"\mathscr": r"\mathcal",
    r"\mathds": r"\mathbf",
    r"\mathbbm": r"\mathbf",
    r"\mbox": r"\text",
    r"\lt": "<",
    r"\gt": ">",
    "′": "'",
    **dict.fromkeys(glyphs.TEXT_FONTS, r"\text"),
    **MATH_CHARACTERS,
}
_IGNORED = glyphs.commands("displaystyle textstyle limits nolimits nonumber notag !")
_STACKS = glyphs.FRACTIONS | glyphs.commands("binom overset underset")
_WRAPPERS = glyphs.MATH_FONTS | glyphs.ACCENTS.keys()
_REPEATING = glyphs.ACCENTS.keys() | glyphs.commands("boldsymbol overset underset") | {WRONG, RIGHT}
_FENCES = glyphs.DELIMITERS.keys() | set("()[]|./")
_OPENERS, _CLOSERS = {"(", "[", r"\{"}, {")", "]", r"\}"}
_LIMITS = glyphs.commands("sum prod bigcup bigcap lim max min sup inf")
_ENVIRONMENTS = dict.fromkeys(("matrix", "pmatrix", "bmatrix", "vmatrix", "aligned"), _MAX_COLUMNS) | {"cases": 2}


class MalformedError(ValueError):
    """The formula cannot be typeset safely."""


class AtomClass(Enum):
    ORDINARY = auto()
    SIGN = auto()
    TIMES = auto()
    RELATION = auto()
    COMMA = auto()
    OPERATOR = auto()  # a large operator or a function name, which stays with what follows
    FENCE = auto()
    PART = auto()
    MARK = auto()


@dataclass(frozen=True)
class Atom:
    tex: str
    width: float
    """An estimate, in ems."""
    kind: AtomClass = AtomClass.ORDINARY
    inner: tuple[Atom, ...] = ()
    """For a fence, part or mark: the content, within which a line may break."""
    opener: str = ""
    """The left bracket of a fence, the label of a part, or the command of a mark."""
    closer: str = ""


def parse(tex: str, escape: Callable[[str], str]) -> list[Atom]:
    """`escape` writes words for the inside of `\\text`."""
    if len(tex) > _MAX_LENGTH or tex.count(r"\\") > _MAX_ROWS:
        raise MalformedError
    return _Parser(tex, escape).until(0, {""})[0]


def tex_of(atoms: Sequence[Atom]) -> str:
    return concatenated(*(atom.tex for atom in atoms))


def width_of(atoms: Sequence[Atom]) -> float:
    return sum(atom.width for atom in atoms)


def concatenated(*parts: str) -> str:
    """With a space wherever a command might run into a letter."""
    pairs = zip(("", *parts), parts, strict=False)
    return "".join(" " + part if "\\" in before and part[:1].isalpha() else part for before, part in pairs)


def _symbol(token: str) -> Atom | None:
    if token in ("+", "-", r"\pm", r"\mp"):
        return Atom(f" {token} ", 1.25, AtomClass.SIGN)
    if token in glyphs.OPERATORS:
        return Atom(f" {token} ", 0.8 if token == r"\cdot" else 1.25, AtomClass.TIMES)
    if token in glyphs.RELATIONS or token in ("=", "<", ">"):
        return Atom(f" {token} ", 0.85 if token == r"\mid" else 1.4, AtomClass.RELATION)
    if token in glyphs.LARGE:
        return Atom(token, 1.5, AtomClass.OPERATOR)
    if token in glyphs.FUNCTION_NAMES:
        return Atom(token, 0.48 * len(token), AtomClass.OPERATOR)
    if token in (",", ";"):
        return Atom(token, 0.45, AtomClass.COMMA)
    if token in glyphs.SPACES:
        return Atom(token, {r"\quad": 1, r"\qquad": 2}.get(token, 0.25))
    if token in glyphs.GLYPHS or re.fullmatch(r"[A-Za-z0-9()\[\]|./!?*:]", token):
        return Atom(token, 0.4 if token in _FENCES else 0.8 if token.isupper() else 0.55)
    return None


def _fence(opener: str, inner: Sequence[Atom], closer: str) -> Atom:
    tex = concatenated(opener, tex_of(inner), closer)
    if opener.startswith(r"\left"):  # \left and \right cannot span lines
        opener, closer = (re.sub(r"\\(l)eft|\\(r)ight", r"\\Big\1\2", side, count=1) for side in (opener, closer))
    return Atom(tex, width_of(inner) + (1.3 if "\\" in opener else 0.8), AtomClass.FENCE, tuple(inner), opener, closer)


class _Parser:
    def __init__(self, tex: str, escape: Callable[[str], str]) -> None:
        self.tokens = TOKEN.findall(tex)[::-1]
        self.escape = escape
        self.repeated = 0

    def peek(self) -> str:
        while self.tokens and (self.tokens[-1].isspace() or self.tokens[-1] in _IGNORED):
            self.tokens.pop()
        if self.tokens and (alias := _ALIASES.get(self.tokens[-1])):
            self.tokens[-1:] = TOKEN.findall(alias)[::-1]
        return self.tokens[-1] if self.tokens else ""

    def take(self) -> str:
        return self.peek() and self.tokens.pop()

    def until(self, depth: int, stops: set[str]) -> tuple[list[Atom], str]:
        """Atoms up to one of `stops`. Plain brackets are paired where they can be."""
        atoms: list[Atom] = []
        open_at: list[int] = []
        while self.peek() not in stops:
            atom = Atom("{}", 0) if self.peek() in ("^", "_", "'") else self.atom(depth + 1)
            bracket = re.sub(r"^\\[Bb]igg?[lr]?", "", atom.tex)
            if bracket in _OPENERS:
                open_at.append(len(atoms))
            elif bracket in _CLOSERS and open_at:
                start = open_at.pop()
                if len(open_at) < _MAX_DEPTH:
                    atom, atoms = _fence(atoms[start].tex, atoms[start + 1 :], atom.tex), atoms[:start]
            atoms.append(self.scripted(atom, depth + 1))
            if atoms[-1].width - width_of(atoms[-1].inner) > _MAX_WIDTH:
                raise MalformedError
        return atoms, self.take()

    def argument(self, depth: int) -> list[Atom]:
        if self.peek() == "{":
            self.take()
            return self.until(depth, {"}"})[0]
        return [self.atom(depth + 1)]

    def scripted(self, atom: Atom, depth: int) -> Atom:
        scripts: dict[str, list[Atom]] = {}
        while self.peek() in ("^", "_", "'"):
            sign = self.take()
            content = [Atom(r"\prime", 0.4)] if sign == "'" else self.argument(depth)
            scripts.setdefault("_" if sign == "_" else "^", []).extend(content)
        if not scripts:
            return atom
        tex = "".join(f"{sign}{{{tex_of(content).replace('  ', ' ').strip()}}}" for sign, content in scripts.items())
        spaced = (AtomClass.SIGN, AtomClass.RELATION)  # these lose their spacing in a script
        extra = _SCRIPT_SCALE * max(
            sum(0.8 if a.kind in spaced else a.width for a in each) for each in scripts.values()
        )
        width = max(atom.width, extra + 0.2) if atom.tex in _LIMITS else atom.width + extra
        if atom.kind is AtomClass.FENCE:
            return replace(atom, tex=atom.tex + tex, width=width, closer=atom.closer + tex)
        if atom.inner or atom.tex in glyphs.SPACES:
            return Atom(f"{{{atom.tex}}}{tex}", width)
        return Atom(atom.tex.rstrip() + tex, width, atom.kind)

    def atom(self, depth: int) -> Atom:
        token = self.take()
        if depth > _MAX_DEPTH or token in ("", "}", "^", "_", "'", r"\right", r"\\") or token.startswith(r"\end{"):
            raise MalformedError
        if token == "{":
            inner = self.until(depth, {"}"})[0]
            return Atom(f"{{{tex_of(inner)}}}", width_of(inner))
        if token == ":" and self.peek() == "=":
            return Atom(f" :{self.take()} ", 1.7, AtomClass.RELATION)
        if token == r"\left":
            opener = token + self.delimiter()
            return _fence(opener, self.until(depth, {r"\right"})[0], r"\right" + self.delimiter())
        if token in glyphs.SIZES:
            return Atom(token + self.delimiter(), 0.6)
        if token.startswith(r"\begin{"):
            return self.environment(token[len(r"\begin{") : -1], depth)
        # TeX sets the argument of some commands several times, so nesting them takes exponential time.
        repeats = token in _REPEATING or (token == r"\sqrt" and self.peek() == "[")
        self.repeated += repeats
        if self.repeated > _MAX_REPEATED:
            raise MalformedError
        atom = _symbol(token) or self.command(token, depth)
        self.repeated -= repeats
        return atom

    def delimiter(self) -> str:
        if self.peek() not in _FENCES:
            raise MalformedError
        return self.take()

    def command(self, name: str, depth: int) -> Atom:
        if name in _STACKS:
            top, bottom = self.argument(depth), self.argument(depth)
            return Atom(f"{name}{{{tex_of(top)}}}{{{tex_of(bottom)}}}", max(width_of(top), width_of(bottom)) + 0.4)
        if name == r"\text":
            return self.words(self.raw())
        if name == r"\operatorname":
            word = re.sub("[^A-Za-z0-9]", "", self.raw())
            return Atom(rf"\operatorname{{{word}}}", 0.55 * len(word) + 0.2, AtomClass.OPERATOR)
        if name in _WRAPPERS:
            inner = self.argument(depth)
            if name == r"\mathbb" and tex_of(inner) == "1":
                name = r"\mathbf"  # amssymb has no such digit
            return Atom(f"{name}{{{tex_of(inner)}}}", width_of(inner))
        if name == r"\sqrt":
            degree = f"[{{{tex_of(self.until(depth, {']'})[0])}}}]" if self.peek() == "[" and self.take() else ""
            inner = self.argument(depth)
            return Atom(rf"\sqrt{degree}{{{tex_of(inner)}}}", width_of(inner) + 1)
        if name == r"\underbrace":
            inner = self.argument(depth)
            label = tex_of(self.argument(depth)) if self.peek() == "_" and self.take() else ""
            return Atom(
                rf"\underbrace{{{tex_of(inner)}}}_{{{label}}}", width_of(inner), AtomClass.PART, tuple(inner), label
            )
        if name in (WRONG, RIGHT):
            inner = self.argument(depth)
            return Atom(f"{name}{{{tex_of(inner)}}}", width_of(inner) + 0.4, AtomClass.MARK, tuple(inner), name)
        return self.words(name)

    def raw(self) -> str:
        """An argument as plain words."""
        if self.peek() == "*":
            self.take()
        if self.peek() != "{":
            return self.take()
        parts: list[str] = []
        depth = 0
        while self.tokens:
            token = self.tokens.pop()
            depth += (token == "{") - (token == "}")
            if not depth:
                return "".join(parts)
            if token not in ("{", "}", "$"):
                parts.append(" " if token in glyphs.SPACES else glyphs.GLYPHS.get(token, token))
        raise MalformedError

    def words(self, text: str) -> Atom:
        kind = AtomClass.RELATION if text.startswith(" ") else AtomClass.ORDINARY  # " and ", " for all "
        width = sum(0.5 if character.isascii() else 4.5 for character in text)  # at worst, [U+4E2D]
        return Atom(rf"\text{{{self.escape(text)}}}", width, kind)

    def environment(self, name: str, depth: int) -> Atom:
        if name not in _ENVIRONMENTS:
            raise MalformedError
        rows: list[list[list[Atom]]] = [[]]
        stop, end = "", rf"\end{{{name}}}"
        while stop != end:
            cell, stop = self.until(depth + 2, {"&", r"\\", end})
            rows[-1].append(cell)
            if stop == r"\\":
                rows.append([])
        if max(map(len, rows)) > _ENVIRONMENTS[name]:
            raise MalformedError
        # Braces keep a cell's first bracket or star from being read as an option.
        body = r" \\ ".join(" & ".join(f"{{{tex_of(cell)}}}" for cell in row) for row in rows)
        columns = range(max(map(len, rows)))
        width = sum(1 + max(width_of(row[column]) for row in rows if column < len(row)) for column in columns)
        return Atom(rf"\begin{{{name}}} {body} {end}", width + 1)
