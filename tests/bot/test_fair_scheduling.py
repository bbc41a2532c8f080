"""Fair scheduling between tenants. These tests assert on order, not on elapsed time."""

import asyncio
import sys
import threading
from contextlib import AsyncExitStack
from functools import partial

import pytest

from bot import rate_limit
from bot.rate_limit import RateLimiter
from bot.store import Store
from bot.tenant import Tenant
from bot.worker_pool import MAX_WORKER_MEBIBYTES, Lane, WorkerPool
from rules.errors import BudgetExceededError

BUSY_TENANT = Tenant(user_id=1, guild_id=10)
OTHER_TENANT = Tenant(user_id=2, guild_id=20)


async def test_a_write_is_scheduled_before_another_users_backlog_in_many_guilds(
    tmp_path, monkeypatch
):
    monkeypatch.setattr("bot.store.write_queue._TIME_SLICE_SECONDS", 0)
    execution_order = []

    def record_tenant(tenant, _transaction):
        execution_order.append(tenant)

    async with Store(tmp_path / "a.db") as store:
        tenants = [
            *(Tenant(BUSY_TENANT.user_id, guild_id) for guild_id in range(100, 120)),
            OTHER_TENANT,
        ]
        await asyncio.gather(
            *(store.write(partial(record_tenant, tenant), tenant=tenant) for tenant in tenants)
        )
    assert execution_order == [tenants[0], OTHER_TENANT, *tenants[1:-1]]


async def test_a_read_does_not_wait_for_the_reads_of_another_guild(tmp_path):
    unblock_event = threading.Event()
    async with Store(tmp_path / "a.db") as store:
        blocked_reads = [
            asyncio.create_task(
                store.read(lambda _: unblock_event.wait(30), Tenant(user_id, BUSY_TENANT.guild_id))
            )
            for user_id in range(100, 110)
        ]
        await asyncio.sleep(0)
        assert await store.read(lambda _: "answered", OTHER_TENANT) == "answered"
        assert not any(read.done() for read in blocked_reads)
        unblock_event.set()
        await asyncio.gather(*blocked_reads)


async def test_a_guild_holds_one_slot_of_a_lane_and_other_lanes_stay_free():
    pool = WorkerPool()
    granted_requests = []

    async def hold_slot(lane, tenant):
        async with pool.reserve_slot(lane, tenant):
            granted_requests.append((lane, tenant))
            await asyncio.Event().wait()

    requests = [
        *[(Lane.FORECAST, BUSY_TENANT)] * 3,
        (Lane.FORECAST, Tenant(3, BUSY_TENANT.guild_id)),
        (Lane.FORECAST, OTHER_TENANT),
        (Lane.SHORT, OTHER_TENANT),
    ]
    async with AsyncExitStack() as exit_stack:
        for request in requests:
            exit_stack.callback(asyncio.create_task(hold_slot(*request)).cancel)
        await asyncio.sleep(0)
        assert granted_requests == [requests[0], *requests[-2:]]
        with pytest.raises(BudgetExceededError, match="3 slow commands"):
            await hold_slot(Lane.FORECAST, BUSY_TENANT)


@pytest.mark.skipif(sys.platform != "linux", reason="Linux only")
async def test_a_worker_is_stopped_at_its_memory_limit():
    with pytest.raises(BudgetExceededError, match="512 MiB"):
        await WorkerPool().run_job(30, bytes, MAX_WORKER_MEBIBYTES * 2**20)


def test_the_rate_limiter_charges_for_time(monkeypatch):
    now = 1_000.0
    monkeypatch.setattr(rate_limit.time, "monotonic", lambda: now)
    limiter = RateLimiter(120)
    for _ in range(4):
        limiter.admit_action(1)
    for _ in range(4):  # each uses 1 s of a shared thread, which is charged as 20 s
        limiter.charge_time(1, 1.0 * rate_limit.THREAD_TIME_WEIGHT)
    with pytest.raises(BudgetExceededError, match=r"120 actions a minute.* in 21 s"):
        limiter.admit_action(1)
    with pytest.raises(BudgetExceededError):
        limiter.check_debt(1)  # an action admitted earlier, which is still queued
    limiter.admit_action(2)
    now += 21
    limiter.admit_action(1)
