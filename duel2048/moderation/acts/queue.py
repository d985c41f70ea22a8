"""Acts on the queue of reports."""

from uuid import UUID

from django.db import transaction

from duel2048.moderation.acts import log
from duel2048.moderation.acts.log import Kind, NotDone, Warrant
from duel2048.moderation.models import Act, Report


@transaction.atomic
def set_closed(by: Warrant, report_id: UUID, *, closed: bool) -> Act:
    report = Report.objects.select_for_update().filter(id=report_id).first()
    if report is None:
        raise NotDone("The report has been deleted.")
    if report.closed == closed:
        raise NotDone(f"The report is already {'closed' if closed else 'open'}.")
    act = log.write(by, Kind.CLOSE if closed else Kind.REOPEN, report.player_id, report.id)
    report.closed = closed
    report.save(update_fields=["closed"])
    return act
