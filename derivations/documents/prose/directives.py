"""`derivlint:` comments and `derivlint.toml`, both turned into the sentence that would say the same."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ....symbolic.model.derivation import Place, Problem
from ....symbolic.model.suspect import RULES, unknown_rule
from ..sources import math
from ..sources.blocks import Formula
from ..sources.rewriting import Rule, RuleError
from ..sources.settings import RUN_KEYS, SettingsError, SettingsFile, short_name
from .sentences import Sentence

_KEYWORDS = {
    "assume": "Assume ⟦0⟧.",
    "define": "Define ⟦0⟧.",
    "function": "Let ⟦0⟧ be functions.",
    "scalar": "Let ⟦0⟧ be scalars.",
    "real": "Let ⟦0⟧ be arbitrary real numbers.",
    "integer": "Let ⟦0⟧ be integers.",
    "positive": "Let ⟦0⟧ be positive.",
    "vector": "Let ⟦0⟧ be vectors.",
    "matrix": "Let ⟦0⟧ be matrices.",
    "symmetric": "Here ⟦0⟧ are symmetric matrices.",
    "invertible": "Here ⟦0⟧ are invertible matrices.",
    "positive-definite": "Here ⟦0⟧ are positive definite matrices.",
    "random": "Here ⟦0⟧ are random.",
    "constant": "Here ⟦0⟧ are constants.",
    "independent": "Here ⟦0⟧ are independent.",
}
_PLURALS = {"matrices": "matrix"} | {
    f"{word}s": word for word in ("function", "scalar", "real", "integer", "vector", "constant")
}
_TABLES = ("notation", "optional")
_KEYS = (*_KEYWORDS, "skip", "disable")


@dataclass(frozen=True)
class Skip:
    """Leave a display unchecked: the next one, or the one with this label, number or step id."""

    target: str
    origin: Problem
    """Reported if nothing is skipped."""


@dataclass(frozen=True)
class Allowance:
    """Report no suspects of these rules in the next display or, if `lasting`, in any later one."""

    rules: tuple[str, ...]
    place: Place
    lasting: bool

    def unused(self, rule: str) -> Problem | None:
        return None if self.lasting else Problem(f"this `allow {rule}` silences nothing", self.place.file, self.place)


@dataclass(frozen=True)
class Offer:
    """An assumption that the text does not state, under the name by which a verdict is to cite it."""

    name: str
    formula: Formula
    place: Place


class Completeness:
    """The settings and the formulas say all that the steps rest on, so that no prose can excuse a counterexample."""


Instruction = Sentence | Skip | Allowance | Problem
Setting = Instruction | Rule | Offer | Completeness


def _allowance(keyword: str, rules: list[str], place: Place, fatal: bool = False) -> Allowance | Problem:
    if complaint := next(filter(None, map(unknown_rule, rules)), ""):
        return Problem(complaint, place.file, place, fatal)
    return Allowance(tuple(rules), place, lasting=keyword == "disable")


def interpret(content: Formula) -> Instruction:
    place = content.source.place(content.start, content.end)
    text = content.source.text[content.start : content.end]
    match = re.match(r"\s*([a-z][a-z-]{2,})\b(?![\s]*[=<>(_^])", text)
    keyword = _PLURALS.get(match[1], match[1]) if match else "assume"
    if keyword == "skip":
        step = re.match(r"\s*skip +step +(\S+)", text)
        return Skip(step[1] if step else "", Problem("this `skip` skips nothing", place.file, place))
    if keyword in ("allow", "disable"):
        if rules := text.partition(":")[0].replace(",", " ").split()[1:]:
            return _allowance(keyword, rules, place)
        return Problem(f"this directive is not understood: `{keyword}` needs a rule after it", place.file, place)
    if keyword not in _KEYWORDS:
        return Problem(f"unknown directive `{keyword}`; use one of: {', '.join(_KEYS)}, allow", place.file, place)
    start = content.start + (match.end() if match else 0)
    if not re.search(r"[^\W\d]", text[start - content.start :]):
        return Problem(f"this directive is not understood: `{keyword}` needs a symbol after it", place.file, place)
    return _sentence(
        keyword, replace(content, tokens=tuple(t for t in content.tokens if t.start >= start and t.text != "$"))
    )


def _sentence(keyword: str, formula: Formula) -> Sentence:
    text = _KEYWORDS[keyword]
    texts = [token.text for token in formula.tokens]
    if keyword in ("matrix", "vector") and ":" in texts:
        cut = texts.index(":")
        parts = [replace(formula, tokens=tokens) for tokens in (formula.tokens[:cut], formula.tokens[cut + 1 :])]
        size = "⟦1⟧-dimensional vectors" if keyword == "vector" else "⟦1⟧ matrices"
        return Sentence(f"Let ⟦0⟧ be {size}.", parts, declared=True)
    return Sentence(text, [formula], declared=True)


def settings(path: Path) -> list[Setting]:
    try:
        file = SettingsFile(path)
    except SettingsError as error:
        return [Problem(str(error), short_name(path), fatal=True)]
    keys = (key for key in file.table if key not in RUN_KEYS)
    return [instruction for key in keys for instruction in _setting(key, file.table[key], file.place(key))]


def _setting(key: str, value: object, place: Place) -> Iterator[Setting]:
    name, line = place.file, place.line
    keyword = _PLURALS.get(key, key)
    items: list[Any] = value if isinstance(value, list) else [value]
    if keyword not in (known := (*_KEYS, "rules", *_TABLES, "complete", *RUN_KEYS)):
        yield Problem(f"unknown key `{key}`; use one of: {', '.join(known)}", name, place, fatal=True)
    elif keyword == "complete":
        if not isinstance(value, bool):
            yield Problem("`complete` takes true or false", name, place, fatal=True)
        yield from [Completeness()] * (value is True)
    elif keyword in _TABLES:
        yield from _table(keyword, value, place)
    elif not all(isinstance(item, str) and item.isprintable() for item in items):
        yield Problem(f"`{key}` takes a list of strings; write LaTeX in 'single quotes'", name, place, fatal=True)
    elif keyword == "disable":
        yield _allowance(keyword, items, place, fatal=True)
    elif keyword == "rules":
        yield _allowance("disable", sorted(RULES.keys() ^ set(items)), place, fatal=True)
    elif keyword == "skip":
        yield from (
            Skip(item, Problem(f"`{item}` names no equation or step to skip in the files checked", name, place))
            for item in items
        )
    else:
        yield from (_sentence(keyword, math("\n" * (line - 1) + item.replace("$", ""), name)) for item in items)


def _table(key: str, table: object, place: Place) -> Iterator[Rule | Offer | Problem]:
    if not isinstance(table, dict) or not all(isinstance(v, str) and (k + v).isprintable() for k, v in table.items()):
        yield Problem(
            f"`{key}` takes a table of strings; write LaTeX in 'single quotes'", place.file, place, fatal=True
        )
        return
    for left, right in table.items():
        formula = math("\n" * (place.line - 1) + right, place.file)
        try:
            yield (
                Offer(left, formula, place)
                if key == "optional"
                else Rule.of(math(left, place.file), math(right, place.file))
            )
        except RuleError as error:
            yield Problem(f"the notation `{left}` cannot be used: {error}", place.file, place, fatal=True)
