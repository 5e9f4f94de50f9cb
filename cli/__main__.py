"""`python -m kinner.cli`."""

import sys

from kinner.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
