"""Strips a formula of its typesetting, leaving the marks that carry meaning."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, Flag, auto

from ..sources.blocks import Token
from . import vocabulary as words


class Category(Enum):
    MARK = auto()  # a character or command
    NAME = auto()  # an upright word, such as Var
    TEXT = auto()  # running text
    GAP = auto()  # a wide space, or the space between two columns of equations
    LABEL = auto()
    TAG = auto()


class Lead(Flag):
    """What stands before a clause, as prose/remarks.py classifies it."""

    NONE = 0
    COMMA = auto()
    WORDS = auto()
    JOINING = auto()  # a word that cannot be the name of a quantity
    CONDITION = auto()
    DEFINITION = auto()
    # These count only for the first word before a clause.
    CONCLUSION = auto()
    ALTERNATIVE = auto()
    CONJUNCTION = auto()
    CASE = auto()
    RANGE = auto()
    OTHERWISE = auto()

    def then(self, later: Lead) -> Lead:
        return self | later & (Lead.CONDITION | Lead.DEFINITION) if Lead.WORDS in self else later


Classifier = Callable[[str], Lead]


@dataclass(slots=True)
class Lexeme:
    text: str
    start: int
    end: int
    category: Category = Category.MARK
    blank: bool = False
    """White space precedes it in the source."""
    spaced: bool = False
    """A typeset space precedes it."""
    inner: tuple[Token, ...] = ()
    """The content of a TEXT, or what stands over a relation sign."""
    lead: Lead = Lead.NONE
    inline: Sequence[list[Lexeme]] = ()
    """The formulas inside a TEXT."""


class UnreadError(Exception):
    """A formula, or one side of it, was not understood."""

    def __init__(self, message: str, start: int, end: int) -> None:
        super().__init__(message)
        self.start, self.end = start, end


def references(tokens: Sequence[Token]) -> list[str]:
    """The labels and equation numbers that a remark cites."""
    text = "".join(token.text for token in tokens)
    labels = [label for group in re.findall(r"\\[a-zA-Z]*ref\{([^{}]*)\}", text) for label in group.split(",")]
    numbers = re.findall(r"\(([^(){}]{1,12})\)", text.replace("$", ""))
    return [normal_tag(name) for name in (*labels, *numbers)]


def normal_tag(tag: str) -> str:
    return re.sub(r"[$\s]", "", tag).replace("\\ast", "*")


class _Lexer:
    def __init__(self, tokens: Sequence[Token], classify: Classifier) -> None:
        self.tokens, self.classify = tokens, classify
        self.position = 0
        self.lexemes: list[Lexeme] = []
        self.blank = self.spaced = False

    def run(self) -> list[Lexeme]:
        while self.position < len(self.tokens):
            token = self.tokens[self.position]
            self.position += 1
            self.read(words.ALIASES.get(token.text, token.text), token)
        return self.lexemes

    def emit(self, text: str, token: Token, category: Category = Category.MARK, inner: Sequence[Token] = ()) -> None:
        end = max(token.end, self.tokens[self.position - 1].end)
        self.lexemes.append(Lexeme(text, token.start, end, category, self.blank, self.spaced, tuple(inner)))
        self.blank = self.spaced = False
        if category in (Category.NAME, Category.TEXT):
            edges = [position for position, part in enumerate(inner) if part.text in ("$", "\\(", "\\)")]
            self.lexemes[-1].inline = [
                self.lex(inner[a + 1 : b]) for a, b in zip(edges[::2], edges[1::2], strict=False)
            ]
            self.lexemes[-1].lead = self.classify(text)

    def lex(self, tokens: Sequence[Token]) -> list[Lexeme]:
        return lex(tokens, self.classify)

    def upcoming(self) -> str:
        while self.position < len(self.tokens) and self.tokens[self.position].text == " ":
            self.position += 1
        return self.tokens[self.position].text if self.position < len(self.tokens) else ""

    def take(self, text: str) -> bool:
        found = self.position < len(self.tokens) and self.tokens[self.position].text == text
        self.position += found
        return found

    def argument(self, opener: str = "{", closer: str = "}") -> Sequence[Token]:
        first = self.upcoming()
        start, depth = self.position, 0
        if first != opener:
            self.position += bool(first)
            return self.tokens[start : self.position]
        for end in range(start, len(self.tokens)):
            depth += (self.tokens[end].text == opener) - (self.tokens[end].text == closer)
            if depth == 0:
                self.position = end + 1
                return self.tokens[start + 1 : end]
        self.position += 1
        self.emit(opener, self.tokens[start])  # the parser reports it
        return ()

    def read(self, text: str, token: Token) -> None:
        if len(text) == 1:
            self.character(text, token)
        elif text in words.THIN_SPACES:
            self.spaced = True
        elif text in words.WIDE_SPACES or text == "\\hspace":
            if text == "\\hspace":
                self.take("*")
                self.argument()
            self.emit("", token, Category.GAP)
            self.spaced = True
        elif text in words.SIZES:
            self.delimiter(words.SIZES[text], token)
        elif text in words.IGNORED_WITH_ARGUMENT or text == "\\textcolor":
            self.argument()
        elif text in words.IGNORED or text in words.TRANSPARENT:
            self.unwrap(text)
        elif text in words.NAMED_COMMANDS:
            self.emit(text[1:], token, Category.NAME)
        else:
            self.command(text, token)

    def unwrap(self, command: str) -> None:
        """A box around a whole relation, or a class given to a sign, must not hide the sign."""
        if command in ("\\boxed", "\\lefteqn", "\\mathrel", "\\mathbin", "\\mathop", "\\shoveleft", "\\shoveright"):
            inner = self.lex(self.argument())
            if command == "\\boxed" and not any(lexeme.text in words.RELATIONS for lexeme in inner) and inner:
                inner = [Lexeme("{", inner[0].start, inner[0].start), *inner, Lexeme("}", inner[-1].end, inner[-1].end)]
            self.lexemes += inner

    def character(self, text: str, token: Token) -> None:
        if text == " ":
            self.blank = True
        elif text == "~":
            self.spaced = True
        elif text.isalpha():
            self.letters(text, token)
        elif text == ":" and self.take("="):
            self.emit("\\coloneq", token)
        elif text == "=" and self.take(":"):
            self.emit("\\eqqcolon", token)
        elif text in "<>" and self.take("="):
            self.emit("\\le" if text == "<" else "\\ge", token)
        elif text == "." and [later.text for later in self.tokens[self.position : self.position + 2]] == [".", "."]:
            self.position += 2
            self.emit("\\dots", token)
        elif text == "{":
            self.brace(token)
        else:
            self.emit(text, token)

    def letters(self, first: str, token: Token) -> None:
        start = end = self.position
        if start < 2 or len(self.tokens[start - 2].text) > 1 or self.tokens[start - 2].text in " ([{+-=/,&":
            while end < len(self.tokens) and end < start + 6 and self.tokens[end].text.isalpha():
                end += 1
        word = first + "".join(later.text for later in self.tokens[start:end])
        if word in words.BARE_WORDS:
            self.position = end
            self.emit(word, token, Category.NAME)
        else:
            self.emit(first, token)

    def brace(self, token: Token) -> None:
        start = self.position
        following = self.upcoming()
        after_script = bool(self.lexemes) and self.lexemes[-1].text in ("^", "_")
        ahead = [later.text for later in self.tokens[self.position : self.position + 2]]
        if following in words.OLD_FONTS:
            self.position = start - 1
            content = [inner for inner in self.argument() if inner.text not in words.OLD_FONTS]
            command = token._replace(text=words.OLD_FONTS[following])
            closer = self.tokens[self.position - 1]
            self.emit("{", token._replace(end=token.start))
            self.lexemes += self.lex([command, token, *content, closer])
            self.emit("}", closer)
        elif following == "}" and not after_script and not self.follows_command():
            self.position += 1  # `{}` only adjusts spacing
        elif len(ahead) == 2 and ahead[1] == "}" and ahead[0] in "=<>" and not after_script:
            self.position += 2
            self.emit(ahead[0], self.tokens[self.position - 2]._replace(end=self.tokens[self.position - 1].end))
        else:
            self.position = start
            self.emit("{", token)

    def follows_command(self) -> bool:
        return bool(self.lexemes) and self.lexemes[-1].text in ("\\frac", "\\sqrt", "\\binom")

    def delimiter(self, side: str, token: Token) -> None:
        following = self.upcoming()
        self.position += bool(following)
        following = words.ALIASES.get(following, following)
        if following not in (".", ""):
            self.emit(words.SIDED_BARS.get((side, following), following), token)

    def command(self, text: str, token: Token) -> None:
        if text in ("\\mathrm", "\\text"):
            self.upright(text, token)
        elif text in ("\\label", "\\tag"):
            self.take("*")
            name = normal_tag("".join(inner.text for inner in self.argument()))
            self.emit(name, token, Category.LABEL if text == "\\label" else Category.TAG)
        elif text in ("\\nonumber", "\\notag"):
            self.emit("", token, Category.TAG)
        elif text in ("\\overset", "\\underset"):
            self.stacked(text, token)
        elif text == "\\not" and self.upcoming() in ("=", "\\in"):
            self.emit("\\ne" if self.argument()[0].text == "=" else "\\notin", token)
        elif text == "\\\\":
            self.take("*")
            if self.position + 1 < len(self.tokens) and self.tokens[self.position].text == "[":
                length = "".join(later.text for later in self.tokens[self.position : self.position + 12])
                if re.match(r"\[[-+\d. ]*(pt|em|ex|mm|cm|in|\\\w+) *\]", length):
                    self.argument("[", "]")
            self.emit(text, token)
        elif text.endswith("ref"):
            self.emit(
                "", token, Category.TEXT, (token, token._replace(text="{"), *self.argument(), token._replace(text="}"))
            )
        elif text.startswith(("\\begin{", "\\end{")):
            self.environment(text.replace("*}", "}"), token)
        else:
            self.emit(text, token)

    def environment(self, text: str, token: Token) -> None:
        if text.startswith("\\begin"):
            if [later.text for later in self.tokens[self.position : self.position + 3 : 2]] == ["[", "]"]:
                self.position += 3 * (self.tokens[self.position + 1].text in "tbclr")
            if text[7:-1] in words.WITH_COLUMN_ARGUMENT:
                self.argument()
        self.emit(text, token)

    def upright(self, command: str, token: Token) -> None:
        self.take("*")
        content = self.argument()
        raw = "".join(" " if inner.text in words.THIN_SPACES else inner.text for inner in content)
        word = raw.replace(" ", "") if command == "\\mathrm" and raw.strip().startswith("arg") else raw
        if re.fullmatch(r"d[a-z]", word.replace(" ", "")) and command == "\\mathrm" and word != "df":
            self.emit("d", content[0], Category.NAME)
            self.emit(word[-1], content[-1])
        elif re.fullmatch(r"[A-Za-z][A-Za-z0-9]*([.-][A-Za-z0-9]+)*\.?", word):
            self.emit(word, token, Category.NAME, content)
        elif command == "\\text" or re.search(
            r"[A-Za-z]{2} +[A-Za-z]|^ +[A-Za-z]{2}|[a-z]{2} +$", re.sub(r"\\\w+", "", raw)
        ):
            if raw.strip():
                self.emit(raw.strip(), token, Category.TEXT, content)
        elif token.text.startswith("\\operatorname") or (len(content) > 1 and content[0].text in words.FONTS):
            self.lexemes += self.lex(content)
        else:
            self.emit("{", token._replace(end=token.start))
            self.lexemes += self.lex(content)
            self.emit("}", self.tokens[self.position - 1])

    def stacked(self, command: str, token: Token) -> None:
        remark, base = self.argument(), self.lex(self.argument())
        if len(base) == 1 and base[0].text in words.RELATIONS | words.CONNECTIVES:
            letters = re.sub(r"\\(text|math|tiny|script|rm)\w*|[{}. ]", "", "".join(inner.text for inner in remark))
            defining = base[0].text == "=" and letters in ("def", "\\Delta", "\\triangle")
            self.emit("\\coloneq" if defining else base[0].text, token, inner=() if defining else remark)
            if base[0].end > token.end:
                self.lexemes[-1].start, self.lexemes[-1].end = base[0].start, base[0].end
        elif command == "\\underset" and base and base[-1].category is Category.NAME:
            script = [token._replace(text="_"), token._replace(text="{"), *remark, token._replace(text="}")]
            self.lexemes += base + self.lex(script)
        else:
            self.emit(command, token)  # the parser reports it


def lex(tokens: Sequence[Token], classify: Classifier) -> list[Lexeme]:
    return _Lexer(tokens, classify).run()
