"""Strips a formula of its typesetting: spaces, sizes, boxes, colours, struts and penalties."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..sources.blocks import Token
from ..sources.vocabulary import commands
from . import italics
from . import vocabulary as words
from .delimiters import paired
from .grouping import argument_end, regrouped
from .habits import with_plain_delimiters, with_plain_signs
from .lexemes import Category, Classifier, Lexeme, normal_tag
from .tokens import QUAD, TokenCursor, spelled, width_of
from .units import unit_lexemes

_GAP = 10  # mu
_MATH_SHIFTS = ("$", "\\(", "\\)")
_OVER_A_SIGN = commands("underbrace overbrace hat dot")
_DIGITS = frozenset("0123456789")
_LONGEST_AVERAGE = 40
_OTHER_EQUALITY = re.compile(r"d|D|L|law|dist|\+|\\cdot|\\times|\\?[bp]?mod\w*")  # in law, or up to something


def lex(tokens: Sequence[Token], classify: Classifier) -> list[Lexeme]:
    return with_plain_signs(paired(with_plain_delimiters(regrouped(Lexer(tokens, classify).run()))))


def _holds_a_sign(argument: str) -> bool:
    inner = argument[1:-1] if argument[:1] + argument[-1:] == "{}" else argument[:1]
    return words.ALIASES.get(inner, inner) in words.RELATIONS


class Lexer(TokenCursor):
    def __init__(self, tokens: Sequence[Token], classify: Classifier) -> None:
        super().__init__(tokens)
        self.classify = classify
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

    def _in_angles(self) -> bool:
        """Whether the last sign is a `<` with no operand before it, so that the `>=` of `<x>= 1` closes a bracket."""
        texts = ["", *(lexeme.text for lexeme in self.lexemes[-_LONGEST_AVERAGE:] if lexeme.text != "&")]
        last = max((n for n, text in enumerate(texts) if text in words.RELATIONS), default=0)
        return texts[last] == "<" and texts[last - 1] in words.RELATIONS | words.SIGNS | {"", "("}

    def emit(self, text: str, token: Token, category: Category = Category.MARK, inner: Sequence[Token] = ()) -> None:
        end = max(token.end, self.tokens[self.position - 1].end)
        lexeme = Lexeme(text, token.start, end, category, self.blank, self.space > 0, self.space >= QUAD)
        lexeme.inner, lexeme.guessed, self.guessed = tuple(inner), self.guessed, ""
        lexeme.dotted = token.text == "\\doteq"
        if category in (Category.NAME, Category.TEXT, Category.INTERTEXT):
            edges = [position for position, part in enumerate(inner) if part.text in _MATH_SHIFTS]
            pairs = zip(edges[::2], edges[1::2], strict=False)
            lexeme.inline, lexeme.lead = [lex(inner[a + 1 : b], self.classify) for a, b in pairs], self.classify(text)
        self.lexemes.append(lexeme)
        self.blank, self.space = False, 0

    def unclosed(self, opener: Token) -> None:
        self.emit(opener.text, opener)  # the parser reports it

    def read(self, text: str, token: Token) -> None:
        if text in words.SPACES:
            self.widen(words.SPACES[text], token)
        elif len(text) == 1:
            self.character(text, token)
        elif text in words.SKIPS:
            self.widen(self.amount(), token)
        elif text in ("\\hspace", "\\mspace"):
            self.take("*")
            self.widen(width_of(spelled(self.argument())), token)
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
        if width >= QUAD or self.space >= _GAP > self.space - width:
            self.lexemes.append(Lexeme("~" * (width < QUAD), token.start, token.end, Category.GAP))

    def look(self, command: str, token: Token) -> None:
        """Its content, if it has any, follows as an ordinary group."""
        self.skip_arguments(words.LOOKS[command])
        if command in ("\\lefteqn", "\\shoveleft", "\\shoveright", "\\mathrel", "\\mathop", "\\multicolumn"):
            content = self.argument()
            switches = any(part.text in words.OLD_FONTS for part in content)  # the font ends with the group
            self.push(token, *(("{", content, "}") if switches else (content,)))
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
            italics.letters(self, text, token)
        elif text == ":" and self.upcoming() == "=" and self.take("="):
            self.emit("\\coloneq", token)
        elif text == "=" and self.take(":"):
            self.emit("\\eqqcolon", token)
        elif text in "<>" and not (text == ">" and self._in_angles()) and self.take("="):
            self.emit("\\le" if text == "<" else "\\ge", token)
        elif text == "." and self.ahead(1) == ".":
            while self.take("."):
                pass
            self.emit("\\dots", token)
        else:
            self.emit(text, token)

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
            self.emit(spelled(content).strip(), token, Category.INTERTEXT, content)
        elif text in ("\\label", "\\tag"):
            self.take("*")
            content = self.argument()
            self.emit(normal_tag(spelled(content)), token, Category[text[1:].upper()], content)
        elif text in ("\\nonumber", "\\notag", "\\IEEEnonumber"):
            self.emit("", token, Category.TAG)
        elif text == "\\vec" and self.upcoming() == "\\nabla":
            return
        elif text in _OVER_A_SIGN and _holds_a_sign(self.ahead(3)):
            self.marked_sign(text)
        elif text == "\\not":
            self.negated(token)
        elif text == "\\\\":
            self.take("*")
            if re.match(r"\[[-+\d. ]*(pt|em|ex|mm|cm|in|\\\w+) *\]", self.ahead(12)):
                self.optional()
            self.emit(text, token)
        elif text.endswith("ref") or text.startswith("\\cite"):
            self.optional()
            brace = token._replace(text="{")
            self.emit("", token, Category.TEXT, (token, brace, *self.argument(), brace._replace(text="}")))
        elif text.startswith(("\\begin{", "\\end{")):
            self.environment(text, token)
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
        elif text in words.CUSTOMARY_BRACKETS and self.upcoming() == "{":
            (opener, closer), self.guessed = words.CUSTOMARY_BRACKETS[text], text
            content = self.argument()
            self.push(token, "{", "\\left", opener, content, "\\right", closer, "}")
        elif text == "\\vv" and self.upcoming() == "{":
            self.emit("\\vec", token)
        elif text in words.AS_ENVIRONMENTS and self.upcoming() == "{":
            name = words.AS_ENVIRONMENTS[text]
            self.push(token, f"\\begin{{{name}}}", self.argument(), f"\\end{{{name}}}")
        elif text in words.DIAGRAMS:
            while self.upcoming() not in ("{", ""):
                self.position += 1  # options, such as @C=1em
            content = self.argument()
            self.emit(text, token)
            for part in ("{", f"\\text{{{spelled(content)}}}", "}"):  # its signs are no relations
                self.emit(part, token)
        elif text == "\\sideset" and self.ahead(2) == "{}":
            _, scripts, operator = (self.argument() for _ in range(3))
            self.push(token, operator, scripts)
        elif text == "\\degree":
            self.push(token, "^", "\\circ")
        elif text == "\\because":
            self.emit("because", token, Category.TEXT)
        elif text == "\\genfrac":
            left, right, rule = [spelled(self.argument()).strip() for _ in range(4)][:3]
            form = {("", "", False): "\\frac", ("(", ")", True): "\\binom"}
            self.emit(form.get((left, right, bool(re.fullmatch("0[a-z]*", rule))), f"{text}{left}{right}"), token)
        else:
            if token.text in ("\\cfrac", "\\sfrac", "\\nicefrac", "\\underbracket", "\\overbracket"):
                self.skip_arguments("oo")
            self.emit(text, token)

    def negated(self, token: Token) -> None:
        following = words.ALIASES.get(following := self.upcoming(), following)
        sign = "\\n" + following[1:] if following in words.CONNECTIVES else words.NEGATED.get(following)
        self.position += bool(sign)
        slashes = following.isalpha() or re.fullmatch(r"\{[A-Za-z]\}", self.ahead(3))
        self.emit(sign or ("\\slashed" if slashes else token.text), token)

    def marked_sign(self, mark: str) -> None:
        """What stands at a brace is a reason, but an accent makes another sign of it."""
        sign = self.argument()[0]
        reason = self.argument() if self.upcoming() in ("^", "_") and self.take(self.ahead(1)) else ()
        self.emit(words.ALIASES.get(sign.text, sign.text), sign, inner=reason)
        self.lexemes[-1].end, self.lexemes[-1].qualified = sign.end, mark in words.ACCENTS

    def text_column(self, closer: str) -> None:
        """In `cases*` the conditions are running text."""
        position, depth, opened = self.position, 0, False
        while position < len(self.tokens):
            place, text = self.tokens[position], self.tokens[position].text
            depth += (text == "{") - (text == "}")
            if not depth and text == "&" and not opened:
                self.tokens[position + 1 : position + 1] = [place._replace(text=part) for part in ("\\text", "{")]
                position, opened = position + 2, True
            elif not depth and text in ("\\\\", "\\cr", closer):
                self.tokens[position:position] = [place._replace(text="}")] * opened
                position, opened = position + opened, False
                if text == closer:
                    return
            position += 1

    def environment(self, text: str, token: Token) -> None:
        if text.startswith("\\begin") and text.endswith("cases*}"):
            self.text_column(text.replace("begin", "end"))
        text = text.replace("*}", "}").replace("NiceMatrix", "matrix")
        if text.startswith("\\begin"):
            if re.fullmatch(r"\[[tbclrmh]\]", self.ahead(3)):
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
            self.lexemes[-1].applies = token.text.startswith("\\operatorname") and word not in ("e", "i")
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
        letters = re.sub(r"\\(text|math|tiny|script|rm)\w*|[{} ]|(?<=\w)\.", "", spelled(remark))
        texts = [lexeme.text for lexeme in base if lexeme.text not in ("{", "}")]
        if len(base) == 1 and base[0].mark in words.RELATIONS | words.CONNECTIVES:
            defining = texts == ["="] and letters in ("def", "\\Delta", "\\triangle")
            self.emit("\\coloneq" if defining else texts[0], token, inner=() if defining else (*base[0].inner, *remark))
            self.lexemes[-1].qualified = texts == ["="] and bool(_OTHER_EQUALITY.fullmatch(letters))
            if base[0].end > token.end:
                self.lexemes[-1].start, self.lexemes[-1].end = base[0].start, base[0].end
        elif script == "^" and (accent := words.STACKED_ACCENTS.get(words.ALIASES.get(letters, letters))):
            self.push(token, accent, "{", content, "}")
        elif texts[:1] in (["\\underbrace"], ["\\overbrace"]) or _takes_limits(base, texts):
            self.push(token, content, script, "{", remark, "}")
        elif re.search(r"\\(times|text|mbox)", spelled(remark)):  # a size, or a comment
            self.push(token, "\\underbrace", "{", content, "}", "_", "{", remark, "}")
        else:
            self.emit(command, token)
            self.push(token, "{", remark, "}", "{", content, "}")


def _takes_limits(base: list[Lexeme], texts: list[str]) -> bool:
    named = bool(texts) and (base[-1].category is Category.NAME or texts[0] in words.BIG_OPERATORS)
    return named or texts in (["E"], ["\\mathbb", "E"], ["\\mathbf", "E"], ["\\mathbb", "P"], ["\\mathbb", "V"])
