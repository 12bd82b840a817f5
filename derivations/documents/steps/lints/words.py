"""A line as a run of words, to compare with its neighbours whether or not it can be parsed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from ...formulas import vocabulary
from ...formulas.layout import Layout
from ...formulas.lexemes import Category, Lexeme

_DRESS = vocabulary.ACCENTS | vocabulary.FONTS


@dataclass(frozen=True)
class Word:
    """A letter with its accents, font and subscript; or any other mark."""

    mark: str
    dress: tuple[str, ...] = ()
    subscript: tuple[str, ...] = ()
    start: int = field(default=0, compare=False)
    end: int = field(default=0, compare=False)

    @property
    def is_symbol(self) -> bool:
        return is_letter(self.mark)

    @property
    def stem(self) -> "Word":
        return Word(self.mark, self.dress)

    @property
    def tex(self) -> str:
        letter = "".join(f"{command}{{" for command in self.dress) + self.mark + "}" * len(self.dress)
        script = " ".join(rf"\mathrm{{{part}}}" if part[1:] and part.isalnum() else part for part in self.subscript)
        return f"{letter}_{{{script}}}" if script else letter


def is_letter(text: str) -> bool:
    return (len(text) == 1 and text.isalpha()) or vocabulary.is_letter_command(text)


def words_in(layout: Layout) -> Iterator[Word]:
    """Those of a whole formula, and of the formulas inside its `\\text`."""
    for row in layout.rows:
        for lexemes in (row.lexemes, *(nested for lexeme in row.lexemes for nested in lexeme.inline)):
            yield from words_of(lexemes)


def words_of(lexemes: Sequence[Lexeme]) -> Iterator[Word]:
    texts = [*(lexeme.text for lexeme in lexemes), "", ""]
    dress: list[Lexeme] = []
    at = depth = 0  # depth counts the groups that the dress has opened
    while at < len(lexemes):
        lexeme, at = lexemes[at], at + 1
        if lexeme.text in _DRESS:
            dress.append(lexeme)
        elif lexeme.text in ("{", "}", "&") or lexeme.category is Category.GAP:
            depth += bool(dress) and lexeme.text == "{"
        elif is_letter(lexeme.text):
            subscript: tuple[str, ...] = ()
            is_script = at > 1 and texts[at - 2] in ("^", "_")  # the n of \sum^n_i has no subscript
            while (texts[at] == "}" and depth) or (texts[at] == "_" and not subscript and not is_script):
                if texts[at] == "}":
                    at, depth = at + 1, depth - 1
                else:
                    end = _group_end(texts, at + 1)
                    subscript, at = _ungrouped(texts[at + 1 : end]), end
            commands = tuple(sorted(dict.fromkeys(each.text for each in dress), key=vocabulary.FONTS.__contains__))
            parts = [*dress, lexeme, lexemes[min(at, len(lexemes)) - 1]]
            yield Word(lexeme.text, commands, subscript, min(p.start for p in parts), max(p.end for p in parts))
            dress, depth = [], 0
        else:
            yield Word(lexeme.text, start=lexeme.start, end=lexeme.end)
            dress, depth = [], 0


def _group_end(texts: Sequence[str], start: int) -> int:
    depth = 0
    for at in range(start, len(texts)):
        depth += (texts[at] == "{") - (texts[at] == "}")
        if depth <= 0 and texts[at] not in _DRESS:
            return min(at + 1, len(texts) - 1)
    return len(texts) - 1


def _ungrouped(texts: Sequence[str]) -> tuple[str, ...]:
    return tuple(text for text in texts if text not in ("{", "}", ""))


def shared_start(one: Sequence[object], other: Sequence[object]) -> int:
    """How many words or marks the two have in common before they first differ."""
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))
