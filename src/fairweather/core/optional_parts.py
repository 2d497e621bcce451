"""The optional parts of the install, and what to say when one is absent."""

from fairweather.core.errors import FairweatherError


def missing_extra(extra: str, purpose: str) -> FairweatherError:
    """The error to raise in place of an ImportError. `purpose` starts the sentence."""
    return FairweatherError(
        f"{purpose} needs the '{extra}' extra. In your clone of Fairweather, run "
        f'`uv sync --extra {extra}` or `pip install ".[{extra}]"`.'
    )
