"""The page of a tabular game: its own template if it has one, and otherwise a plain one."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from flask import Blueprint, abort, render_template

from qarcade.agents.games import GAMES, tabular_games
from qarcade.agents.games.rules import Rules
from qarcade.app import lookup, pages
from qarcade.app.delivery import cached_page
from qarcade.app.lab import work
from qarcade.app.pool import LAB

blueprint = Blueprint("generic", __name__)

TEMPLATES = Path(__file__).parents[2] / "templates"


@cached_page
def own_page(game: str) -> str:
    LAB.warm_up(work.warm_up, game)  # for Watch it learn
    return render_template(f"{game}.html", agents=pages.roster(game), listing=GAMES[game])


@cached_page
def plain_page(game: str, key: str | None = None) -> str:
    library = pages.agents().tabular
    keys = library.keys(game)
    if key is not None and key not in keys:
        abort(404)
    key, rules = library.puzzle(game, key)
    agents = [agent for agent in pages.roster(game) if key in agent["tables"]]
    return render_template(
        "generic.html",
        title=GAMES[game].title,
        rules=rules,
        keys=keys,
        agents=agents,
        game={"name": game, "key": key, **(_written_out(rules) if agents else {})},
    )


@lru_cache(maxsize=8)
def _written_out(rules: Rules) -> dict[str, Any]:
    """The whole game, as `static/js/generic/rules.js` reads it: no move needs the server."""
    game = rules.game
    states, actions = map(range, game.legal.shape)
    steps: list[dict[int, list[Any]]] = [{} for _ in states]
    for state, action in np.argwhere(game.moves).tolist():
        columns = (game.chance, game.next_state, game.reward, game.passes)
        outcomes = zip(*(column[state, action].tolist() for column in columns), strict=True)
        steps[state][action] = list(outcomes)
    chances = [1] if game.start_chance is None else game.start_chance[game.starts].tolist()
    can_occur = game.playable | game.terminal
    return {
        "objective": game.objective,
        "hasChance": game.has_chance or len(chances) > 1,
        "starts": list(zip(chances, game.starts.tolist(), strict=True)),
        "states": [rules.describe_state(state) if can_occur[state] else "" for state in states],
        "moves": [rules.move(action) for action in actions],
        "labels": [rules.describe_move(action) for action in actions],
        "steps": steps,
    }


PLAIN = [name for name in tabular_games() if not (TEMPLATES / f"{name}.html").exists()]

for name in lookup.games_without_module("qarcade.app.pages"):
    if name not in PLAIN:
        blueprint.add_url_rule(f"/{name}", name, own_page, defaults={"game": name})
    else:
        for path in (f"/{name}", f"/{name}/<path:key>"):
            blueprint.add_url_rule(path, path, plain_page, defaults={"game": name})
