"""Whether each part does its job again. Duels would not show it: they go on without Redis and the workers."""

from collections.abc import Callable

import psycopg
import redis

from tools.stack import Cluster, Worker, wait_for

SECONDS = 45  # Celery tries a lost broker up to 30 s apart


def ailments(cluster: Cluster) -> list[str]:
    found = [f"{worker.name} does not sweep" for worker in cluster.workers if not _sweeps_alone(worker, cluster)]
    with redis.Redis.from_url(cluster.redis.url) as broker:

        def all_listen() -> bool:
            entries = {key.removesuffix(b":topics") for key in broker.scan_iter("*:topics")}
            return len(entries.intersection(broker.pubsub_channels())) == len(cluster.servers)

        if not comes_true(all_listen):
            found.append("a server no longer listens to Redis")
    return found


def _sweeps_alone(worker: Worker, cluster: Cluster) -> bool:
    others = [other for other in cluster.workers if other is not worker]
    # Past any sweep that the others had already asked for.
    swept = "SELECT FROM common_heartbeat WHERE name = 'sweep' AND beat_at > %s + interval '1 second'"
    try:
        for other in others:
            other.freeze()
        with psycopg.connect(cluster.database_url, autocommit=True) as database:
            [(now,)] = database.execute("SELECT now()")
            return comes_true(lambda: database.execute(swept, [now]).rowcount)
    finally:
        for other in others:
            other.thaw()


def comes_true(condition: Callable[[], object]) -> bool:
    try:
        return bool(wait_for(condition, timeout=SECONDS))
    except TimeoutError:
        return False
