"""`derivlint generate`: Appendix C's synthetic data as CSV or NPZ."""

import argparse
import os
import re
import secrets
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ..numeric import BiasedData, make_biased_data
from . import OK, tell

_SETTINGS = (
    "n_samples",
    "flip",
    "theta_plus",
    "theta_minus",
    "selection_bias",
    "protected_share",
    "n_features",
    "rarity",
)
_CSV_BLOCK_ROWS = 16_384


def run(arguments: argparse.Namespace) -> int:
    out: Path | None = arguments.out
    if out is not None:
        _check_target(out, arguments.force)
    seed = secrets.randbits(32) if arguments.seed is None else arguments.seed
    data = _draw(arguments, seed)
    if out is None:
        sys.stdout.writelines(_csv(data))
        sys.stdout.flush()
    else:
        _save(out, data, arguments.force)
    flipped = int((data.y != data.z).sum())
    tell(f"Wrote {data.y.size} rows to {out or 'standard output'} (seed {seed}, {flipped} labels flipped).")
    return OK


def _draw(arguments: argparse.Namespace, seed: int) -> BiasedData:
    settings = {name: value for name in _SETTINGS if (value := getattr(arguments, name)) is not None}
    if "flip" in settings and settings.keys() & {"theta_plus", "theta_minus"}:
        raise ValueError("give either --flip, or --theta-plus and --theta-minus, not both")
    try:
        if arguments.weights_seed is not None:
            settings["w"] = make_biased_data(1, n_features=arguments.n_features, random_state=arguments.weights_seed).w
        return make_biased_data(**settings, random_state=seed)
    except MemoryError:
        raise ValueError("the data do not fit in memory; lower --n-samples or --n-features") from None
    except ValueError as error:
        raise ValueError(_with_flags(str(error))) from None


def _with_flags(message: str) -> str:
    """The library's message, with its arguments spelled as they were typed."""
    return re.sub(rf"\b({'|'.join(_SETTINGS)})\b", lambda name: "--" + name[0].replace("_", "-"), message)


def _csv(data: BiasedData) -> Iterator[str]:
    names = [*(f"x{j}" for j in range(data.w.size)), "a", "z", "y"]
    yield ",".join(names) + "\n"
    # Every cell is one digit, so a block of lines is an array of characters.
    for start in range(0, data.y.size, _CSV_BLOCK_ROWS):
        cells = np.column_stack([array[start : start + _CSV_BLOCK_ROWS] for array in (data.X, data.a, data.z, data.y)])
        lines = np.full((len(cells), 2 * len(names)), ord(","), np.uint8)
        lines[:, ::2] = cells + ord("0")
        lines[:, -1] = ord("\n")
        yield lines.tobytes().decode()


def _check_target(path: Path, force: bool) -> None:
    if path.is_dir():
        raise ValueError(f"{path} is a folder; name a file in it, such as {path / 'data.csv'}")
    if path.suffix.lower() not in (".csv", ".npz"):
        raise ValueError(f"{path}: the name must end in .csv or .npz, which sets the format")
    if not path.parent.is_dir():
        raise ValueError(f"{path}: there is no folder {path.parent}")
    if os.path.lexists(path) and not force:
        raise ValueError(f"{path} already exists; add --force to replace it")


def _save(path: Path, data: BiasedData, force: bool) -> None:
    """The file appears whole or not at all."""
    target = path.resolve()
    draft = target.with_name(f".derivlint-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            if path.suffix.lower() == ".npz":
                np.savez_compressed(file, **vars(data))
            else:
                file.writelines(text.encode() for text in _csv(data))
        _check_target(path, force)  # again, as writing may have taken a while
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)
