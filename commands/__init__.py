"""One module for each subcommand, offering `add_arguments(parser)` and `run(arguments) -> int`.

A command raises ValueError or OSError for bad input, and imports what is slow only inside `run`.
"""

OK, REFUTED, ERROR = 0, 1, 2
