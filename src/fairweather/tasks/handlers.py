"""Which function runs each action. Imported only when one of them runs."""

from fairweather.core.actions import Handler
from fairweather.core.handlers import handle
from fairweather.tasks import actions, details, label_actions, manifest, removed, views
from fairweather.tasks.overviews import entries as overviews

HANDLERS: tuple[Handler, ...] = (
    handle(manifest.ADD, actions.add, details.look_up),
    handle(manifest.LIST, views.list_tasks),
    handle(manifest.NEXT, overviews.suggest),
    handle(manifest.REVIEW, overviews.review_week),
    handle(manifest.VIEWS, overviews.list_views),
    handle(manifest.SAVE_VIEW, overviews.save_view),
    handle(manifest.REMOVE_VIEW, overviews.remove_view),
    handle(manifest.SHOW, views.show),
    handle(manifest.COMPLETE, actions.complete),
    handle(manifest.EDIT, actions.edit, details.look_up),
    handle(manifest.REOPEN, actions.reopen),
    handle(manifest.SKIP, actions.skip),
    handle(manifest.SNOOZE, actions.snooze),
    handle(manifest.REMOVE, actions.remove),
    handle(manifest.REMOVED, removed.list_removed),
    handle(manifest.RESTORE, removed.restore),
    handle(manifest.PROJECTS, label_actions.list_projects),
    handle(manifest.TAGS, label_actions.list_tags),
    handle(manifest.RENAME_PROJECT, label_actions.rename_project),
    handle(manifest.RENAME_TAG, label_actions.rename_tag),
)
