"""Rewrites the tables in the docs that are generated from the skills' declarations.

uv run python -m scripts.build_reference
"""

import re
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from fairweather.app import wire
from fairweather.core.registry import Registry
from fairweather.core.shapes import json_schema

DOCS = Path(__file__).parents[1] / "docs"


def table(header: list[str], rows: Iterable[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join("| " + " | ".join(c.replace("|", r"\|") for c in row) + " |\n" for row in lines)


def settings(registry: Registry) -> str:
    rows = (
        [f"`{setting.name}`", setting.summary + (" (secret)" if setting.secret else "")]
        for setting in registry.settings()
    )
    return table(["Setting", "Meaning"], rows)


def actions(registry: Registry) -> str:
    def fields(schema: dict[str, Any]) -> str:
        return ", ".join(f"`{name}`" for name in schema["properties"])

    rows = (
        [
            f"`{each.name}`",
            each.summary,
            each.effect,
            fields(each.tool_schema()),
            fields(json_schema(each.result)),
        ]
        for each in registry.actions()
        if not each.spoken_only
    )
    return table(["Action", "Does", "Effect", "Arguments", "Data"], rows)


def regenerated(page: str, registry: Registry) -> str:
    tables = {"settings": settings, "actions": actions}
    return re.sub(
        r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)",
        lambda found: found[1] + tables[found[2]](registry) + found[3],
        page,
        flags=re.DOTALL,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        registry = wire({"FAIRWEATHER_DIR": folder}).registry
        for path in DOCS.glob("*.md"):
            if (fresh := regenerated(page := path.read_text("utf-8"), registry)) != page:
                path.write_text(fresh, "utf-8")
