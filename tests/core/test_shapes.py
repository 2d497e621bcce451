from __future__ import annotations

from typing import Annotated, NotRequired, Required, TypedDict

import pytest

from fairweather.core.errors import FairweatherError
from fairweather.core.shapes import check, json_schema


class Bill(TypedDict):
    total: float
    people: NotRequired[Annotated[int, "How many share it"]]
    tip: Annotated[NotRequired[float], "In per cent"]


class Order(TypedDict, total=False):
    dish: Required[str]
    extra: str


@pytest.mark.parametrize(("shape", "least"), [(Bill, {"total": 3}), (Order, {"dish": "soup"})])
def test_optional_fields_in_a_module_that_postpones_annotations(shape, least):
    check(shape, least)
    assert json_schema(shape)["required"] == list(least)
    with pytest.raises(FairweatherError, match="is missing"):
        check(shape, {})
