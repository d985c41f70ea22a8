"""Where days begin, for the daily game and the boards: in the zone that the host has set."""

from datetime import UTC, date, datetime, time

from django.conf import settings


def day_of(moment: datetime) -> date:
    return moment.astimezone(settings.DAY_ZONE).date()


def start_of(day: date) -> datetime:
    """Midnight, or the moment at which the clocks jump over it. In UTC, where times can be subtracted."""
    return datetime.combine(day, time(), settings.DAY_ZONE).astimezone(UTC)
