"""Put a plain `qarcade serve` under load, on loopback.

    python benchmarks/load.py [TRIAL ...]

The trials are start, look-ups, rush, classroom, players, turns, flood, lanes, loops, crowd, level,
small and course. Together they take about half an hour. Needs Linux, wrk and the `benchmarks`
extra. Exits non-zero if a target is missed.
"""

import random
import select
import socket
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import median

from fairness import crowd, flood, lanes, level, loops, turns
from serving import CLASS, ECHO, LOOK_UPS, PLAYERS, Findings, Reply, Site, p95, running
from small_host import course, small

ROUNDS = 5
PLAY_SECONDS = 300


def start() -> Findings:
    """From the command to the first answer, and to the first solved cube."""
    ours, bare, cubes = [], [], []
    for _ in range(3):
        with running(ECHO) as echo:
            bare.append(echo.start_up)
        with running() as site:
            ours.append(site.start_up)
            cubes.append(site.solve_cube(0))
    ratio = median(ours) / median(bare)
    yield f"Starts in {median(ours):.2f} s, {ratio:.1f}× a bare Flask app", median(ours) < 3
    first = median(cube.seconds for cube in cubes)
    yield f"A cube sent at that moment takes {first:.1f} s", all(cube.succeeded for cube in cubes)


def look_ups() -> Findings:
    """Requests a second, taking turns with a bare echo of the same body."""
    with running() as site, running(ECHO) as echo:
        site.settle()
        for endpoint, body in LOOK_UPS.items():
            rounds = [
                (site.look_up(endpoint, body, 16, 2), echo.look_up("echo", body, 16, 2))
                for _ in range(ROUNDS)
            ]
            ratios = sorted(ours["rate"] / bare["rate"] for ours, bare in rounds)
            rate = median(ours["rate"] for ours, _ in rounds)
            failed = sum(result["failed"] for pair in rounds for result in pair)
            yield (
                f"{endpoint}: {rate:,.0f} a second, {median(ratios):.0%} of the echo's "
                f"({ratios[0]:.0%} to {ratios[-1]:.0%}); {failed:.0f} failed",
                median(ratios) >= 0.75 and not failed,
            )


def hold_half_sent(site: Site, over: threading.Event) -> None:
    """Keep 200 requests stuck in their headers or bodies, replacing any that the server drops."""
    request = b"POST /api/hanoi/move HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\n{"

    def send(part: bytes) -> tuple[socket.socket, bytes]:
        connection = socket.create_connection(("127.0.0.1", site.port))
        connection.sendall(part)
        return connection, part

    held = dict(map(send, [request[:20], request] * 100))
    while not over.is_set():
        for dropped in select.select(list(held), [], [], 0.2)[0]:
            dropped.close()
            held.update([send(held.pop(dropped))])
    for connection in held:
        connection.close()


def rush() -> Findings:
    """Look-ups among half-sent requests, with both pools' queues overflowing."""
    over = threading.Event()
    replies: list[Reply] = []

    def keep_asking(ask: Callable[[int], Reply], seed: int) -> None:
        while not over.is_set():
            replies.append(reply := ask(seed))
            over.wait(reply.retry_after)

    def time_look_ups() -> dict[int, dict[str, float]]:
        return {n: site.look_up("hanoi/move", LOOK_UPS["hanoi/move"], n, 10) for n in (1, 16)}

    # The server stops first, which sends the crowd away.
    with ThreadPoolExecutor(200) as visitors, running() as site, ExitStack() as at_end:
        at_end.callback(over.set)
        site.settle()
        idle = time_look_ups()
        holder = visitors.submit(hold_half_sent, site, over)
        for seed in range(70):
            visitors.submit(keep_asking, site.solve_cube, seed)
            visitors.submit(keep_asking, site.train, seed)
        time.sleep(2)
        for clients, busy in time_look_ups().items():
            ratio = busy["p95"] / idle[clients]["p95"]
            yield (
                f"wrk -c{clients}: p95 {busy['p95']:.2f} ms against {idle[clients]['p95']:.2f} ms "
                f"idle, {ratio:.1f}×; {busy['failed']:.0f} failed",
                ratio <= 20 and not busy["failed"],
            )
        yield "/healthz answers", site.get("/healthz") == 200 and not holder.done()
        refused = [reply for reply in replies if reply.status == 503]
        yield (
            f"Heavy replies by status: {dict(Counter(reply.status for reply in replies))}; "
            f"the median refusal took {median(reply.seconds for reply in refused) * 1000:.0f} ms",
            all(reply.retry_after for reply in refused),
        )
        yield "{:.0f} MB ({:.0f} MB RSS)".format(*(memory := site.megabytes())), memory[0] < 1000


def classroom() -> Findings:
    """A class starts different ten-seed runs at once, and somebody else solves cubes."""
    with running() as site, ThreadPoolExecutor(CLASS) as pupils:
        site.settle()
        idle = median(site.solve_cube(seed).seconds for seed in range(5))
        started = [pupils.submit(site.train, seed) for seed in range(CLASS)]
        time.sleep(0.5)
        busy = median(site.solve_cube(seed).seconds for seed in range(5))
        overlapped = not all(run.done() for run in started)
        runs = [run.result() for run in started]
        alone = [site.train(seed) for seed in range(CLASS)]

    slowest, in_turn = max(run.seconds for run in runs), sum(run.seconds for run in alone)
    yield (
        f"The last of {CLASS} finishes after {slowest:.0f} s, "
        f"{slowest / in_turn:.2f}× the same runs one by one",
        slowest < 180 and all(run.succeeded for run in runs),
    )
    told, silence = sum("waiting" in run.lines[0] for run in runs), max(r.silence for r in runs)
    yield f"{told} are told to wait their turn; all hear within {silence:.2f} s", silence < 1
    yield (
        f"A cube meanwhile takes {busy:.2f} s, {busy / idle:.1f}× idle",
        overlapped and busy < 3 * idle,
    )
    differ = [at for at, run in enumerate(runs) if run.lines[-1] != alone[at].lines[-1]]
    yield f"Runs that end otherwise than alone, trained file included: {differ}", not differ


def play(site: Site, seed: int, until: float) -> tuple[list[Reply], float]:
    """Moves about a second apart, and the wait for one cube or lab run among them."""
    rng = random.Random(seed)
    heavy_at = until - rng.uniform(0, PLAY_SECONDS)
    time.sleep(rng.random())
    moves, waited = [], None
    while time.monotonic() < until or waited is None:
        moves.append(site.move(rng.getrandbits(32)))
        time.sleep(rng.uniform(0.5, 1.5))
        if waited is None and (began := time.monotonic()) > heavy_at:
            ask = rng.choice([site.solve_cube, site.train])
            while (reply := ask(seed)).status == 503 and time.monotonic() < began + 30:
                time.sleep(reply.retry_after)
            waited = time.monotonic() - began if reply.succeeded else float("inf")
    return moves, waited


def players() -> Findings:
    with running() as site, ThreadPoolExecutor(PLAYERS) as visitors:
        site.settle()
        until = time.monotonic() + PLAY_SECONDS
        games = [visitors.submit(play, site, seed, until) for seed in range(PLAYERS)]
        memory = []
        while time.monotonic() < until:
            memory.append(site.megabytes())
            time.sleep(PLAY_SECONDS / 60)
        results = [game.result() for game in games]

    moves = [move for game, _ in results for move in game]
    failed = sum(move.status != 200 for move in moves)
    latency = p95([move.seconds for move in moves]) * 1000
    yield f"{failed} of {len(moves):,} moves fail; p95 {latency:.1f} ms", not failed
    waits = [waited for _, waited in results]
    share = sum(waited <= 30 for waited in waits) / PLAYERS
    yield (
        f"{share:.1%} of heavy requests succeed within 30 s; p95 {p95(waits):.1f} s",
        share >= 0.95,
    )
    pss, rss = zip(*memory, strict=True)
    early, late = median(pss[12:24]), median(pss[-12:])
    yield (
        f"Memory: {early:.0f} MB in the second minute, {late:.0f} MB in the last; "
        f"at most {max(pss):.0f} MB ({max(rss):.0f} MB RSS)",
        max(pss) < 1000 and late < 1.05 * early,
    )


CAPACITY = [start, look_ups, rush, classroom, players]
FAIRNESS = [turns, flood, lanes, loops, crowd, level]
TRIALS = {
    trial.__name__.replace("_", "-"): trial for trial in [*CAPACITY, *FAIRNESS, small, course]
}


def main(names: list[str]) -> None:
    if not set(names) <= set(TRIALS):
        sys.exit(__doc__)
    missed = False
    for name in names or TRIALS:
        print(name)
        for finding, met in TRIALS[name]():
            print(f"  {'ok    ' if met else 'MISSED'} {finding}", flush=True)
            missed |= not met
    sys.exit(missed)


if __name__ == "__main__":
    main(sys.argv[1:])
