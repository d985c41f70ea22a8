"""Which day's daily game is on.

That is the host's date, except just after the host changes zone. A day that has begun then keeps its end, and a day
that has ended never comes back, since its seed is public.
"""

from datetime import date, datetime, timedelta

from duel2048.common import days
from duel2048.games.models import DailySeed

_MOST_BETWEEN_ZONES = timedelta(days=2)


def daily_day(now: datetime) -> date:
    today = days.day_of(now)
    begun = DailySeed.objects.filter(day__lte=today + _MOST_BETWEEN_ZONES).order_by("-day").first()
    if begun is None:
        return today
    return begun.day if now < begun.ends_at else max(today, begun.day + timedelta(1))
