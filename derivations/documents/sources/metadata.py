"""The macros that YAML front matter or `_quarto.yml` gives to a page."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from . import limits
from .project import IncludeError

_HEADERS = ("header-includes", "include-in-header", "in_header", "include-before-body", "before_body")
_TABLES = ("math", "macros")
_KEYS = re.compile(rf"\b({'|'.join((*_HEADERS, *_TABLES))})['\"]? *:")


def headers(text: str) -> Iterator[str]:
    """Each is LaTeX, or the name of a file. The text is only parsed: no YAML tag is acted on."""
    if not _KEYS.search(text):
        return
    import yaml

    try:
        waiting: list[tuple[str, Any]] = [("", next(yaml.compose_all(text, yaml.SafeLoader), None))]
    except (yaml.YAMLError, RecursionError) as error:
        raise IncludeError(f"the macros here are not read, as this is not valid YAML: {_cause(error)}") from None
    for _ in range(limits.YAML_NODES):  # aliases can make a small text a large tree
        if not waiting:
            return
        under, node = waiting.pop()
        if isinstance(node, yaml.MappingNode) and under in _TABLES:
            for key, value in node.value:
                body = value.value[0] if isinstance(value, yaml.SequenceNode) and value.value else value
                if (
                    isinstance(key, yaml.ScalarNode)
                    and isinstance(body, yaml.ScalarNode)
                    and re.search(r"\\", key.value + body.value)
                ):
                    count = max(re.findall("#([1-9])", body.value), default="0")
                    yield "\\newcommand{{\\{}}}[{}]{{{}}}".format(key.value.lstrip("\\"), count, body.value)
        elif isinstance(node, yaml.MappingNode):
            waiting += [(under if under in _HEADERS else str(key.value), value) for key, value in reversed(node.value)]
        elif isinstance(node, yaml.SequenceNode):
            waiting += [(under, item) for item in reversed(node.value)]
        elif node and under in _HEADERS:
            yield node.value


def _cause(error: Exception) -> str:
    return getattr(error, "problem", None) or "it is nested too deeply"
