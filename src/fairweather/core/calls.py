"""A call names an action and its arguments, in plain JSON values so that it can be stored."""

from typing import Any, NamedTuple


class Call(NamedTuple):
    action: str
    args: dict[str, Any]

    def with_args(self, changes: dict[str, Any]) -> "Call":
        """The same call with some arguments replaced; None takes one away."""
        merged = self.args | changes
        return Call(self.action, {name: v for name, v in merged.items() if v is not None})
