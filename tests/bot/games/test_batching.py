import asyncio

from bot.games.batching import Batcher
from bot.store.database import StoreError


def halver(batches, error=ValueError):
    async def halve(numbers):
        batches.append(numbers)
        if any(number % 2 for number in numbers):
            raise error
        return [number // 2 for number in numbers]

    return Batcher(halve)


async def rush(batcher, numbers, key=lambda number: number):
    submitted = [batcher.submit(key(number), number) for number in numbers]
    return await asyncio.gather(*submitted, return_exceptions=True)


async def test_a_rush_shares_a_batch_but_items_with_one_key_take_turns():
    batches = []
    assert await rush(halver(batches), [2, 12, 4, 22], key=lambda n: n % 10) == [1, 6, 2, 11]
    assert batches == [[2, 4], [12], [22]]


async def test_one_bad_item_fails_alone():
    two, three, four = await rush(halver([]), [2, 3, 4])
    assert (two, type(three), four) == (1, ValueError, 2)


async def test_an_outage_is_told_at_once_to_all_who_wait_and_then_forgotten():
    batches = []
    batcher = halver(batches, StoreError)
    assert {type(each) for each in await rush(batcher, range(100))} == {StoreError}
    assert len(batches) == 1
    assert await rush(batcher, [8]) == [4]


async def test_an_item_is_written_even_if_its_caller_is_cancelled():
    batches = []
    batcher = halver(batches)
    caller = asyncio.create_task(batcher.submit("key", 2))
    await asyncio.sleep(0)
    caller.cancel()
    await batcher.finish()
    assert batches == [[2]]
