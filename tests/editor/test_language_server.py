"""`derivlint lsp`, as an editor sees it. One server serves all the tests, each with files of its own."""

import asyncio
import sys

import pytest
import pytest_asyncio
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

pytestmark = pytest.mark.asyncio(loop_scope="module")

SLIP = "Hence\n\\[ (a + b)^2 = a^2 - 2ab + b^2 \\]\n"
RIGHT = SLIP.replace("-", "+")


class Editor:
    def __init__(self, client, folder):
        self.client, self.folder = client, folder
        self.texts, self.versions, self.heard = {}, {}, []

    def uri(self, name):
        return name if ":" in name else (self.folder / name).as_uri()

    def open(self, name, text):
        self.texts[name], self.versions[name] = text, 1
        item = types.TextDocumentItem(self.uri(name), "latex", 1, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def type(self, name, text):
        self.texts[name] = text
        self.versions[name] += 1
        document = types.VersionedTextDocumentIdentifier(version=self.versions[name], uri=self.uri(name))
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def close(self, name):
        del self.texts[name]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.document(name)))

    def document(self, name):
        return types.TextDocumentIdentifier(self.uri(name))

    async def shows(self, name, *rules):
        """Waits until the diagnostics of the latest text are of just these rules."""
        async with asyncio.timeout(120):
            while True:
                told = await self.client.told.get()
                self.heard.append((told.uri, told.version))
                latest = name not in self.texts or told.version == self.versions[name]
                if told.uri == self.uri(name) and latest and tuple(each.code for each in told.diagnostics) == rules:
                    return list(told.diagnostics)

    async def hover(self, name, line, character):
        params = types.HoverParams(self.document(name), types.Position(line, character))
        found = await self.client.text_document_hover_async(params)
        return found and found.contents.value

    async def actions(self, name, diagnostic):
        params = types.CodeActionParams(self.document(name), diagnostic.range, types.CodeActionContext([diagnostic]))
        return await self.client.text_document_code_action_async(params)

    async def apply(self, name, diagnostic, title):
        (action,) = [each for each in await self.actions(name, diagnostic) if each.title.startswith(title)]
        units = self.texts[name].encode("utf-16-le")
        lines = self.texts[name].split("\n")

        def offset(position):
            return sum(len(line.encode("utf-16-le")) + 2 for line in lines[: position.line]) + 2 * position.character

        for edit in sorted(action.edit.changes[self.uri(name)], key=lambda edit: edit.range.start, reverse=True):
            new = edit.new_text.encode("utf-16-le")
            units = units[: offset(edit.range.start)] + new + units[offset(edit.range.end) :]
        self.type(name, units.decode("utf-16-le"))
        return self.texts[name]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def client():
    client = LanguageClient()
    client.told = asyncio.Queue()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: client.told.put_nowait(params))
    client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
    command = [sys.executable, "-m", "derivlint", "lsp", "--stdio", "-j", "1"]
    await ClientServerConfig(command, client_factory=lambda: client).start()
    await client.initialize_session(types.InitializeParams(client_capabilities("visual-studio-code")))
    yield client
    await client.shutdown_session()
    await client.stop()


@pytest_asyncio.fixture(loop_scope="module")
async def editor(client, tmp_path):
    (tmp_path / ".git").mkdir()
    editor = Editor(client, tmp_path)
    yield editor
    for name in list(editor.texts):
        editor.close(name)


async def test_unsaved_text_is_checked_on_open_and_after_typing(editor):
    (editor.folder / "a.tex").write_text(RIGHT)
    editor.open("a.tex", SLIP)
    (found,) = await editor.shows("a.tex", "refuted")
    assert (found.severity, str(found.range)) == (types.DiagnosticSeverity.Error, "1:13-1:14")
    assert "Counterexample" in found.message
    editor.type("a.tex", RIGHT)
    assert not await editor.actions("a.tex", found)
    await editor.shows("a.tex")


async def test_hover_gives_the_reading_the_verdict_and_the_evidence(editor):
    editor.open("untitled:One", RIGHT + SLIP.replace("b", "c").replace("Hence", "Also,"))
    await editor.shows("untitled:One", "refuted")
    proved, refuted = [await editor.hover("untitled:One", line, 13) for line in (1, 3)]
    assert all(part in proved for part in ("proved", "Read as: (a + b)", "Method: "))
    assert all(part in refuted for part in ("refuted", "Counterexample: ", "Repair: "))
    assert await editor.hover("untitled:One", 1, 5) is None
    editor.type("untitled:One", SLIP)
    assert "proved" not in (await editor.hover("untitled:One", 1, 13) or "")


async def test_columns_count_utf_16_units_and_only_real_line_ends(editor):
    text = "Hence\u2028 so\r\n😀 \\[ (𝑥 + b)^2 = 𝑥^2 - 2𝑥b + b^2 \\]\r\n"
    editor.open("a.tex", text)
    (found,) = await editor.shows("a.tex", "refuted")
    assert str(found.range) == "1:17-1:18"
    assert "refuted" in await editor.hover("a.tex", 1, 17)
    assert await editor.apply("a.tex", found, "Replace `-") == text.replace("-", "+")
    await editor.shows("a.tex")


async def test_a_chapter_has_the_macros_of_its_root_even_unsaved_ones(editor):
    main = "\\documentclass{book}\\newcommand{\\two}{2}\\begin{document}\\input{part}\\end{document}"
    (editor.folder / "main.tex").write_text(main)
    (editor.folder / "part.tex").write_text("")
    editor.open("part.tex", RIGHT.replace("2ab", "\\two ab"))
    await editor.shows("part.tex")
    editor.open("main.tex", main.replace("{2}", "{3}"))
    await editor.shows("part.tex", "refuted")
    editor.close("main.tex")
    await editor.shows("part.tex")


async def test_the_main_file_in_the_settings_brings_earlier_chapters_and_the_baseline(editor, cli):
    files = {
        "derivlint.toml": "main = 'main.tex'\nbaseline = 'known.json'",
        "main.tex": "\\documentclass{book}\\begin{document}\\input{one}\\input{two}\\end{document}",
        "one.tex": "Let $x > 0$.\n",
        "two.tex": "Hence \\[ |x| + x = 2x \\]\n" + SLIP,
    }
    for name, text in files.items():
        (editor.folder / name).write_text(text)
    editor.open("two.tex", files["two.tex"])
    await editor.shows("two.tex", "refuted")
    assert cli("check", editor.folder / "main.tex", "--write-baseline", editor.folder / "known.json").status == 0
    editor.client.text_document_did_save(types.DidSaveTextDocumentParams(editor.document("two.tex")))
    await editor.shows("two.tex")


async def test_faulty_settings_show_in_the_document_until_they_are_mended(editor):
    (editor.folder / "derivlint.toml").write_text("timeout = 'long'")
    editor.open("a.tex", SLIP)
    (found,) = await editor.shows("a.tex", "unreadable")
    assert "derivlint.toml:1:1: `timeout` takes" in found.message
    (editor.folder / "derivlint.toml").unlink()
    event = types.FileEvent(editor.uri("derivlint.toml"), types.FileChangeType.Deleted)
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    await editor.shows("a.tex", "refuted")
    editor.close("a.tex")
    await editor.shows("a.tex")


@pytest.mark.parametrize(
    ("name", "text", "rule", "title", "added"),
    [
        ("a.tex", "Hence\r\n  \\[ |x| + x = 2x \\]", "conditional", "Add", "  % derivlint: assume x > 0\r\n  \\["),
        ("a.md", "Hence $$ |x| + x = 2x $$", "conditional", "Add", "Hence <!-- derivlint: assume x > 0 --> $$"),
        (
            "a.tex",
            "\\[ 1 + 1 = 2 \\] so \\[ x + + y = z \\]",
            "malformed",
            "Allow",
            "so % derivlint: allow malformed\n",
        ),
    ],
)
async def test_an_action_adds_the_directive_that_ends_a_warning(editor, name, text, rule, title, added):
    editor.open(name, text)
    (found,) = await editor.shows(name, rule)
    assert added in await editor.apply(name, found, title)
    await editor.shows(name)


async def test_a_newer_edit_ends_older_work(editor):
    editor.open("a.tex", RIGHT)
    await editor.shows("a.tex")
    sections = (rf"\section{{S}} Hence \[ (x + {n})^9 = x^9 + {n}x + {n * n} \]" for n in range(3, 3000))
    editor.type("a.tex", "\n".join(sections))
    editor.client.text_document_did_save(types.DidSaveTextDocumentParams(editor.document("a.tex")))
    assert await editor.hover("a.tex", 0, 0) is None
    editor.type("a.tex", SLIP)
    await editor.shows("a.tex", "refuted")
    assert (editor.uri("a.tex"), 2) not in editor.heard


async def test_a_python_file_is_never_run(editor):
    (editor.folder / "a.py").write_text(code := f"open({str(editor.folder / 'ran')!r}, 'w')")
    editor.open("a.py", code)
    editor.open("a.tex", SLIP)
    await editor.shows("a.tex", "refuted")
    assert not (editor.folder / "ran").exists()
