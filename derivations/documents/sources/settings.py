"""`derivlint.toml` as a table, and those of its keys that are about a run and not about the mathematics."""

from __future__ import annotations

import os
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ....symbolic.model.derivation import Place
from .project import SETTINGS_FILE, top_of, up_to_repository

_FORMAT_VERSION = 1
RUN_KEYS = ("main", "exclude", "timeout", "budget", "baseline", "strict")


class SettingsError(ValueError):
    """The file is no TOML, or of another version."""


@dataclass(frozen=True)
class RunSettings:
    """Paths count from the working folder."""

    file: Path | None = None
    main: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    """Patterns as in a `.gitignore` beside the file."""
    timeout: float | None = None
    budget: float | None = None
    baseline: Path | None = None
    strict: bool = False
    fault: str = ""
    """Why the file as a whole could not be read. Each document that it applies to says so too."""


class SettingsFile:
    def __init__(self, path: Path) -> None:
        try:
            self.text = path.read_text(encoding="utf-8-sig")
            self.table: dict[str, Any] = tomllib.loads(self.text)
        except (OSError, ValueError, RecursionError) as error:
            raise SettingsError(f"cannot read the settings: {error}") from None
        if (version := self.table.pop("version", _FORMAT_VERSION)) != _FORMAT_VERSION or version is True:
            raise SettingsError(
                f"format version {version!r} is not known; this derivlint reads version {_FORMAT_VERSION}"
            )
        self.path, self.name = path, short_name(path)

    def place(self, key: str) -> Place:
        lines = self.text.splitlines()
        line = next((number for number, row in enumerate(lines, 1) if row.lstrip(" [\"'").startswith(key)), 1)
        return Place(self.name, line, 1, len(key), lines[line - 1])


def short_name(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def run_settings(path: str) -> RunSettings:
    """The nearest, from this file or folder upwards. Raises ValueError for a wrong value."""
    folders = up_to_repository(path if os.path.isdir(path) else os.path.dirname(path))
    return next((found for folder in folders if (found := settings_in(folder)).file), RunSettings())


def settings_in(folder: Path) -> RunSettings:
    path = folder / SETTINGS_FILE
    if not os.path.isfile(path) or not path.resolve().is_relative_to(top_of(str(folder))):
        return RunSettings()
    try:
        file = SettingsFile(path)
    except SettingsError as error:
        return RunSettings(path, fault=f"{short_name(path)}: {error}")
    main = tuple(_inside(file, "main", name) for name in _strings(file, "main"))
    if any(name.endswith(".py") or name == "-" for name in main):
        raise _wrong(file, "main", "documents; a .py file is run only when the command line names it")
    if not isinstance(baseline := file.table.get("baseline", ""), str):
        raise _wrong(file, "baseline", "the name of one file")
    if not isinstance(strict := file.table.get("strict", False), bool):
        raise _wrong(file, "strict", "true or false")
    baseline_path = Path(_inside(file, "baseline", baseline)) if baseline else None
    timeout, budget = _seconds(file, "timeout"), _seconds(file, "budget")
    return RunSettings(path, main, _patterns(file), timeout, budget, baseline_path, strict)


def _wrong(file: SettingsFile, key: str, wanted: str) -> ValueError:
    return ValueError(f"{file.name}:{file.place(key).line}:1: `{key}` takes {wanted}")


def _strings(file: SettingsFile, key: str) -> list[str]:
    value = file.table.get(key, [])
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) and item and item.isprintable() for item in items):
        raise _wrong(file, key, "a string or a list of strings")
    return items


def _patterns(file: SettingsFile) -> tuple[str, ...]:
    if patterns := _strings(file, "exclude"):
        import pathspec

        try:
            pathspec.GitIgnoreSpec.from_lines(patterns)
        except (ValueError, re.error) as error:
            raise _wrong(file, "exclude", f"patterns as in .gitignore ({error})") from None
    return tuple(patterns)


def _inside(file: SettingsFile, key: str, name: str) -> str:
    """The settings may be a stranger's, so they cannot point at the user's other files."""
    path = file.path.parent / name
    if "\0" in name or not Path(os.path.realpath(path)).is_relative_to(top_of(str(file.path.parent))):
        raise _wrong(file, key, "a path inside the project's folder")
    return os.path.relpath(path)


def _seconds(file: SettingsFile, key: str) -> float | None:
    value = file.table.get(key)
    if value is not None and (type(value) not in (int, float) or not 0 < value < 1e300):
        raise _wrong(file, key, "a positive number of seconds")
    return None if value is None else float(value)
