"""The protocol's side: which files are open, what is due to be checked, and what the editor has been told."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from ... import __version__
from ...derivations.documents.sources.loading import FORMATS, format_of
from ...derivations.documents.sources.project import SETTINGS_FILE
from .analysis import Analysis, Analyst, real
from .features import FileView

_PAUSE = 0.5
_WATCHED = f"**/*{{{','.join((*FORMATS, '.sty', '.cls', '.json', '.toml'))}}}"


class Server(LanguageServer):
    """All its state belongs to the event loop. One check at a time runs on another thread."""

    def __init__(self, analyst: Analyst, quiet: bool) -> None:
        super().__init__("derivlint", __version__, types.TextDocumentSyncKind.Full)
        self._analyst, self._quiet = analyst, quiet
        self.was_shut_down = False
        self._paths: dict[str, Path] = {}
        """Of the open files, by URI."""
        self._analyses: dict[Path, Analysis] = {}
        self._outdated: list[Path] = []
        """The latest edit last."""
        self._due = 0.0
        self._checking: asyncio.Task[None] | None = None
        self._published: dict[str, list[types.Diagnostic]] = {}
        quick_fixes = types.CodeActionOptions([types.CodeActionKind.QuickFix])
        self._handle(types.INITIALIZED, self._initialized)
        self._handle(types.SHUTDOWN, self._shut_down)
        self._handle(types.TEXT_DOCUMENT_DID_OPEN, self._opened)
        self._handle(types.TEXT_DOCUMENT_DID_CHANGE, self._changed)
        self._handle(types.TEXT_DOCUMENT_DID_SAVE, self._saved)
        self._handle(types.TEXT_DOCUMENT_DID_CLOSE, self._closed)
        self._handle(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, self._changed_on_disk)
        self._handle(types.TEXT_DOCUMENT_HOVER, self._hover)
        self._handle(types.TEXT_DOCUMENT_CODE_ACTION, self._actions, quick_fixes)

    def _handle(self, method: str, handler: Callable[[Any], object], options: object = None) -> None:
        self.feature(method, options)(lambda params: handler(params))  # pygls cannot mark a bound method

    def _initialized(self, _: object) -> None:
        workspace = self.client_capabilities.workspace
        if workspace and workspace.did_change_watched_files and workspace.did_change_watched_files.dynamic_registration:
            options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher(_WATCHED)])
            registration = types.Registration("sources", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            self.client_register_capability(types.RegistrationParams([registration]))

    def _shut_down(self, _: object) -> None:
        self.was_shut_down = True
        self._outdated.clear()
        self._analyst.deadline.stop()

    def _opened(self, params: types.DidOpenTextDocumentParams) -> None:
        document = params.text_document
        suffix = ".md" if document.language_id in ("markdown", "quarto", "rmd") else ".tex"
        unnamed = Path(self.workspace.root_path or "", f"untitled-{time.monotonic_ns()}{suffix}")
        file = to_fs_path(document.uri) if document.uri.startswith("file:") else None
        self._paths[document.uri] = real(file or unnamed)
        self._touch(self._paths[document.uri])

    def _changed(self, params: types.DidChangeTextDocumentParams) -> None:
        if path := self._paths.get(params.text_document.uri):
            self._touch(path, _PAUSE)

    def _saved(self, params: types.DidSaveTextDocumentParams) -> None:
        if path := self._paths.get(params.text_document.uri):
            self._touch(path)

    def _closed(self, params: types.DidCloseTextDocumentParams) -> None:
        if path := self._paths.pop(params.text_document.uri, None):
            if path not in self._paths.values():
                self._analyses.pop(path, None)
            self._touch(path)  # Its unsaved text is gone.
            self._publish()

    def _changed_on_disk(self, params: types.DidChangeWatchedFilesParams) -> None:
        for path in (real(file) for change in params.changes if (file := to_fs_path(change.uri))):
            if path not in self._paths.values():
                self._touch(path)

    def _hover(self, params: types.HoverParams) -> types.Hover | None:
        uri = params.text_document.uri
        view = self._view(uri)
        return view.hover(params.position, self._text(uri)) if view else None

    def _actions(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        uri, only = params.text_document.uri, params.context.only
        view = self._view(uri) if not only or types.CodeActionKind.QuickFix in only else None
        return list(view.actions(params.range, self._text(uri), uri)) if view else []

    def _view(self, uri: str) -> FileView | None:
        path = self._paths.get(uri)
        if path is None or path not in self._analyses:
            return None
        return FileView(self._analyses[path], path, self.workspace.position_codec)

    def _text(self, uri: str) -> str:
        return self.workspace.get_text_document(uri).source

    def _touch(self, changed: Path, pause: float = 0.0) -> None:
        """Ends the check in hand, and plans one for each open document that the change may bear on."""
        documents = [path for path in self._paths.values() if format_of(str(path)) in ("latex", "markdown")]
        affected = [
            path
            for path in sorted(documents, key=lambda path: path == changed)
            if path == changed or self._may_depend(path, changed)
        ]
        others = [path for path in self._outdated if path in documents and path not in affected]
        if affected or others != self._outdated:
            self._outdated, self._due = others + affected, time.monotonic() + pause
            self._analyst.deadline.stop()
            if self._checking is None or self._checking.done():
                self._checking = asyncio.create_task(self._keep_checking())

    def _may_depend(self, path: Path, changed: Path) -> bool:
        analysis = self._analyses.get(path)
        # One that failed, or has not ended, cannot say what it reads.
        return not (analysis and analysis.consulted) or changed in analysis.consulted or changed.name == SETTINGS_FILE

    async def _keep_checking(self) -> None:
        try:
            while self._outdated:
                if time.monotonic() < self._due:
                    await asyncio.sleep(_PAUSE / 10)
                else:
                    await self._check(self._outdated[-1])
        finally:
            self._analyst.deadline.stop()  # At exit, the thread must not carry on.

    async def _check(self, path: Path) -> None:
        deadline = self._analyst.deadline
        deadline.start()
        texts = {each: self._text(uri) for uri, each in self._paths.items()}
        analyses = self._analyst.analyses(path, texts, first=path not in self._analyses)
        served = [path]
        while (analysis := await asyncio.to_thread(lambda: next(analyses, None))) and not deadline.stopped:
            if analysis.of_main and analysis.audit.complete:
                served = [each for each in texts if each in map(real, analysis.audit.derivation.files)]
            self._analyses |= dict.fromkeys(served, analysis)
            self._publish(served if analysis.audit.complete else [])
        if not deadline.stopped:
            self._outdated = [each for each in self._outdated if each not in served]

    def _publish(self, anyway: list[Path] | None = None) -> None:
        """An open file shows its own analysis, and any other the first that speaks of it. Only changes are sent."""
        codec, uris = self.workspace.position_codec, {path: uri for uri, path in self._paths.items()}
        speaking = {path: each for each in reversed(self._analyses.values()) for path in each.paths.values()}
        current = {
            uris.get(path) or path.as_uri(): list(FileView(each, path, codec).diagnostics(self._quiet, path in uris))
            for path, each in (speaking | self._analyses).items()
        }
        for uri in {*current, *self._published}:
            path, found = self._paths.get(uri), current.get(uri, [])
            if found != self._published.get(uri, []) or path in (anyway or ()):
                fresh = path in self._analyses and self._analyses[path].texts.get(path) == self._text(uri)
                version = self.workspace.get_text_document(uri).version if fresh else None
                self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, version))
        self._published = current
