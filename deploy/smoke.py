"""Play every game through a running site: `python deploy/smoke.py http://127.0.0.1:8000`.

It needs only the standard library, so it can check an install or a container from outside.
"""

import json
import math
import re
import sys
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import urljoin
from urllib.request import Request, urlopen

OTHER_PAGES = ["", "story", "lab", "course", "findings", "backup", "docs", "embed/lab"]
SCRAMBLE = "D2 F' L2 U B2 R' F D' L U2 B R2 D F2 L' U' B' R D2 F"

Ask = Callable[..., Any]  # posts its keywords to an endpoint, and gives the reply's last line


def fetch(url: str, body: object = None) -> str:
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(url, data, {"Content-Type": "application/json"}), timeout=120) as reply:
        return str(reply.read().decode(errors="replace"))


def wait_for(site: str, seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while True:
        try:
            fetch(f"{site}/healthz")
            return
        except OSError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


def check(what: str, got: object, expected: object) -> None:
    if got != expected:
        sys.exit(f"{what}: expected {expected}, got {got}")
    print(f"{what}: {got}")


def hanoi(ask: Ask) -> None:
    tower = ask("hanoi/solve", pegs=[[5, 4, 3, 2, 1, 0], [], []])
    check("Moves for six disks", len(tower["moves"]), 63)


def sunflower(ask: Ask) -> None:
    check("Petals taken from 20", ask("sunflower/move", petals=20)["move"], 3)


def gridworld(ask: Ask) -> None:
    walk = ask("gridworld/solve", world="cliff", cell=[3, 0])
    check("Steps along the cliff", len(walk["moves"]), 13)
    run = ask("lab/gridworld", map="S...\n.CCG", temperature=1, episodes=2000, seed=0)
    check("The lab's agent reaches the goal", run.get("solved", run), True)


def cube(ask: Ask) -> None:
    moves = ask("cube/solve", scramble=SCRAMBLE)["moves"]
    left = ask("cube/solve", scramble=" ".join([SCRAMBLE, *moves]))
    check("Turns left after the cube's solution", (left["solved"], len(left["moves"])), (True, 0))


def four(ask: Ask) -> None:
    check("The first column in Four in a Row", ask("four/move", moves=[])["move"], 3)
    check("The cost of opening at the edge", ask("four/review", moves=[0])["moves"][0]["cost"], 2)


def cart_pole(ask: Ask) -> None:
    push = ask("cart-pole/move", observation=[0, 0, 0.1, 0.5])
    check("The cart follows a pole that falls to the right", push["move"], 1)


def mountain_car(ask: Ask) -> None:
    flag = 0.5
    position = -0.5
    velocity = 0.0
    for _ in range(200):  # MountainCar-v0's physics, without the wall and the speed limit
        push = ask("mountain-car/move", observation=[position, velocity])["move"] - 1
        velocity += 0.001 * push - 0.0025 * math.cos(3 * position)
        position += velocity
        if position >= flag:
            break
    check("The car reaches the flag", position >= flag, True)
    climb = ask("lab/mountain-car", episodes=2000)
    check("A new car learns its hill", climb.get("solved", climb), True)


def bandit(ask: Ask) -> None:
    review = ask("bandit/review", moves=[ask("bandit/move")["move"]], outcomes=[0])
    check("What the agent's arm loses against the best", review["moves"][0]["cost"], 0)


def blackjack(ask: Ask) -> None:
    check("A soft 13 against the dealer's 2", ask("blackjack/move")["move"], "hit")


def random_walk(ask: Ask) -> None:
    value = ask("random-walk/move")["values"][0]["value"]
    check("The middle of the walk is worth about a half", abs(value - 0.5) < 0.05, True)


GAMES = {
    "hanoi": hanoi,
    "sunflower": sunflower,
    "gridworld": gridworld,
    "cube": cube,
    "four": four,
    "cart-pole": cart_pole,
    "mountain-car": mountain_car,
    "bandit": bandit,
    "blackjack": blackjack,
    "random-walk": random_walk,
}


def served_games(site: str) -> list[str]:
    paths = json.loads(fetch(f"{site}/api/openapi.json"))["paths"]
    matches = (re.fullmatch(r"/api/([\w-]+)/(?:move|solve)", path) for path in paths)
    return sorted({match[1] for match in matches if match})


def play(site: str) -> None:
    def ask(endpoint: str, **body: object) -> Any:
        return json.loads(fetch(f"{site}/api/{endpoint}", body).splitlines()[-1])

    files = {
        file
        for page in [*OTHER_PAGES, *GAMES]
        for file in re.findall(r'"(/[^"#]*static/[^"#]+)', fetch(f"{site}/{page}"))
    }
    check(
        "Pages load their files", bool(files) and all(fetch(urljoin(site, f)) for f in files), True
    )
    for play_game in GAMES.values():
        play_game(ask)
    check("The site has just the games that this script plays", served_games(site), sorted(GAMES))


if __name__ == "__main__":
    address = sys.argv[1].rstrip("/")
    wait_for(address)
    play(address)
