"""Methods crossed with settings, each under a name."""

from collections.abc import Iterable, Mapping
from dataclasses import is_dataclass, replace
from typing import Any

from anygist.errors import InputError, InputTypeError
from anygist.methods import METHODS, Method, resolve
from anygist.methods.coverage.model import Model
from anygist.methods.parameters import configure, parameters_of, settable
from anygist.summarizer import Summarizer

System = str | Method | Summarizer
Setting = Mapping[str, Any]

BASELINES = ("lead", "random")
ORACLE = "oracle"


def crossed(
    methods: System | Iterable[System] | Mapping[str, System], settings: Iterable[Setting]
) -> dict[str, Summarizer]:
    """Each method under each setting, as far as it has those parameters, then the baselines."""
    settings = list(settings) or [{}]
    if not all(isinstance(setting, Mapping) for setting in settings):
        raise InputTypeError("settings must be a list of dicts, such as [{}, {'prefix': 5}]")
    unused = {key for setting in settings for key in setting}
    known: dict[str, None] = {}
    systems = {}
    for name, summarizer in _named(methods).items():
        method = resolve(summarizer.method)
        own = [*(settable(method) if is_dataclass(method) else ()), "search"]
        known |= dict.fromkeys(own)
        for setting in settings:
            # The baselines stay as they are, so that there is one of each to compare with.
            given = {key: _spelled(value) for key, value in setting.items() if key in own}
            given = {} if name in BASELINES else given
            unused -= given.keys()
            label = " ".join([name, *(f"{key}={value}" for key, value in given.items())])
            systems[label] = _configured(summarizer, given)
    if unused:
        raise InputError(
            f"none of the methods has a parameter {min(unused)!r}; they have {', '.join(known)}"
        )
    return systems | {name: Summarizer(name) for name in BASELINES if name not in systems}


def _named(methods: System | Iterable[System] | Mapping[str, System]) -> dict[str, Summarizer]:
    if isinstance(methods, Mapping):
        return {str(name): _summarizer(system) for name, system in methods.items()}
    several = isinstance(methods, Iterable) and not isinstance(methods, str)
    named: dict[str, Summarizer] = {}
    for summarizer in map(_summarizer, methods if several else [methods]):  # type: ignore[arg-type]
        name = _name(summarizer)
        if named.setdefault(name, summarizer) != summarizer:
            raise InputError(f"two methods would be called {name!r}; name them in a dict")
    return named


def _summarizer(system: System) -> Summarizer:
    return system if isinstance(system, Summarizer) else Summarizer(system)


def _name(summarizer: Summarizer) -> str:
    """The method's name, with the parameters that differ from its defaults."""
    kind = type(resolve(summarizer.method))
    name = next((name for name, known in METHODS.items() if known is kind), None)
    if name is None:
        return kind.__name__
    usual = _parameters(Summarizer(name))
    changed = [
        (key, value) for key, value in _parameters(summarizer).items() if value != usual[key]
    ]
    return " ".join([name, *(f"{key}={_labelled(value):.40}" for key, value in changed)])


def _parameters(summarizer: Summarizer) -> dict[str, Any]:
    method = resolve(summarizer.method)
    own: dict[str, Any] = parameters_of(method) if is_dataclass(method) else {}
    return (
        own
        | {"search": summarizer.search}
        | ({"model": summarizer.model} if summarizer.model else {})
    )


def _configured(summarizer: Summarizer, given: dict[str, str]) -> Summarizer:
    own = {key: value for key, value in given.items() if key != "search"}
    method = configure(summarizer.method, own) if own else summarizer.method
    return replace(summarizer, method=method, search=given.get("search", summarizer.search))


def _spelled(value: Any) -> str:
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def _labelled(value: Any) -> str:
    """A function or model by name, since its repr holds an address or lines of numbers."""
    if isinstance(value, Model) or (callable(value) and not is_dataclass(value)):
        return getattr(value, "__name__", type(value).__name__)
    return _spelled(value)
