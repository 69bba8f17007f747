"""`python -m lanefuzz_nightly`."""

import sys

from lanefuzz_nightly.cli import main

sys.exit(main())
