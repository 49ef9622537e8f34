"""Builds the Flask application."""

import importlib
import pkgutil
from datetime import timedelta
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
    app.config.update(AGENTS=agents, SEND_FILE_MAX_AGE_DEFAULT=timedelta(days=365))
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.register_error_handler(Exception, problems.reply)
    app.after_request(delivery.cache_and_compress)
    app.wsgi_app = delivery.with_security_headers(app.wsgi_app)  # type: ignore[method-assign,assignment]

    for module in pkgutil.iter_modules(routes.__path__):
        app.register_blueprint(
            importlib.import_module(f"{routes.__name__}.{module.name}").blueprint
        )
    views = app.view_functions
    for rule in app.url_map.iter_rules():
        if "GET" in (rule.methods or ()) and rule.endpoint != "static":
            views[rule.endpoint] = delivery.made_once(views[rule.endpoint])
    return app
