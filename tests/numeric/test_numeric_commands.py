import errno
import io
import re

import numpy as np
import pandas as pd
import pytest

from derivlint.numeric import make_biased_data


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "data").mkdir()
    monkeypatch.chdir(tmp_path / "data")
    return tmp_path / "data"


@pytest.mark.parametrize(
    ("arguments", "output"),
    [
        ("--epsilon 1/4 --sigma 1.1 --r 1/2", "theta = 1/10 (0.1)"),
        ("--epsilon .4 --sigma 13/10 --r 3e-1", "theta = 1/7 (about 0.142857)"),
        ("--theta 1/7 --sigma 1.3 --r 0.3", "epsilon = 2/5 (0.4)"),
        ("--epsilon 1/6 --sigma 1.1 --r 1/2", "theta = 0"),
        ("--theta 0 --sigma 1 --r 1/2 --epsilon-plus 1/4 --theta-plus 0", "epsilon = 1/4 (0.25)"),
    ],
)
def test_rate(cli, arguments, output):
    result = cli("rate", *arguments.split())
    assert (result.status, result.out) == (0, output + "\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--epsilon 0.1", "epsilon must be between 1/2 and 1"),
        ("--epsilon nan", "a fraction such as 1/4"),
        ("--epsilon 1e999999999", "a fraction such as 1/4"),
        ("--epsilon 1/0", "divides by zero"),
        ("--epsilon 1 --theta 1", "not allowed with"),
        ("--epsilon 1 --theta-plus 0", "both --epsilon-plus and --theta-plus"),
    ],
)
def test_rate_refuses(cli, arguments, message):
    result = cli("rate", "--sigma", "1.5", "--r", "0.5", *arguments.split())
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_csv_holds_the_librarys_data(cli, folder):
    arguments = ["generate", "--seed", "1", "--n-samples", "20000", "--flip", "1/4"]
    assert cli(*arguments, "--out", "train.csv").status == 0
    table, data = pd.read_csv("train.csv"), make_biased_data(20_000, flip=0.25, random_state=1)
    assert list(table) == [*(f"x{j}" for j in range(14)), "a", "z", "y"]
    np.testing.assert_array_equal(table, np.c_[data.X, data.a, data.z, data.y])
    assert cli(*arguments).out == (folder / "train.csv").read_text()


def test_npz_holds_the_librarys_data(cli, folder):
    flags = "--seed 2 --weights-seed 0 --theta-plus .1 .2 --theta-minus .3 .4 --selection-bias 1.5 --n-features 6"
    assert cli("generate", "--out", "test.NPZ", *flags.split()).status == 0
    w = make_biased_data(n_features=6, random_state=0).w
    data = make_biased_data(w=w, theta_plus=[0.1, 0.2], theta_minus=[0.3, 0.4], selection_bias=1.5, random_state=2)
    with np.load(io.BytesIO((folder / "test.NPZ").read_bytes())) as saved:
        np.testing.assert_equal(dict(saved), vars(data))


def test_the_reported_seed_gives_the_data_again(cli):
    first = cli("generate", "--n-samples", "50")
    assert cli("generate", "--n-samples", "50", "--seed", re.search(r"seed (\d+)", first.err)[1]).out == first.out


def test_an_existing_file_is_replaced_only_on_request(cli, folder):
    (folder / "a.csv").write_text("mine")
    result = cli("generate", "--out", "a.csv")
    assert (result.status, (folder / "a.csv").read_text()) == (2, "mine")
    assert "--force" in result.err
    assert cli("generate", "--out", "a.csv", "--force").status == 0
    assert (folder / "a.csv").read_text().startswith("x0,")


def test_a_failed_write_leaves_the_old_file_and_no_draft(cli, folder, monkeypatch):
    def fill_the_disk(file, **arrays):
        file.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(np, "savez_compressed", fill_the_disk)
    (folder / "a.npz").write_text("mine")
    result = cli("generate", "--out", "a.npz", "--force")
    assert result.status == 2 and "a.npz: No space left" in result.err
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"a.npz": "mine"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--out a.txt", "must end in .csv or .npz"),
        ("--out .", "is a folder"),
        ("--out missing/a.csv", "there is no folder missing"),
        ("--out a.csv --n-samples 0", "--n-samples must be"),
        ("--flip 2", "--flip must be"),
        ("--flip 0.5 --theta-plus 0 0 --theta-minus 0 0", "not both"),
        ("--theta-plus 0 0", "both --theta-plus and --theta-minus"),
        ("--seed -1", "a whole number from 0 up"),
    ],
)
def test_generate_refuses(cli, folder, arguments, message):
    result = cli("generate", *arguments.split())
    assert (result.status, result.out, list(folder.iterdir())) == (2, "", [])
    assert message in result.err
