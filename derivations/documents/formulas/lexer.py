"""Strips a formula of its typesetting: spaces, sizes, boxes, colours, struts and penalties."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..sources.blocks import Token
from . import vocabulary as words
from .delimiters import paired
from .grouping import argument_end, regrouped
from .lexemes import Category, Classifier, Lexeme, normal_tag
from .units import unit_lexemes

_GAP, _QUAD = 10, 18  # mu
_AMOUNT = re.compile(r" *=? *([-+]? *[\d.]*) *(?:(mu|pt|bp|px|ex|em|mm|cm|in|pc|fil+)|(\\fontdimen\d\\font|\\\w+))?")
_STRETCH = re.compile(r"( *(plus|minus) *-?[\d.]+ *(fil+|[a-z]{2}))*")
_LENGTHS = ("skip", "sep", "width", "space", "font", "jot", "indent", "height", "depth", "@M")
_MATH_SHIFTS = ("$", "\\(", "\\)")
_DIGITS = frozenset("0123456789")


def lex(tokens: Sequence[Token], classify: Classifier) -> list[Lexeme]:
    return paired(regrouped(_Lexer(tokens, classify).run()))


def _spelled(tokens: Sequence[Token]) -> str:
    return "".join(token.text for token in tokens)


def _width(amount: re.Match[str] | None) -> float:
    """In mu. A length that is not known counts as wide."""
    try:
        return float(amount[1].replace(" ", "")) * words.MU_PER_UNIT[amount[2]] if amount else _QUAD
    except (KeyError, ValueError):
        return -1 if amount and "-" in amount[1] else _QUAD


class _Lexer:
    def __init__(self, tokens: Sequence[Token], classify: Classifier) -> None:
        self.tokens, self.classify = list(tokens), classify
        self.position = 0
        self.lexemes: list[Lexeme] = []
        self.blank = False
        self.guessed = ""
        self.space = 0.0
        """The width of the space since the last lexeme."""

    def run(self) -> list[Lexeme]:
        while self.position < len(self.tokens):
            token = self.tokens[self.position]
            self.position += 1
            self.read(words.ALIASES.get(token.text, token.text), token)
        return self.lexemes

    def emit(self, text: str, token: Token, category: Category = Category.MARK, inner: Sequence[Token] = ()) -> None:
        end = max(token.end, self.tokens[self.position - 1].end)
        lexeme = Lexeme(text, token.start, end, category, self.blank, self.space > 0, self.space >= _QUAD)
        lexeme.inner, lexeme.guessed, self.guessed = tuple(inner), self.guessed, ""
        if category in (Category.NAME, Category.TEXT, Category.INTERTEXT):
            edges = [position for position, part in enumerate(inner) if part.text in _MATH_SHIFTS]
            pairs = zip(edges[::2], edges[1::2], strict=False)
            lexeme.inline, lexeme.lead = [lex(inner[a + 1 : b], self.classify) for a, b in pairs], self.classify(text)
        self.lexemes.append(lexeme)
        self.blank, self.space = False, 0

    def push(self, token: Token, *parts: str | Sequence[Token]) -> None:
        """Read these next. A string is a token at the place of `token`, or, for a brace, at an edge of the command."""
        end = max(token.end, self.tokens[self.position - 1].end)
        places = {"{": (token.start, token.start), "}": (end, end)}
        runs = ([Token(p, *places.get(p, (token.start, token.end)))] if isinstance(p, str) else p for p in parts)
        self.tokens[self.position : self.position] = [part for run in runs for part in run]

    def upcoming(self) -> str:
        while self.position < len(self.tokens) and self.tokens[self.position].text == " ":
            self.position += 1
        return self.ahead(1)

    def ahead(self, count: int) -> str:
        return _spelled(self.tokens[self.position : self.position + count])

    def take(self, text: str) -> bool:
        found = self.ahead(1) == text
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

    def optional(self) -> Sequence[Token]:
        return self.argument("[", "]") if self.upcoming() == "[" else ()

    def skip_arguments(self, kinds: str) -> None:
        if "m" in kinds:
            self.take("*")
        for kind in kinds:
            self.optional() if kind == "o" else self.argument()

    def amount(self) -> float:
        """Pass over a number or length that stands without braces, and give its width."""
        text = self.ahead(40)
        amount = _AMOUNT.match(text)
        assert amount is not None
        end = amount.start(3) if amount[3] and not amount[3].endswith(_LENGTHS) else amount.end()
        stretch = _STRETCH.match(text, end)
        end = stretch.end() if stretch else end
        while end > 0:
            end -= len(self.tokens[self.position].text)
            self.position += 1
        return _width(amount)

    def read(self, text: str, token: Token) -> None:
        if text in words.SPACES:
            self.widen(words.SPACES[text], token)
        elif len(text) == 1:
            self.character(text, token)
        elif text in words.SKIPS:
            self.widen(self.amount(), token)
        elif text in ("\\hspace", "\\mspace"):
            self.take("*")
            self.widen(_width(_AMOUNT.match(_spelled(self.argument()))), token)
        elif text in words.SETTINGS:
            self.amount()
        elif text in words.SIZES or text == "\\bBigg@":
            self.skip_arguments("m" * (text not in words.SIZES))
            self.delimiter(words.SIZES.get(text, ""), token)
        elif text in words.LOOKS:
            self.look(text, token)
        elif text in words.BOXES:
            self.skip_arguments(words.BOXES[text])
            self.upright("\\text", token)
        elif text in words.OLD_FONTS:
            self.switch(words.OLD_FONTS[text], token)
        elif text in words.NAMED_COMMANDS:
            self.emit(text[1:], token, Category.NAME)
            self.lexemes[-1].applies = True
        else:
            self.command(text, token)

    def widen(self, width: float, token: Token) -> None:
        """Several thin spaces in a row make a gap too, which is spelled `~`."""
        self.space += width
        if width >= _QUAD or self.space >= _GAP > self.space - width:
            self.lexemes.append(Lexeme("~" * (width < _QUAD), token.start, token.end, Category.GAP))

    def look(self, command: str, token: Token) -> None:
        """Its content, if it has any, follows as an ordinary group."""
        self.skip_arguments(words.LOOKS[command])
        if command in ("\\lefteqn", "\\shoveleft", "\\shoveright", "\\mathrel", "\\mathop", "\\multicolumn"):
            self.push(token, self.argument())
        elif command == "\\!" and self.ahead(3).isdigit() and [x.text for x in self.lexemes[-1:]] == [","]:
            if len(self.lexemes) > 1 and self.lexemes[-2].mark in _DIGITS:
                self.lexemes.pop()  # the comma of 1,\!000

    def switch(self, font: str, token: Token) -> None:
        """`\\bf` and its like last to the end of their group or cell."""
        start, depth = self.position, 0
        while (text := self.ahead(1)) and (depth or not text.startswith(("}", "&", "\\\\", "\\end{", "\\right"))):
            depth += (text in ("{", "\\left") or text.startswith("\\begin{")) - (text in ("}", "\\right"))
            depth -= text.startswith("\\end{")
            self.position += 1
        content = self.tokens[start : self.position]
        while content and content[0].text == " ":
            del content[0]
        if content:
            self.push(token, font, "{", content, "}")

    def character(self, text: str, token: Token) -> None:
        if text == " ":
            self.blank = True
        elif text.isalpha():
            self.letters(text, token)
        elif text == ":" and self.upcoming() == "=" and self.take("="):
            self.emit("\\coloneq", token)
        elif text == "=" and self.take(":"):
            self.emit("\\eqqcolon", token)
        elif text in "<>" and self.take("="):
            self.emit("\\le" if text == "<" else "\\ge", token)
        elif text == "." and self.ahead(2) == "..":
            while self.take("."):
                pass
            self.emit("\\dots", token)
        else:
            self.emit(text, token)

    def letters(self, first: str, token: Token) -> None:
        start = end = self.position
        if start < 2 or len(self.tokens[start - 2].text) > 1 or self.tokens[start - 2].text in " ([{+-=/,&":
            while end < len(self.tokens) and end < start + 6 and self.tokens[end].text.isalpha():
                end += 1
        word = first + _spelled(self.tokens[start:end])
        called = _spelled(self.tokens[end : end + 1]) in ("(", "\\left") and len(word) > 1
        if word in words.BARE_WORDS or (called and word in words.FUNCTIONS):
            self.position = end
            self.emit(word, token, Category.NAME)
        else:
            self.emit(first, token)

    def delimiter(self, side: str, token: Token) -> None:
        self.upcoming()
        self.position += 3 if (braced := re.fullmatch(r"\{(.|\\\w+|\\.)\}", self.ahead(3))) else 0
        following = braced[1] if braced else self.ahead(1)
        self.position += bool(following and not braced)
        following = words.ALIASES.get(following, following)
        if following not in (".", "") or side == "left":
            self.emit(words.SIDED_BARS.get((side, following), following), token)

    def command(self, text: str, token: Token) -> None:
        if text in ("\\mathrm", "\\text"):
            self.upright(text, token)
        elif text == "\\intertext":
            content = self.argument()
            self.emit(_spelled(content).strip(), token, Category.INTERTEXT, content)
        elif text in ("\\label", "\\tag"):
            self.take("*")
            content = self.argument()
            self.emit(normal_tag(_spelled(content)), token, Category[text[1:].upper()], content)
        elif text in ("\\nonumber", "\\notag"):
            self.emit("", token, Category.TAG)
        elif text == "\\vec" and self.upcoming() == "\\nabla":
            return
        elif text == "\\not":
            self.negated(token)
        elif text == "\\\\":
            self.take("*")
            if re.match(r"\[[-+\d. ]*(pt|em|ex|mm|cm|in|\\\w+) *\]", self.ahead(12)):
                self.optional()
            self.emit(text, token)
        elif text.endswith("ref") or text.startswith("\\cite"):
            brace = token._replace(text="{")
            self.emit("", token, Category.TEXT, (token, brace, *self.argument(), brace._replace(text="}")))
        elif text.startswith(("\\begin{", "\\end{")):
            self.environment(text.replace("*}", "}"), token)
        else:
            self.construct(text, token)

    def construct(self, text: str, token: Token) -> None:
        """What amsmath and mathtools build out of plainer things."""
        if text in ("\\overset", "\\underset"):
            self.stacked(text, token)
        elif text in words.LONG_SIGNS:
            self.emit(words.LONG_SIGNS[text], token, inner=[*self.optional(), *self.argument()])
        elif text in ("\\splitfrac", "\\splitdfrac"):
            self.push(token, self.argument(), self.argument())
        elif text in ("\\vdotswithin", "\\shortvdotswithin", "\\hdotsfor"):
            self.skip_arguments("om")
            self.emit("\\dots", token)
        elif text in words.CUSTOMARY and (text[1] != "E" or self.upcoming().startswith(("[", "_", "\\left", "\\big"))):
            self.guessed = text
            self.push(token, *words.CUSTOMARY[text])
        elif text in words.CUSTOMARY_BARS and self.upcoming() == "{":
            bar, self.guessed = words.CUSTOMARY_BARS[text], text
            content = self.argument()
            self.push(token, "{", "\\left", bar, content, "\\right", bar, "}")
        elif text == "\\because":
            self.emit("because", token, Category.TEXT)
        elif text == "\\genfrac":
            left, right, rule, _ = (_spelled(self.argument()).strip() for _ in range(4))
            form = {("", "", False): "\\frac", ("(", ")", True): "\\binom"}
            self.emit(form.get((left, right, bool(re.fullmatch("0[a-z]*", rule))), f"{text}{left}{right}"), token)
        else:
            if token.text in ("\\cfrac", "\\sfrac", "\\nicefrac", "\\underbracket", "\\overbracket"):
                self.skip_arguments("oo")
            self.emit(text, token)

    def negated(self, token: Token) -> None:
        sign = words.NEGATED.get(words.ALIASES.get(following := self.upcoming(), following))
        self.position += bool(sign)
        self.emit(sign or token.text, token)

    def environment(self, text: str, token: Token) -> None:
        if text.startswith("\\begin"):
            if re.fullmatch(r"\[[tbclr]\]", self.ahead(3)):
                self.optional()
            if text[7:-1] in words.WITH_COLUMN_ARGUMENT:
                self.argument()
        self.emit(text, token)

    def upright(self, command: str, token: Token) -> None:
        self.take("*")
        content = [part for part in self.argument() if words.LOOKS.get(part.text) != "" or part.text == "\\ensuremath"]
        if content and (content[0].text in words.BOXES or content[0].text == "\\ensuremath"):
            self.push(token, "{", content, "}")
            return
        if len(content) > 3 and words.ALIASES.get(content[0].text, content[0].text) in ("\\mathrm", "\\text"):
            if argument_end([part.text for part in content], 1) == len(content) and command == "\\mathrm":
                content = content[2:-1]  # upright twice over
            elif content[1].text == "{" and all(part.text.isalnum() for part in content[2:-1]):
                self.push(token, content)  # a word whose font the inner command sets
                return
        switches = {words.OLD_FONTS.get(inner.text) for inner in content}
        bold = token.text == "\\textbf" or "\\mathbf" in switches
        content = [inner for inner in content if inner.text not in words.OLD_FONTS] if command == "\\text" else content
        raw = "".join(" " if inner.text in words.SPACES else inner.text for inner in content)
        solid = token.text.startswith("\\operatorname") or (command == "\\mathrm" and raw.strip().startswith("arg"))
        word = raw.replace(" ", "") if solid and not raw.strip().startswith("s.t") else raw
        letter = re.fullmatch(r" *[A-Za-z01]", word)
        if named := unit_lexemes(content, self.lexemes[-2:]):
            self.lexemes += named
            self.blank, self.space = False, 0
        elif command == "\\text" and (re.fullmatch(r"[ {]*\$[^$]+\$[ }]*|[\d.]*\d", raw) or (letter and bold)):
            inside = [inner for inner in content if inner.text != "$"]
            self.push(token, *["\\mathbf"] * bold, "{", inside, "}")
        elif letter and token.text in ("\\textit", "\\emph"):
            self.push(token, "{", content, "}")
        elif re.fullmatch(r"d[a-z]", word.replace(" ", "")) and command == "\\mathrm" and word != "df":
            self.emit("d", content[0], Category.NAME)
            self.emit(word[-1], content[-1])
        elif re.fullmatch(r"[A-Za-z][A-Za-z0-9]*(([.-]|\\_)[A-Za-z0-9]+)*\.?", word):
            self.emit(self.take_initial(word) + word, token, Category.NAME, content)
            self.lexemes[-1].applies = token.text.startswith("\\operatorname")
        elif command == "\\text" or re.search(
            r"[A-Za-z]{2} +[A-Za-z]|^ +[A-Za-z]{2}|[a-z]{2} +$", re.sub(r"\\\w+", "", raw)
        ):
            if raw.strip() in (",", ".", ";", ":"):
                self.emit(raw.strip(), token)
            elif raw.strip():
                self.emit(raw.strip(), token, Category.TEXT, content)
        else:
            self.push(token, "{", content, "}")

    def take_initial(self, rest: str) -> str:
        """The blackboard letter of 𝕍ar and ℂov."""
        initial = {"ar": "V", "ov": "C"}.get(rest, "")
        texts = [lexeme.text for lexeme in self.lexemes[-4:]]
        if not initial or texts != ["\\mathbb", "{", initial, "}"]:
            return ""
        del self.lexemes[-4:]
        return initial

    def stacked(self, command: str, token: Token) -> None:
        remark, content = self.argument(), self.argument()
        base, script = lex(content, self.classify), "^" if command == "\\overset" else "_"
        letters = re.sub(r"\\(text|math|tiny|script|rm)\w*|[{} ]|(?<=\w)\.", "", _spelled(remark))
        texts = [lexeme.text for lexeme in base if lexeme.text not in ("{", "}")]
        if len(base) == 1 and base[0].mark in words.RELATIONS | words.CONNECTIVES:
            defining = texts == ["="] and letters in ("def", "\\Delta", "\\triangle")
            self.emit("\\coloneq" if defining else texts[0], token, inner=() if defining else (*base[0].inner, *remark))
            if base[0].end > token.end:
                self.lexemes[-1].start, self.lexemes[-1].end = base[0].start, base[0].end
        elif script == "^" and (accent := words.STACKED_ACCENTS.get(words.ALIASES.get(letters, letters))):
            self.push(token, accent, "{", content, "}")
        elif texts[:1] in (["\\underbrace"], ["\\overbrace"]) or _takes_limits(base, texts):
            self.push(token, content, script, "{", remark, "}")
        elif re.search(r"\\(times|text|mbox)", _spelled(remark)):  # a size, or a comment
            self.push(token, "\\underbrace", "{", content, "}", "_", "{", remark, "}")
        else:
            self.emit(command, token)  # the parser reports it
            self.push(token, "{", remark, "}", "{", content, "}")


def _takes_limits(base: list[Lexeme], texts: list[str]) -> bool:
    named = bool(base) and (base[-1].category is Category.NAME or texts[0] in words.BIG_OPERATORS)
    return named or texts in (["E"], ["\\mathbb", "E"], ["\\mathbf", "E"], ["\\mathbb", "P"], ["\\mathbb", "V"])
