"""How hot loops become machine code. Importing this loads Numba, which the web process avoids."""

import inspect
import zlib
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache, partial, wraps
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import binding as llvm
from numba import extending, types
from numba.core.caching import FunctionCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import cpu_target
from numba.core.runtime.nrt import rtsys
from numba.extending import is_jitted

from qarcade.agents import once

Function = TypeVar("Function", bound=Callable[..., Any])

# The loops allocate nothing, so they can do without reference counts (`_nrt`), which would cost
# more than the work. `nogil` lets them run in threads.
_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
}
PLAIN_CALLS = 100  # of a brief loop, before it is worth waiting for its machine code

_inlined: set[Callable[..., Any]] = set()

# llvmlite's pass managers inherit an empty `_dispose` ahead of their own, and so are never freed.
# That is a sixth of the compiler's memory.
for _manager in llvm.FunctionPassManager, llvm.ModulePassManager:
    _manager._dispose = llvm.NewPassManager._dispose


def inlined(function: Function) -> Function:
    """Compile a helper into the loops that call it. Called from Python, it is plain Python."""
    _inlined.add(function)
    _inline(function)
    return function


def compiled(
    function: Function,
    helpers: Collection[Callable[..., Any]] = (),
    methods: Collection[Callable[..., Any]] = (),
) -> Function:
    """Compile a loop on its first call, and keep the result on disk if there is anywhere to.

    It may call these `helpers`, and these `methods` of NamedTuples, though they are plain Python.
    Each is inlined, unless it is marked `is_large`.
    """
    for helper in helpers:
        _inline(helper)
    for method in methods:
        _inline_method(method.__name__, inspect.signature(method))
    loop: Any = numba.njit(**_OPTIONS)(function)
    with suppress(RuntimeError):  # no writable folder: every process compiles for itself
        loop._cache = _Cache(function, {Path(inspect.getfile(each)).parent for each in helpers})
    loop._compile_for_args = partial(_load_or_compile, loop)
    return cast(Function, loop)


def brief(function: Function) -> Function:
    """As `compiled`, but its first calls go in plain Python if they would wait for the compiler."""
    loop, plain_calls = compiled(function), 0

    @wraps(function)
    def call(*arguments: object) -> object:
        nonlocal plain_calls
        if plain_calls < PLAIN_CALLS and not is_ready(loop, *arguments):
            plain_calls += 1
            with np.errstate(over="ignore"):  # machine code's integers wrap round
                return function(*arguments)
        plain_calls = PLAIN_CALLS  # since asking takes longer than the loop
        return loop(*arguments)

    return cast(Function, call)


def is_ready(loop: Any, *arguments: object) -> bool:
    """Whether a call with these arguments would find its machine code made.

    If not, a worker has a copy of itself go ahead and make it, and this is true in the copy.
    """
    if not is_jitted(loop):  # NUMBA_DISABLE_JIT is set
        return True
    signature = tuple(map(numba.typeof, arguments))
    if signature in loop.overloads:
        return True
    cached = cast(Any, loop)._cache
    return isinstance(cached, _Cache) and (cached.holds(signature) or once.maker.go_ahead())


def start_runtime() -> None:
    """All of Numba that machine code needs: without it, a loop that takes a generator crashes."""
    rtsys.initialize(cpu_target.target_context)


def _load_or_compile(loop: Any, *arguments: object) -> object:
    """Numba calls this when it meets new types of argument."""
    usual = partial(type(loop)._compile_for_args, loop, *arguments)
    if not isinstance(loop._cache, _Cache):
        once.say_why()
        return usual()
    signature = tuple(map(loop.typeof_pyval, arguments))
    with once.making(loop._cache.lock, partial(loop._cache.holds, signature)):
        return usual()


@cache
def _inline(helper: Callable[..., Any]) -> None:
    is_small = not getattr(helper, "is_large", False)
    extending.register_jitable(**_helper_options(is_small))(helper)


@cache
def _inline_method(name: str, parameters: inspect.Signature) -> None:
    def choose(self: Any, *_: Any) -> Any:
        return getattr(self.instance_class, name, None)

    choose.__signature__ = parameters  # type: ignore[attr-defined]  # Numba lays calls out by it
    options: Any = {"jit_options": _helper_options(is_small=True), "strict": False}
    extending.overload_method(types.BaseNamedTuple, name, **options)(choose)


def _helper_options(is_small: bool) -> dict[str, Any]:
    return {**_OPTIONS, "forceinline": is_small, "pipeline_class": _HelperCompiler}


class _HelperCompiler(Compiler):
    def compile_extra(self, func: Any) -> Any:
        state: Any = self.state
        state.library = _HelperCode(state.targetctx.codegen(), func.__qualname__)  # type: ignore[no-untyped-call]
        return super().compile_extra(func)  # type: ignore[no-untyped-call]


class _HelperCode(JITCodeLibrary):
    """A helper is only ever linked into a loop. Numba would also make machine code of it alone."""

    _final_module: Any

    def _optimize_final_module(self) -> None:
        """It is optimised along with the loop."""

    def _finalize_final_module(self) -> None:
        """Load only its variables, in which Numba keeps what `print` and errors need."""
        code = self._final_module
        variables = [str(each) for each in code.global_variables if each.linkage.name == "common"]
        self._final_module = llvm.parse_assembly("\n".join(variables))
        super()._finalize_final_module()  # type: ignore[no-untyped-call]
        self._final_module = code


class _Cache(FunctionCache):
    """Numba's cache, but it notices edits to helpers in other files, and can't fail a run."""

    def __init__(self, function: Callable[..., Any], others: Collection[Path]) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        folders = {*others, *_folders(function.__globals__, set())}
        # Any loop may use the SIMD helpers, which aren't jitted and so escape that search.
        common = [Path(__file__), Path(__file__).with_name("simd.py")]
        files = [*common, *sorted(file for at in folders for file in at.glob("*.py"))]
        self._cache_file._source_stamp = zlib.crc32(b"".join(map(Path.read_bytes, files)))
        self.lock = Path(self._cache_file._index_path).with_suffix(".lock")

    def holds(self, sig: Any) -> bool:
        cache: Any = self
        with suppress(Exception):  # it is damaged
            key = cache._index_key(sig, cpu_target.target_context.codegen())
            return key in cache._cache_file._load_index()
        return False

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            start_runtime()  # where Numba would load its whole compiler: a second, and 50 MB
            return self._load_overload(sig, target_context)  # type: ignore[no-untyped-call]
        except Exception:  # a damaged pickle can raise anything
            with suppress(OSError):
                self.flush()  # type: ignore[no-untyped-call]
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # a full disk, or damage that couldn't be cleared away
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]


def _folders(names: dict[str, Any], seen: set[str]) -> set[Path]:
    """The folder of the module with these globals, and those that it takes compiled code from."""
    seen.add(names["__name__"])
    folders = {Path(names["__file__"]).parent}
    for value in list(names.values()):
        module = inspect.getmodule(value) if _is_compiled(value) else value
        is_new = isinstance(module, ModuleType) and module.__name__ not in seen
        if is_new and any(map(_is_compiled, vars(module).values())):
            folders |= _folders(vars(module), seen)
    return folders


def _is_compiled(value: Any) -> bool:
    return is_jitted(value) or (isinstance(value, FunctionType) and value in _inlined)
