"""`python -m derivlint`."""

import os
import sys

if __name__ == "__main__":
    # Python has put the working folder first on the import path, and that may be a stranger's.
    if not sys.flags.safe_path and sys.path[0] == os.getcwd() != os.path.dirname(os.path.dirname(__file__)):
        del sys.path[0]
    from .cli import main

    sys.exit(main())
