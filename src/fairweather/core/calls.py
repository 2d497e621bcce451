"""A call names an action and its arguments, in plain JSON values so that it can be stored."""

from typing import Any, NamedTuple


class Call(NamedTuple):
    action: str
    args: dict[str, Any]
    confirmed: bool = False  # the user has agreed, so the action need not ask

    def with_args(self, changes: dict[str, Any]) -> "Call":
        """The same call with some arguments replaced; None takes one away."""
        merged = self.args | changes
        return self._replace(args={name: v for name, v in merged.items() if v is not None})

    def to_data(self) -> dict[str, Any]:
        """As other programs see it: to them, `confirmed` is one more argument."""
        flag = {"confirmed": True} if self.confirmed else {}
        return {"action": self.action, "args": self.args | flag}
