"""`python -m fairweather`, for where the command is not on PATH."""

import sys

from fairweather.interfaces.cli import main

sys.exit(main())
