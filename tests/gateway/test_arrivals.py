import asyncio

import pytest

from duel2048.common.errors import Refused, unavailable
from duel2048.gateway.admission import MOST_AT_ONCE, ArrivalBatcher


async def outcomes_of(items, work):
    """With the batches that `work` was given, and whether it was let wait for each."""
    calls = []

    def watched(batch, *, wait):
        calls.append((list(batch), wait))
        return [work(item, wait) for item in batch]

    batcher = ArrivalBatcher(watched)
    return await asyncio.gather(*map(batcher.run, items), return_exceptions=True), calls


async def test_a_crowd_goes_in_order_in_batches_of_a_bounded_size():
    crowd = list(range(2 * MOST_AT_ONCE + 1))
    outcomes, calls = await outcomes_of(crowd, lambda item, wait: -item)
    assert outcomes == [-item for item in crowd]
    assert calls == [(crowd[start : start + MOST_AT_ONCE], False) for start in range(0, len(crowd), MOST_AT_ONCE)]


async def test_a_refusal_is_one_callers_and_one_who_must_wait_goes_alone():
    refusal = Refused("banned")
    outcomes, calls = await outcomes_of(
        ["good", "banned", "locked"],
        lambda item, wait: {"good": 1, "banned": refusal, "locked": 3 if wait else None}[item],
    )
    assert (outcomes, calls[1:]) == ([1, refusal, 3], [(["locked"], True)])


async def test_one_that_fails_fails_no_other():
    (first, failed, last), _ = await outcomes_of([1, 0, 2], lambda item, wait: 2 // item)
    assert (first, type(failed), last) == (2, ZeroDivisionError, 1)


@pytest.mark.parametrize("count", [1, 3])
async def test_an_outage_is_not_tried_again_for_each(count):
    def fail(item, wait):
        raise unavailable()

    outcomes, calls = await outcomes_of(range(count), fail)
    assert ([outcome.code for outcome in outcomes], len(calls)) == (["unavailable"] * count, 1)
