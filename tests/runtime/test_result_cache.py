import json
import pickle
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from fractions import Fraction
from pathlib import Path

import pytest

from derivlint.runtime import keys
from derivlint.runtime.cache import Cached, default_folder
from derivlint.runtime.keys import key_of
from derivlint.runtime.store import Store
from derivlint.symbolic import codec
from derivlint.symbolic.model import verdict
from derivlint.symbolic.model.derivation import Edit, Fact
from derivlint.symbolic.model.evidence import Counterexample, Proof, Search
from derivlint.symbolic.model.runner import Failure
from derivlint.symbolic.model.verdict import Reason
from derivlint.symbolic.terms.context import Context
from derivlint.symbolic.terms.sorts import Sort
from derivlint.symbolic.terms.term import Op, Term, call, node, number, symbol

x, y = symbol("x"), symbol("y")
POSITIVE = node(Op.GT, x, 0)
DATABASE = "derivlint-results/cache.db"

DISTINCT_VALUES = [
    *(None, True, 1, 1.0, "1", Fraction(1), number(1), symbol("1"), (1,), [1], frozenset({1}), {"1": 1}, {1: "1"}),
    *((), ((),), ("a", "b"), ("a,b",), ("a','b",), (("a",), "b"), Op.EQ, "eq", Op.LE, "θ\ud800"),
    *(x + y, y + x, x * y, call("exp", x), call("log", x), x + Fraction(1, 3), x + Fraction(1, 4)),
    Context({"x": Sort()}, (POSITIVE,)),
    Context({"x": Sort(random=True)}, (POSITIVE,)),
    Context({"x": Sort()}, (node(Op.GE, x, 0),)),
    Edit((((0, 1), -x),), "sign", relation=Op.LE),
    Search(Counterexample((("x", "1/2"),), "1", "2"), 3),
    verdict.proved(Proof("algebra", (0,), (POSITIVE,)), Search(points=4), [Fact("positive", POSITIVE)]),
    verdict.undecided(Reason.UNSUPPORTED, "no rule"),
]


def double(task):
    return task * 2


def triple(task):
    return task * 3


def give_up(task):
    return Failure(Reason.TIMEOUT, "slow")


def run(folder, work, tasks):
    """The results of a new run, and the tasks that it had to compute."""
    computed = []

    def runner(work, tasks, label, **_):
        computed.extend(tasks)
        return [work(task) for task in computed]

    return Cached(runner, folder)(work, tasks, ""), computed


def test_only_what_changed_is_redone(tmp_path):
    assert run(tmp_path, double, [1, 2, 1]) == ([2, 4, 2], [1, 2])
    assert run(tmp_path, double, [2, 3, 1]) == ([4, 6, 2], [3])


def test_another_function_version_or_source_shares_nothing(tmp_path, monkeypatch):
    package = tmp_path / "package"
    (package / "symbolic" / "prover").mkdir(parents=True)
    monkeypatch.setattr(keys, "code_fingerprint", keys.code_fingerprint.__wrapped__)
    monkeypatch.setattr(keys, "_ROOT", package)
    run(tmp_path, double, [1])
    assert run(tmp_path, double, [1]) == ([2], [])
    assert run(tmp_path, triple, [1]) == ([3], [1])
    (package / "symbolic" / "prover" / "rule.py").write_text("sound = True")
    assert run(tmp_path, double, [1]) == ([2], [1])
    monkeypatch.setattr(keys, "__version__", "99")
    assert run(tmp_path, double, [1]) == ([2], [1])


def test_a_timeout_is_tried_again_by_the_next_run(tmp_path):
    run(tmp_path, give_up, [1])
    assert run(tmp_path, give_up, [1])[1] == [1]


def test_values_outside_the_codec_are_computed_every_time(tmp_path):
    for _ in range(2):
        assert run(tmp_path, double, [1j, 2j]) == ([2j, 4j], [1j, 2j])
        assert run(tmp_path, Path, ["a"]) == ([Path("a")], ["a"])


def test_different_tasks_have_different_keys():
    assert len({key_of(double, value) for value in DISTINCT_VALUES}) == len(DISTINCT_VALUES)


def test_a_difference_deep_in_a_long_term_changes_the_key():
    first, second = (sum((symbol(f"a{n}") for n in range(100)), start) for start in (x, y))
    assert key_of(double, first) != key_of(double, second)


def test_keys_ignore_spans_and_sharing():
    placed = Term(Op.SYMBOL, data="x", span=(5, 6))
    assert key_of(double, (x, x)) == key_of(double, (placed, symbol("x")))


@pytest.mark.parametrize("value", DISTINCT_VALUES, ids=range(len(DISTINCT_VALUES)))
def test_the_codec_round_trips(value):
    decoded = codec.decode(codec.encode(value))
    assert (type(decoded), decoded) == (type(value), value)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "{}",
        "[{}]",
        '[["symbol"]]',
        '[["symbol",1]]',
        '[null,["nonsense",0]]',
        '[1,0,["/",0,1]]',
        '["1",["eval",0]]',
        '[["context:Proof"]]',
        '[1,["context:dataclass",0]]',
        '[1,["context:Fraction",0]]',
        '[1,["term:Term",0]]',
        '[["antigravity:fly"]]',
        '["mro",["term:Op",0]]',
        pytest.param("[" * 100_000, id="deep"),
    ],
)
def test_the_codec_builds_only_the_checkers_own_records(text):
    modules = set(sys.modules)
    with pytest.raises(codec.CodecError):
        codec.decode(text)
    assert set(sys.modules) == modules


def test_an_altered_entry_is_ignored_and_replaced(tmp_path):
    run(tmp_path, double, [4])
    with closing(sqlite3.connect(tmp_path / DATABASE)) as database, database:
        [(value,)] = database.execute("SELECT value FROM Cache")
        assert json.loads(value)[1] == [8]
        database.execute("UPDATE Cache SET value = ?", [value.replace("[8]", "[9]")])
    assert run(tmp_path, double, [4]) == ([8], [4])
    assert run(tmp_path, double, [4]) == ([8], [])


@pytest.mark.parametrize(
    "damage", [lambda data: b"junk" * 500, lambda data: data[:5000], lambda data: data[:4096] + b"\xff" * len(data)]
)
def test_a_damaged_file_is_done_without(tmp_path, damage):
    tasks = list(range(500))
    doubled, _ = run(tmp_path / "first", double, tasks)
    with closing(sqlite3.connect(tmp_path / "first" / DATABASE)) as database:
        database.execute("PRAGMA wal_checkpoint")
    damaged = damage((tmp_path / "first" / DATABASE).read_bytes())
    (tmp_path / DATABASE).parent.mkdir()
    (tmp_path / DATABASE).write_bytes(damaged)
    assert run(tmp_path, double, tasks) == (doubled, tasks)
    assert (tmp_path / DATABASE).read_bytes() == damaged


def test_the_users_files_in_the_folder_are_left_alone(tmp_path):
    own = {tmp_path / name: b"mine" for name in ("cache.db", "results.sqlite", "paper.tex")}
    for file, content in own.items():
        file.write_bytes(content)
    run(tmp_path, double, [1])
    with closing(sqlite3.connect(tmp_path / DATABASE)) as database, database:
        database.execute("UPDATE Cache SET filename = '../paper.tex', value = NULL, mode = 3")
    assert [run(tmp_path, double, [1]) for _ in range(2)] == [([2], [1]), ([2], [])]
    assert {file: file.read_bytes() for file in own} == own


def test_a_pickle_in_the_store_is_not_loaded(tmp_path, monkeypatch):
    run(tmp_path, double, [1])
    with closing(sqlite3.connect(tmp_path / DATABASE)) as database, database:
        database.execute("UPDATE Cache SET value = ?, mode = 4", [pickle.dumps("text")])
    monkeypatch.delattr(pickle, "load")
    assert run(tmp_path, double, [1]) == ([2], [1])


def test_a_locked_file_is_waited_for_once(tmp_path, monkeypatch):
    monkeypatch.setattr("derivlint.runtime.store._SECONDS_TO_WAIT_FOR_LOCK", 0.01)
    store = Store(tmp_path)
    store.put({b"key": "text"})
    with closing(sqlite3.connect(tmp_path / DATABASE)) as database:
        database.execute("BEGIN EXCLUSIVE")
        assert store.get([b"key"]) == {}
    assert (store.get([b"key"]), Store(tmp_path).get([b"key"])) == ({}, {b"key": "text"})


def test_an_unwritable_folder_turns_the_cache_off_silently(tmp_path, capsys):
    (tmp_path / "file").touch()
    for _ in range(2):
        assert run(tmp_path / "file" / "cache", double, [1]) == ([2], [1])
    assert capsys.readouterr() == ("", "")


def test_the_file_stays_bounded_and_keeps_the_newest(tmp_path):
    store = Store(tmp_path, largest_size=100_000)
    for batch in range(20):
        store.put({bytes([batch, n]): "x" * 500 for n in range(50)})
    with closing(sqlite3.connect(tmp_path / DATABASE)) as database:
        [(size,)] = database.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    assert size <= 110_000
    assert list(store.get([bytes([0, 0]), bytes([19, 0])])) == [bytes([19, 0])]


def test_concurrent_runs_agree(tmp_path):
    ranges = [list(range(start, start + 300)) for start in range(0, 800, 100)]
    with ThreadPoolExecutor(8) as threads:
        outcomes = list(threads.map(lambda tasks: run(tmp_path, double, tasks)[0], ranges))
    assert outcomes == [[2 * n for n in tasks] for tasks in ranges]
    assert run(tmp_path, double, list(range(1000)))[0] == list(range(0, 2000, 2))


def test_the_default_folder_is_the_users_never_the_projects(tmp_path, monkeypatch):
    monkeypatch.delenv("DERIVLINT_CACHE_DIR")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert default_folder() == tmp_path / "derivlint"
    monkeypatch.setenv("XDG_CACHE_HOME", "relative")
    assert default_folder().is_absolute()
