"""The options of `check`, with those that the command line leaves open taken from `derivlint.toml`."""

import os
from argparse import Namespace

from ..derivations.documents.sources.settings import run_settings
from ..runtime.defaults import TIMEOUT


def configured(given: Namespace) -> Namespace:
    """The settings are the nearest to the folder that holds all the paths."""
    settings = run_settings(os.path.commonpath([os.path.abspath(path) for path in given.paths or [os.curdir]]))
    if not (given.paths or settings.main):
        raise ValueError(settings.fault or "name a document or a folder to check, or set `main` in derivlint.toml")
    needs_all = given.fix or given.diff or given.write_baseline
    baseline = None if given.no_baseline or given.write_baseline else given.baseline or settings.baseline
    return Namespace(
        **vars(given)
        | {
            "paths": given.paths or list(settings.main),
            "timeout": given.timeout or settings.timeout or TIMEOUT,
            "budget": None if needs_all else given.budget or settings.budget,
            "baseline": baseline,
            "strict": given.strict or settings.strict,
        }
    )
