"""The tick, as Celery tasks. Both are safe to run at any time, and several at once."""

from celery import shared_task

from campaigns.commands import deadlines, outbox

chase_deadlines = shared_task(name="campaigns.tasks.chase_deadlines")(deadlines.chase_deadlines)
deliver_due = shared_task(name="campaigns.tasks.deliver_due")(outbox.deliver_due)
