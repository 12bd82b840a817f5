"""The patterns of Markdown's running text. Every repetition is possessive or bounded, to keep scanning linear."""

from __future__ import annotations

import re

from .definitions import DEFINITIONS
from .vocabulary import DISPLAYS, REFERENCES, kind_of, words

_STATEMENTS = "Theorem|Lemma|Proposition|Corollary|Claim|Proof|Solution|Definition|Example|Exercise|Assumption"
_ENVIRONMENTS = "|".join([*DISPLAYS, "aligned", "gathered", "split"])
_MARGIN = r"^[ \t>]*+"
_TARGET = r"\((?:[^()\n]|\([^()\n]{0,200}+\)){0,1000}+\)"

_MARKS = {
    "statement": rf"{_MARGIN}(?:(?P<stars>\*\*|__|\*|_)|<(?:b|strong)>)?(?P<statement_word>{_STATEMENTS})\b"
    r"(?(stars)[^*_$\n]{0,120}+(?:(?P=stars)[.:]?)?|(?:[ ][\d.]{0,9}\d)?(?:[.:](?!\d)|[.:]?(?=</[bs])))",
    "division": rf"{_MARGIN}(?P<colons>:{{3,}}+)(?P<division_info>[^\n]*+)",
    "note": rf"{_MARGIN}%[ \t]*+derivlint:[ \t]*+(?P<note_text>[^\n]*+)",
    "admonition": r"^(?:!!!|\?\?\?)[^\n]*+",
    "paragraph": rf"{_MARGIN}(?:\n|(?:[-+*]|\d{{1,9}}[.)])[ \t]|[-*_]{{3,}}+$"
    rf"|\([\w:-]++\)=$|\[[^\]\n]{{1,99}}+\]:[ ]\S++$)",
    "dollars": r"\$\$",
    "dollar": r"\$",
    "comment": r"<!--",
    "raw": r"<(?:pre|code|script|style)\b|\{% highlight",
    "role": r"\{(?P<role_name>[a-z:]{1,20}+)\}`(?P<role_text>[^`\n]{1,2000}+)`",
    "code": r"`++",
    "include": r"(?:\{\{<[ ]*+include|\{\{[ ]*+#include|\{%[ ]*+include_relative)[ ]++"
    r"(?P<include_name>\"[^\"\n]{1,500}+\"|[^\s>}%]{1,500}+)[ ]*+(?:>?\}\}|%\})",
    "environment": rf"\\begin\{{(?:{_ENVIRONMENTS})\*?\}}",
    "theorem": rf"\\(?:begin|end)\{{(?P<theorem_name>{_STATEMENTS.lower()})\}}(?:\[[^\]\n]{{0,200}}+\])?"
    r"(?:\s{0,9}\\label\{(?P<theorem_label>[^{}\n]{1,200}+)\})?",
    "bracket": r"\\\\?[\[(]",
    "definition": rf"(?:{'|'.join(map(re.escape, sorted(DEFINITIONS)))})(?![A-Za-z])",
    "reference": rf"(?:{'|'.join(map(re.escape, sorted(REFERENCES)))})\{{(?P<tex_label>[^{{}}\n]{{1,200}}+)\}}"
    r"|\\@ref\((?P<book_label>[\w/:.-]{1,200}+)\)"
    r"|\[?-?(?<!\w)@(?P<at_label>(?:eq|thm|lem|cor|prp|def)[-:][\w:-]{0,200}\w)\]?"
    r"|\[(?:[^\[\]\n]{0,80}+(?=\]\(#eq))?\]\(#?(?P<link_label>[\w:.-]{1,200}+)\)",
    "qed": r"[∎□◻■]|\bQ\.?E\.?D\b\.?",
    "character": r"\\[!-/:-@\]-`{-~]|&#?\w{1,8}+;",
    "decoration": rf"^[ \t]*+>[ \t>]*+|!\[[^\]\n]{{0,500}}+\]{_TARGET}|\[\^\w{{1,20}}+\]:?"
    rf"|\[(?=(?:[^\[\]]|\[[^\[\]]{{0,99}}+\]){{0,300}}+\]{_TARGET})|\]{_TARGET}"
    r"|</?(?:a|b|i|p|em|strong|br|hr|div|span|center|img|sub|sup|ul|ol|li|details|summary|pre|code|script|style|font"
    r"|table|tr|td|th|h[1-6])(?:[ ]++[\w-]++=[^<>\n]{0,500}+|[ ]?/)?>|\{%[^%\n]{0,200}+%\}|<?https?://[^\s$]++"
    r"|(?<=\S)\*++|\*++(?=\S)|(?<!\w)_++|(?<!_)_++(?!\w)|~~",
}
# Trying every mark at every letter would be slow, so a look-ahead names the characters that can start one.
MARK = re.compile(
    r"(?:^|(?=[$<{`\\\[\]@\-∎□◻■Q&!*_~]|http))(?:" + "|".join(f"(?P<{k}>{v})" for k, v in _MARKS.items()) + ")", re.M
)

FRONT_MATTER = re.compile(
    r"\s*+---[ \t]*+\n(?=\s*+[\w\"#-][^\n]*?:)(?:[^\n]*+\n){1,500}?(?:---|\.\.\.)[ \t]*+(?:\n|\Z)"
)
DIRECTIVE = re.compile(r"\{([a-z][\w:-]*+)(?:[ ,](?:[^{}]|\{[^{}]*+\})*+)?\}(.*)")
NOTE = re.compile(r"\s*+derivlint:\s*+")
PACKAGE = re.compile(r"\\(?:require|usepackage)\{([a-z]{1,20}+)\}")
CHILD = re.compile(
    r"[^\n]{0,200}?\{r\b(?:[^\n]{0,500}?\bchild *+=|[^\n]{0,500}+\n(?:#\|[^\n]*+\n){0,20}?#\| *+child:)"
    r" *+(c\([^)\n]*+\)|[^\s,}]++)"
)
QUOTES = re.compile(r"(?:[ \t]{0,8}+>){1,20}+")
LABEL = re.compile(
    r"[ \t]*+\((?P<myst>[A-Za-z][\w:.-]*+)\)(?=[ \t]*+$)|\s{0,9}\{#(?P<quarto>[\w:.-]++)[^}\n]{0,99}\}", re.M
)
STATEMENT_TITLE = re.compile(rf"({_STATEMENTS})\b(?: ([A-Z]?[\d.]{{0,9}}\d))?")
CODE_SPAN = re.compile(r"(`{1,20}+)(?!`)(?:[^\n]|\n(?![ \t]*+\n)){1,1000}?(?<!`)\1(?!`)")
INLINE = re.compile(
    r"\$`(?P<quoted>[^`\n]{1,2000}+)`\$"
    r"|\$(?P<bare>(?:\\(?:text|mbox)\{[^{}\n]{0,200}+\}|\\.|[^$\\\n`]|\n(?![ \t>]*+\n))++)\$(?!\$\s)"
)
DOUBLED_INLINE = re.compile(r"\w \$\$[^$=<>\n]{1,40}+\$\$[ ,.]")
SINGLE_DOLLAR = re.compile(r"(?<![$\\])\$(?![$\d])")
WORD = re.compile(r"[^\W\d_]{2}")
WORD_NEXT = re.compile(r"[ ,]{1,2}[^\W\d_]{2}")
RELATION = re.compile(r"[=<>≤≥≠≈∝∼⇒⇔]|\\(?:[lg]eq?|[lg]eqslant|[lg]t|neq?|approx|equiv|propto|sim|coloneqq|begin)\b")
MATHEMATICAL = re.compile(r"[=<>\\^_+≤≥\n]")
OPEN_FORMULA = re.compile(r"[ \t]*+\n|[^\]\n]{0,200}=")
AFTER_OPEN_DISPLAY = re.compile(rf"\n[ \t>]*+\n|\$|\\\[|\\begin\{{(?:{'|'.join(DISPLAYS)})\*?\}}")

_OPTION = re.compile(r"[ \t>]*+:([\w-]++):[ \t]*+([^\n]*+)\n?")
_YAML_OPTIONS = re.compile(r"---\n((?:[^\n]*+\n){0,20}?)---\n")
_YAML_LABEL = re.compile(r"^(?:label|name):[ \t]*+(\S++)", re.M)
_TWO_WORDS = re.compile(r"[^\W\d_]{2}[,.]? [^\W\d_]{2}")
_QUARTO_KINDS = {
    "prp": "theorem",
    "cnj": "theorem",
    "exm": "example",
    "exr": "example",
    "sol": "proof",
    "asm": "assumption",
}
_BOOKDOWN_PREFIXES = {
    "theorem": "thm:",
    "lemma": "lem:",
    "corollary": "cor:",
    "proposition": "prp:",
    "definition": "def:",
}
_PROSE_DIRECTIVES = words(
    "admonition attention caution danger error hint important note seealso tip warning dropdown toggle margin "
    "block block2 asis sidebar topic card tab-set tab-item grid grid-item div container aside epigraph"
)


def closer(opener: str) -> str:
    return opener.replace("[", "]").replace("(", ")").replace("\\begin", "\\end")


def is_money(content: str, after: str) -> bool:
    """Whether the text between two dollar signs is prose, as in "$5 or $6"."""
    if content[0].isdigit() and (after.isdigit() or (content[-1].isspace() and not RELATION.search(content))):
        return True
    padded = content[0].isspace() or content[-1].isspace()
    return padded and "\\" not in content and bool(_TWO_WORDS.search(content))


def holds_prose(directive: str) -> bool:
    """Any other MyST directive, and a Quarto cell such as `{python}`, holds code or data."""
    return directive.startswith("prf:") or directive in _PROSE_DIRECTIVES or bool(kind_of(directive))


def division_kind(info: str) -> str:
    """`{prf:theorem}`, `{#thm-name}` or `{.proof}`."""
    names = re.findall(r"(?:^\{?(?:prf:)?|[{ ][#.])([a-z]+)", info)
    return next(filter(None, (_QUARTO_KINDS.get(name) or kind_of(name) for name in names)), "")


def options(text: str, start: int, end: int) -> tuple[str, int]:
    """The label among a directive's options, and where its content starts."""
    if block := _YAML_OPTIONS.match(text, start, end):
        named = _YAML_LABEL.search(block[1])
        return named[1] if named else "", block.end()
    label = ""
    while option := _OPTION.match(text, start, end):
        label = option[2].strip() if option[1] in ("label", "name") else label
        start = option.end()
    return label, start


def statement_attributes(info: str) -> tuple[str, str, str]:
    """The name, title and label in `{prf:lemma} Title`, `{#lem-a name="Title"}` or `{lemma, a, name="Title"}`."""
    info = info[:1000]
    names = re.findall("[a-z]+", info)
    name = next((word for word in names if _QUARTO_KINDS.get(word) or kind_of(word)), "")
    title = re.search(r"""\b(?:name|title) *= *(?:"([^"]*)"|'([^']*)')|^\{[\w:-]+\}(?:\[(.*)\]| +(.+))""", info)
    label = re.search(r"""(?:[{ ]#|label *= *["']|^\{\w+[, ] *+(?=[\w-]+ *[,}]))([\w:.-]+)""", info)
    prefix = _BOOKDOWN_PREFIXES.get(name, "")
    own = label[1] if label else ""
    return name, next(filter(None, title.groups()), "") if title else "", prefix * bool(own and ":" not in own) + own


def without_attributes(title: str) -> tuple[str, str]:
    """A heading without its `{#label}`, and that label."""
    attributes = re.search(r"\{(?:#([\w:.-]++)|[.-])[^{}]{0,200}+\}\Z", title)
    return (title[: attributes.start()].rstrip(), attributes[1] or "") if attributes else (title, "")


def plain_title(title: str) -> str:
    return re.sub(rf"\{{[#.][^{{}}]{{0,200}}+\}}|\]{_TARGET}|[*`\[]", "", title).strip()
