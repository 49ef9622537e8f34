"""Builds the Flask application."""

import importlib
import pkgutil
from pathlib import Path

from flask import Flask

from qarcade.app import delivery, problems, routes

ROOT = Path(__file__).parents[1]


def create_app(agents: Path | None = None) -> Flask:
    """The site, with the trained files in `agents` beside or in place of the shipped ones."""
    app = Flask(
        "qarcade",
        root_path=str(ROOT),
        instance_path=str(ROOT),
        static_url_path=f"/static/{delivery.release(ROOT / 'static')}",
    )
    app.config["AGENTS"] = agents
    app.view_functions["static"] = delivery.static_file
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.register_error_handler(Exception, problems.reply)
    app.after_request(delivery.compress)
    app.wsgi_app = delivery.with_security_headers(app.wsgi_app)  # type: ignore[method-assign,assignment]

    for module in pkgutil.iter_modules(routes.__path__):
        app.register_blueprint(
            importlib.import_module(f"{routes.__name__}.{module.name}").blueprint
        )
    return app
