"""`derivlint lsp`: a language server on stdin and stdout."""

import argparse

from ...runtime.cache import Cached, default_folder
from ...runtime.deadline import Deadline
from ...runtime.pool import Workers
from .. import OK
from .analysis import Analyst
from .server import Server


def run(arguments: argparse.Namespace) -> int:
    deadline = Deadline()
    with Workers(arguments.jobs, deadline=deadline) as workers:
        runner = Cached(workers, None if arguments.no_cache else arguments.cache_dir or default_folder())
        server = Server(Analyst(workers, runner, deadline, arguments.timeout, arguments.allow_outside), arguments.quiet)
        server.start_io()
    return OK if server.was_shut_down else 1  # as the protocol asks
