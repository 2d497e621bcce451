"""The handlers of these actions, each of which loads its module only when it runs."""

from fairweather.core.actions import Nothing
from fairweather.core.context import Context
from fairweather.core.replies import Result
from fairweather.tasks.manifest import NewView, NextUp, ViewName


def suggest(ctx: Context, args: NextUp) -> Result:
    from fairweather.tasks.overviews import next_up

    return next_up.suggest(ctx, args)


def review_week(ctx: Context, args: Nothing) -> Result:
    from fairweather.tasks.overviews import review

    return review.review(ctx, args)


def list_views(ctx: Context, args: Nothing) -> Result:
    from fairweather.tasks.overviews import view_actions

    return view_actions.list_views(ctx, args)


def save_view(ctx: Context, args: NewView) -> Result:
    from fairweather.tasks.overviews import view_actions

    return view_actions.save_view(ctx, args)


def remove_view(ctx: Context, args: ViewName) -> Result:
    from fairweather.tasks.overviews import view_actions

    return view_actions.remove_view(ctx, args)
