"""The day's tokens. A call takes the most it could cost, then gives back what it did not use."""

import json

from fairweather.agent.llm.exchange import Failure, Prompt
from fairweather.agent.llm.manifest import MODEL_DAILY_TOKENS
from fairweather.core.context import Context
from fairweather.core.storage.database import transaction

BYTES_IN_A_TOKEN = 3  # fewer than is usual, so that an estimate errs high


def estimate(*parts: object) -> int:
    return len(json.dumps(parts, ensure_ascii=False).encode(errors="replace")) // BYTES_IN_A_TOKEN


def estimate_prompt(prompt: Prompt) -> int:
    history = [(turn.text, turn.uses, results) for turn, results in prompt.history]
    return estimate(prompt._replace(history=()), history)


class TokenBudget:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._day = ctx.clock.today().isoformat()

    def reserve(self, tokens: int) -> None:
        limit = self._ctx.settings.get(MODEL_DAILY_TOKENS)
        with transaction(self._ctx.db):
            if self.add(tokens) > limit:
                raise Failure(
                    f"was not asked: it could pass today's limit of {limit:,.0f} tokens"
                    f" (the setting {MODEL_DAILY_TOKENS.name})",
                    lasting=True,
                )

    def add(self, tokens: int) -> int:
        """Returns the day's total."""
        rows = self._ctx.db.execute(
            "INSERT INTO model_tokens VALUES (?, ?)"
            " ON CONFLICT (day) DO UPDATE SET tokens = tokens + excluded.tokens RETURNING tokens",
            (self._day, tokens),
        ).fetchall()
        return int(rows[0][0])
