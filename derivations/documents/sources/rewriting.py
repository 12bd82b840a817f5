"""A paper's own notation, rewritten token by token into notation that is known."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from .blocks import Block, Display, Formula, Prose, Token

_OPENERS, _CLOSERS = frozenset({"{", "(", "[", "\\{"}), frozenset({"}", ")", "]", "\\}"})
_SAME = {"\\mid": "|", "\\vert": "|"}
_LONGEST_ARGUMENT, _MOST_TRIES, _MOST_GROWTH = 200, 20_000, 20_000


class RuleError(ValueError):
    """A rule that cannot be applied."""


def _marks(tokens: Sequence[Token]) -> list[str]:
    """The texts, with each `#1` as one."""
    marks: list[str] = []
    for token in tokens:
        if marks[-1:] == ["#"] and token.text.isdigit():
            marks[-1] += token.text
        else:
            marks.append(token.text)
    return marks


def _is_hole(mark: str) -> bool:
    return len(mark) == 2 and mark[0] == "#"


@dataclass(frozen=True)
class Rule:
    """`#1` to `#9` each take the shortest run of tokens, with its brackets balanced, that lets the pattern fit."""

    pattern: tuple[str, ...]
    meaning: tuple[str, ...]

    @classmethod
    def of(cls, pattern: Formula, meaning: Formula) -> Rule:
        marks = tuple(_SAME.get(mark, mark) for mark in _marks(pattern.tokens) if mark != " ")
        rule, holes = cls(marks, tuple(_marks(meaning.tokens))), [mark for mark in marks if _is_hole(mark)]
        if not marks or _is_hole(marks[0]) or _is_hole(marks[-1]):
            raise RuleError("a pattern must begin and end with something other than a `#`")
        if len(set(holes)) < len(holes):
            raise RuleError("a `#` stands twice in the pattern")
        if unknown := [mark for mark in rule.meaning if _is_hole(mark) and mark not in holes]:
            raise RuleError(f"the pattern has no `{unknown[0]}`")
        return rule

    def applied(self, tokens: Sequence[Token]) -> tuple[Token, ...]:
        """From left to right. Like those of a macro, the new tokens span all that they replace."""
        matcher, result, position = _Matcher(tokens), list[Token](), 0
        while position < len(tokens):
            has_room = len(result) - position < _MOST_GROWTH and tokens[position].text != " "
            if has_room and (match := matcher.match(self.pattern, position)):
                end, arguments = match
                span = tokens[position].start, tokens[end - 1].end
                result += (token for mark in self.meaning for token in arguments.get(mark, [Token(mark, *span)]))
                position = end
            else:
                result.append(tokens[position])
                position += 1
        return tuple(result)


class _Matcher:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens, self._tries = tokens, _MOST_TRIES

    def match(self, pattern: Sequence[str], position: int) -> tuple[int, dict[str, Sequence[Token]]] | None:
        """Where the pattern ends, and what each hole takes."""
        tokens = self._tokens
        for count, mark in enumerate(pattern):
            while position < len(tokens) and tokens[position].text == " ":
                position += 1
            if _is_hole(mark):
                return self._fill(mark, pattern[count + 1 :], position)
            if position == len(tokens) or _SAME.get(text := tokens[position].text, text) != mark:
                return None
            position += 1
        return position, {}

    def _fill(self, hole: str, rest: Sequence[str], start: int) -> tuple[int, dict[str, Sequence[Token]]] | None:
        depth = 0
        for end, token in enumerate(self._tokens[start : start + _LONGEST_ARGUMENT], start + 1):
            depth += (token.text in _OPENERS) - (token.text in _CLOSERS)
            self._tries -= 1
            if depth < 0 or self._tries < 0:
                break
            if depth == 0 and (match := self.match(rest, end)):
                return match[0], {hole: self._tokens[start:end], **match[1]}
        return None


def rewritten(block: Block, rules: Sequence[Rule]) -> Block:
    """Each rule sees what the rules before it have made."""

    def tokens_of(tokens: tuple[Token, ...]) -> tuple[Token, ...]:
        for rule in rules:
            tokens = rule.applied(tokens)
        return tokens

    def formula(old: Formula) -> Formula:
        return replace(old, tokens=tokens_of(old.tokens), retokenize=lambda text: tokens_of(old.retokenize(text)))

    if rules and isinstance(block, Display):
        return replace(block, formula=formula(block.formula))
    if rules and isinstance(block, Prose):
        return replace(block, parts=tuple(formula(part) if isinstance(part, Formula) else part for part in block.parts))
    return block
