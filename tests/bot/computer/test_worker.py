"""The worker's real process. Jobs come from the standard library, as the process must import them."""

import asyncio
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from functools import partial

import discord
import pytest
import simcord

from bot.computer.arena import play_out
from bot.computer.coach.analysis import hint, verdict
from bot.computer.levels import Level
from bot.computer.players import plan
from bot.computer.worker import MOST_RATINGS, ComputerWorker
from bot.errors import Refusal
from bot.worker import Worker, WorkerLost
from rules.chance import SeededChance
from rules.modes import Mode, Setup
from rules.patterns import BLANK
from rules.setup import deal
from tests.support.computer import ONE_GAP, last_turn, view_of
from tests.support.worker import ThreadWorker

AMPLE = 120  # seconds
HANG = partial(time.sleep, 3600)
VIEW = view_of(last_turn(*ONE_GAP, pool="B1 G4", objectives=["row_color_variety"], tokens=0))

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")


@pytest.fixture
async def worker():
    with closing(ComputerWorker()) as made:
        yield made


def children():
    return {child.pid for child in multiprocessing.active_children()}


async def until(condition):
    async with asyncio.timeout(AMPLE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@pytest.mark.slow
@pytest.mark.parametrize("kind", [ComputerWorker, ThreadWorker])
async def test_each_call_gives_what_its_function_gives(kind):
    dealt, turns = deal(Setup(Mode.SOLO, 1), SeededChance(1)), [(VIEW, ("pool:G4", "cell:D5"))]
    turns += [(VIEW, ("end",)), turns[0]]
    with closing(kind()) as worker:
        assert await worker.plan(Level.NORMAL, VIEW, 5) == plan("normal", VIEW, 5)
        assert await worker.hint(VIEW) == hint(VIEW)
        assert await worker.verdicts(turns) == [verdict(*turn) for turn in turns]
        played = await worker.play_out(dealt, [Level.EASY], SeededChance(1))
    assert played == play_out(dealt, ["easy"], SeededChance(1))


async def test_ratings_wait_for_turns_and_leave_a_review_room(worker, monkeypatch):
    started, turn_may_end = [], asyncio.Event()

    async def run(job, seconds, whole_game=False):
        started.append(job.func.__name__)
        await (asyncio.sleep(0) if whole_game else turn_may_end.wait())
        return [job]

    monkeypatch.setattr(worker, "run", run)
    monkeypatch.setattr("bot.computer.worker.GIVE_WAY_SECONDS", AMPLE)
    ratings = [worker.suggested_tokens(BLANK) for _ in range(MOST_RATINGS)]
    work = asyncio.gather(worker.plan(Level.EASY, VIEW, 0), *ratings, worker.verdicts([(VIEW, ())]))
    await until(lambda: started)
    assert started == ["plan"]
    with pytest.raises(Refusal, match="Many people"):
        await worker.suggested_tokens(BLANK)
    turn_may_end.set()
    await work
    assert started[1:3] == ["suggested_tokens", "verdicts"] and len(started) == MOST_RATINGS + 2
    await worker.suggested_tokens(BLANK)


@pytest.mark.parametrize(("cores", "processes"), [(1, 1), (8, 2)])
async def test_work_on_games_takes_a_second_process_only_with_a_second_core(monkeypatch, cores, processes):
    monkeypatch.setattr("bot.computer.worker.cpu_count", lambda: cores)
    with closing(ComputerWorker()) as worker:
        pids = await asyncio.gather(*(worker.run(os.getpid, AMPLE, whole_game=True) for _ in range(3)))
        assert len(set(pids)) == processes
        assert await worker.run(os.getpid, AMPLE, whole_game=True) == pids[0]


async def test_the_process_starts_with_the_first_call_and_serves_the_next():
    before = children()
    with closing(ComputerWorker()) as worker:
        assert children() == before
        pid = await worker.run(os.getpid, AMPLE)
        with pytest.raises(ValueError, match="invalid literal"):
            await worker.run(partial(int, "x"), AMPLE)
        assert children() - before == {pid} == {await worker.run(os.getpid, AMPLE)}


@pytest.mark.slow
async def test_a_hang_times_out_and_the_call_behind_it_gets_a_new_process(worker):
    pid = await worker.run(os.getpid, AMPLE)
    # The second call waits for longer than its own limit.
    hung, waited = await asyncio.gather(
        worker.run(HANG, 2), worker.run(os.getpid, 1.5), return_exceptions=True
    )
    assert isinstance(hung, TimeoutError)
    assert waited in children()
    assert pid not in children()


@pytest.mark.slow
async def test_a_death_at_work_fails_that_call_alone(worker):
    died, after = await asyncio.gather(
        worker.run(partial(os._exit, 1), AMPLE), worker.hint(VIEW), return_exceptions=True
    )
    assert isinstance(died, WorkerLost)
    assert after == hint(VIEW)


async def test_jobs_handed_over_behind_a_deadly_one_get_their_own_answers():
    jobs = partial(os._exit, 1), partial(int, "2"), partial(int, "3")
    with closing(Worker(niceness=0, at_once=3)) as worker:
        died, *rest = await asyncio.gather(*(worker.run(job, AMPLE) for job in jobs), return_exceptions=True)
    assert isinstance(died, WorkerLost) and rest == [2, 3]


@posix_only
async def test_a_death_while_idle_fails_no_later_call(worker):
    pid = await worker.run(os.getpid, AMPLE)
    os.kill(pid, signal.SIGKILL)
    await until(lambda: pid not in children())
    assert await worker.run(os.getpid, AMPLE) != pid


async def test_an_idle_process_ends_and_the_next_job_gets_another():
    with closing(Worker(niceness=0, idle_seconds=0.2)) as worker:
        pid = await worker.run(os.getpid, AMPLE)
        await until(lambda: pid not in children())
        assert await worker.run(os.getpid, AMPLE) != pid


@pytest.mark.slow
async def test_a_cancelled_call_does_not_hold_up_the_next(worker):
    await worker.run(os.getpid, AMPLE)
    with suppress(TimeoutError):
        await asyncio.wait_for(worker.run(HANG, 3600), 0.2)
    assert await asyncio.wait_for(worker.hint(VIEW), AMPLE) == hint(VIEW)


@posix_only
async def test_the_process_is_nice_single_threaded_and_ignores_ctrl_c(worker, monkeypatch):
    names = "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"
    for name in names:
        monkeypatch.setenv(name, "8")
    assert [await worker.run(partial(os.getenv, name), AMPLE) for name in names] == ["1", "1"]
    assert await worker.run(partial(os.nice, 0), AMPLE) == min(os.nice(0) + 5, 19)
    assert await worker.run(partial(signal.getsignal, signal.SIGINT), AMPLE) == signal.SIG_IGN


async def test_close_leaves_no_process_thread_or_waiting_call(worker):
    before = children(), set(threading.enumerate())
    await worker.run(os.getpid, AMPLE)
    running, in_line = (asyncio.create_task(worker.run(HANG, 3600)) for _ in range(2))
    await asyncio.sleep(0.1)
    worker.close()
    await asyncio.wait((running, in_line), timeout=AMPLE)
    assert running.cancelled()
    assert isinstance(in_line.exception(), RuntimeError)
    assert children() <= before[0]
    for thread in set(threading.enumerate()) - before[1]:
        thread.join(AMPLE)  # A queue's feeder ends a moment after its queue is closed.
    assert set(threading.enumerate()) <= before[1]


@posix_only
def test_a_busy_process_dies_with_a_bot_that_is_killed():
    code = """if True:
        import asyncio, functools
        from bot.computer.worker import ComputerWorker
        job = functools.partial(exec, "import time; print('busy', flush=True); time.sleep(300)")
        asyncio.run(ComputerWorker().run(job, 300))
    """
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True) as bot:
        said = bot.stdout.readline()
        bot.kill()
        bot.communicate(timeout=AMPLE)  # the pipe ends only when the worker has gone too
    assert said == "busy\n"


@posix_only
def test_the_bot_exits_without_a_warning_while_a_closed_pool_still_frees_its_semaphores():
    code = """if True:
        import os, threading, time
        from multiprocessing import connection, resource_tracker
        import bot.worker

        bot.worker.FEEDER_SECONDS = 60
        closed, freeing = threading.Event(), threading.Event()

        def in_the_feeder_first(hold_up, function):
            def held_up(*arguments):
                if threading.current_thread().name == "QueueFeederThread":
                    hold_up()
                return function(*arguments)
            return held_up

        connection.Connection.close = in_the_feeder_first(closed.wait, connection.Connection.close)
        resource_tracker.unregister = in_the_feeder_first(
            lambda: (freeing.set(), time.sleep(0.1)), resource_tracker.unregister
        )
        worker = bot.worker.Worker(niceness=0)
        worker.submit(os.getpid).result()
        worker.close()
        closed.set()
        print(freeing.wait(60))
    """
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert (run.returncode, run.stdout, run.stderr) == (0, "True\n", "")


@pytest.mark.slow
def test_the_bots_process_loads_neither_numpy_nor_the_players():
    code = """if True:
        import asyncio, sys
        from bot.computer.coach import reason_words, rehearsal, words
        from bot.computer.levels import Level
        from bot.computer.worker import ComputerWorker
        from bot.wiring import build_features
        from rules.chance import SeededChance
        from rules.modes import Setup
        from rules.views import seat_view
        from tests.support.positions import started

        async def main(worker, state):
            view = seat_view(state, 0)
            await worker.plan(Level.HARD, view, 0)
            await worker.play_out(state, [Level.EASY] * 2, SeededChance(0))
            words.move_text((await worker.hint(view)).suggestions[0].move)
            (mistake,) = await worker.verdicts([(view, ())])
            reason_words.of_worse(mistake.reasons, ["Ana", "Ben"])
            rehearsal.instructions(view, mistake.best)
            await worker.fortune([state])
            worker.close()

        build_features()
        asyncio.run(main(ComputerWorker(), started(Setup(starter=0))))
        print(*{"numpy", "bot.computer.net", "bot.computer.players"} & set(sys.modules))
    """
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert (run.returncode, run.stdout, run.stderr) == (0, "\n", "")


@pytest.mark.slow
async def test_the_sandboxs_simulator_waits_for_a_call(worker):
    client, hints = discord.Client(intents=discord.Intents.default()), []

    @client.event
    async def on_message(message):
        hints.append(await worker.hint(VIEW))

    async with simcord.run(client, settle_timeout=AMPLE) as env:
        guild = env.create_guild()
        await guild.add_member(env.create_user("Ana")).send(guild.create_text_channel("table"), "hint")
        assert hints == [hint(VIEW)]


@posix_only
async def test_a_worker_that_froze_while_idle_is_replaced(worker):
    frozen = await worker.run(os.getpid, AMPLE)
    os.kill(frozen, signal.SIGSTOP)
    with pytest.raises(TimeoutError):
        await worker.run(os.getpid, 0.1)
    assert await worker.run(os.getpid, AMPLE) != frozen and frozen not in children()
