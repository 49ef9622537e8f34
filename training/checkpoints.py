"""What a long run keeps beside its trained file, so that it can be stopped and resumed."""

from pathlib import Path

from qarcade.agents import store
from qarcade.agents.errors import InvalidInput

CHECKPOINT_SECONDS = 60


def checkpoint_of(path: Path) -> Path:
    return path.with_suffix(".checkpoint")


def stopped_run(checkpoint: Path, resume: bool) -> store.AgentFile | None:
    """The run to carry on, if any. A new run never overwrites a stopped one."""
    if checkpoint.exists() and not resume:
        raise InvalidInput(f"{checkpoint} holds a stopped run. Add --resume, or delete it.")
    return store.read(checkpoint) if resume else None


def other_settings(saved: store.AgentFile) -> InvalidInput:
    command = saved.record["command"]
    return InvalidInput(f"{saved.path} is from a run with other settings: {command}")
