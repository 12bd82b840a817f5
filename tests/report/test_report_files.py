from pathlib import Path

import pytest
from report_samples import document, paper

from derivlint.report import files


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_reports_replace_earlier_ones_and_leave_other_files_alone(tmp_path):
    folder = tmp_path / "new" / "out"
    assert files.write(document(), folder) == [folder / "report.html", folder / "report.tex"]
    (folder / "notes.txt").write_text("mine")
    files.write(paper(), folder)
    files.write(paper(), folder)
    written = contents(folder)
    assert set(written) == {"report.html", "report.tex", "report-plot-1.pdf", "notes.txt"}
    assert b"A short paper" in written["report.html"]


@pytest.mark.parametrize("name", ["report.html", "report.tex", "report-plot-1.pdf"])
def test_someone_elses_file_stops_everything(name, tmp_path):
    (tmp_path / name).write_text("my own work")
    with pytest.raises(files.ReportError, match=f"{name} exists and is not a derivlint report"):
        files.write(paper(), tmp_path)
    assert contents(tmp_path) == {name: b"my own work"}


def test_a_link_is_not_followed_or_replaced(tmp_path):
    (tmp_path / "report.tex").symlink_to(tmp_path / "elsewhere.tex")
    with pytest.raises(files.ReportError):
        files.write(document(), tmp_path)
    assert not (tmp_path / "elsewhere.tex").exists()


def test_a_file_in_place_of_the_folder_is_an_error(tmp_path):
    (tmp_path / "out").write_text("")
    with pytest.raises(files.ReportError, match="it is not a folder"):
        files.write(document(), tmp_path / "out")


def test_an_interruption_leaves_the_earlier_reports_whole(tmp_path, monkeypatch):
    files.write(document(), tmp_path)
    before, write_bytes = contents(tmp_path), Path.write_bytes

    def interrupted(path, data):
        write_bytes(path, data[:10])
        if path.suffix == ".tex":
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "write_bytes", interrupted)
    with pytest.raises(KeyboardInterrupt):
        files.write(document(), tmp_path)
    assert contents(tmp_path) == before


def test_without_pdflatex_the_error_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(files.ReportError, match="install texlive-latex-recommended"):
        files.compile_pdf(tmp_path / "report.tex")


def test_compiling_adds_only_the_pdf_and_can_be_repeated(program, tmp_path):
    program("pdflatex")
    _, tex = files.write(paper(), tmp_path)
    before = set(contents(tmp_path))
    assert files.compile_pdf(tex) == files.compile_pdf(tex) == tmp_path / "report.pdf"
    assert set(contents(tmp_path)) - before == {"report.pdf"}
    assert b"report-plot-1.pdf" in contents(tmp_path)["report.pdf"]
    (tmp_path / "report.pdf").write_text("my own work")
    with pytest.raises(files.ReportError, match="not a derivlint report"):
        files.compile_pdf(tex)


def test_a_missing_package_is_named(program, tmp_path):
    program("pdflatex")
    (tmp_path / "report.tex").write_text(r"\documentclass{article}\usepackage{absent}\begin{document}\end{document}")
    with pytest.raises(files.ReportError, match=r"absent\.sty.*install"):
        files.compile_pdf(tmp_path / "report.tex")
    assert set(contents(tmp_path)) == {"report.tex"}
