import asyncio

import pytest

from duel2048.common.database import batching
from duel2048.common.database.batching import SHARED_BATCH, WORTHWHILE_BATCH, Batcher


@pytest.mark.parametrize(
    ("first", "meanwhile", "waits"),
    [(SHARED_BATCH - 1, 1, False), (SHARED_BATCH, 1, True), (SHARED_BATCH, WORTHWHILE_BATCH, False)],
)
async def test_only_a_small_batch_after_a_shared_one_waits(monkeypatch, first, meanwhile, waits):
    story, later = [], []

    async def run(items):
        if not story:
            later.extend(batcher.submit(number) for number in range(meanwhile))
        story.append(len(items))
        return [-item for item in items]

    async def sleep(seconds):
        story.append("gap")

    monkeypatch.setattr(batching.asyncio, "sleep", sleep)
    batcher = Batcher(run, gap_seconds=60)
    assert await asyncio.gather(*map(batcher.submit, range(first))) == [-number for number in range(first)]
    assert await asyncio.gather(*later) == [-number for number in range(meanwhile)]
    assert story[1] == ("gap" if waits else meanwhile)
