"""What the server counts about itself."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)

SOCKETS = Gauge("duel2048_sockets", "Open WebSockets", multiprocess_mode="livesum")
MOVES = Counter("duel2048_moves", "Inputs stored, by the path that stored them", ["path"])
BATCH_SIZE = Histogram(
    "duel2048_batch_size", "Games written by one group commit", buckets=(1, 2, 5, 10, 25, 50, 100, 250, 500)
)
COMMIT_SECONDS = Histogram("duel2048_commit_seconds", "Time taken by one group commit", buckets=_SECONDS)
DUELS_STARTED = Counter("duel2048_duels_started", "Duels in which both players got ready")
DUELS_ENDED = Counter("duel2048_duels_ended", "Duels finished or aborted", ["reason"])
DUEL_LATE_SECONDS = Histogram(
    "duel2048_duel_late_seconds", "How long after its clock ran out a duel was ended", buckets=_SECONDS
)
EVENTS_RECEIVED = Counter("duel2048_events_received", "Events that came from other processes")
REFUSALS = Counter("duel2048_refusals", "Errors sent to clients", ["code"])
WAIT_SECONDS = Gauge(
    "duel2048_wait_seconds", "How long moves and `ready` have lately waited for a turn", multiprocess_mode="livemax"
)
TURNED_AWAY = Counter("duel2048_turned_away", "Requests and frames refused as `busy`, by their class", ["work"])
DROPPED = Counter("duel2048_dropped_requests", "Requests whose client had gone before their turn")
