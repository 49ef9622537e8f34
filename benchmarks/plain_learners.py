"""The learners as a tutorial would write them, with Gymnasium and NumPy: `learners.py`'s peers.

Each loop plays one episode, and yields after each step, planned ones too.
"""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import chain, islice, repeat

import gymnasium
import numpy as np

from qarcade.agents.games.tabular import Values
from qarcade.training.settings import Settings


class Agent:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings.in_use
        self.alpha, self.gamma = self.settings["alpha"], self.settings["gamma"]
        name = "qarcade.training.gym:QArcade/Gridworld-v0"
        self.env = gymnasium.make(name, settings["max_steps"], world=settings.in_use["world"])
        self.q, self.other = np.zeros((2, *settings.rules.game.legal.shape))
        self.rng = np.random.default_rng(settings.seed)
        self.model: dict[tuple[int, int], tuple[float, int]] = {}
        self.seen: list[tuple[int, int]] = []

    def choose(self, values: Values) -> int:
        if self.rng.random() < self.settings["epsilon"]:
            return int(self.rng.integers(4))
        return int(self.rng.choice(np.flatnonzero(values == values.max())))

    def steps(self, both: bool = False) -> Iterator[tuple[int, int, float, int]]:
        (state, _), over = self.env.reset(), False
        while not over:
            action = self.choose(self.q[state] + self.other[state] if both else self.q[state])
            after, reward, ended, cut, _ = self.env.step(action)
            yield state, action, float(reward), after
            state, over = after, ended or cut

    def steps_ahead(self) -> Iterator[tuple[int, int, float, float, bool]]:
        """With the value of the next action, and whether the episode is over."""
        (state, _), over = self.env.reset(), False
        action = self.choose(self.q[state])
        while not over:
            after, reward, ended, cut, _ = self.env.step(action)
            following, over = self.choose(self.q[after]), ended or cut
            yield state, action, float(reward), self.q[after, following], over
            state, action = after, following

    def nudge(self, q: Values, state: int, action: int, target: float) -> None:
        q[state, action] += self.alpha * (target - q[state, action])

    def sarsa(self) -> Iterator[None]:
        for state, action, reward, future, _ in self.steps_ahead():
            self.nudge(self.q, state, action, reward + self.gamma * future)
            yield

    def q_learning(self) -> Iterator[None]:
        for state, action, reward, after in self.steps():
            self.nudge(self.q, state, action, reward + self.gamma * self.q[after].max())
            yield

    def double_q(self) -> Iterator[None]:
        for state, action, reward, after in self.steps(both=True):
            q, judge = (self.q, self.other) if self.rng.random() < 0.5 else (self.other, self.q)
            self.nudge(q, state, action, reward + self.gamma * judge[after, q[after].argmax()])
            yield

    def n_step_sarsa(self) -> Iterator[None]:
        waiting: deque[tuple[int, int, float]] = deque()
        for state, action, reward, future, over in self.steps_ahead():
            waiting.append((state, action, reward))
            while len(waiting) == self.settings["n"] or (over and waiting):
                total = sum(self.gamma**i * step[2] for i, step in enumerate(waiting))
                total += self.gamma ** len(waiting) * future
                self.nudge(self.q, *waiting.popleft()[:2], total)
            yield

    def sarsa_lambda(self) -> Iterator[None]:
        z = np.zeros_like(self.q)
        for state, action, reward, future, _ in self.steps_ahead():
            z[state, action] = 1
            self.q += self.alpha * (reward + self.gamma * future - self.q[state, action]) * z
            z *= self.gamma * self.settings["lambda"]
            yield

    def dyna_q(self) -> Iterator[None]:
        for state, action, reward, after in self.steps():
            self.nudge(self.q, state, action, reward + self.gamma * self.q[after].max())
            if (state, action) not in self.model:
                self.seen.append((state, action))
            self.model[state, action] = reward, after
            yield
            for _ in range(self.settings["planning_steps"]):
                move = self.seen[self.rng.integers(len(self.seen))]
                reward, after = self.model[move]
                self.nudge(self.q, *move, reward + self.gamma * self.q[after].max())
                yield


Loop = Callable[[Agent], Iterator[None]]
LOOPS: dict[str, Loop] = {
    "sarsa": Agent.sarsa,
    "q-learning": Agent.q_learning,
    "double-q": Agent.double_q,
    "n-step-sarsa": Agent.n_step_sarsa,
    "sarsa-lambda": Agent.sarsa_lambda,
    "dyna-q": Agent.dyna_q,
}


def run(loop: Loop, settings: Settings) -> Values:
    agent = Agent(settings)
    deque(islice(chain.from_iterable(map(loop, repeat(agent))), settings.budget), maxlen=0)
    return agent.q
