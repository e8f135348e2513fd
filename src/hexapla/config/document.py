"""A config as it was written: its values, and the line that each stands on."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

import yaml

from hexapla.errors import HexaplaError, error_in

Place = Sequence[str | int]
MAX_VALUES = 100_000


class _Loader(yaml.SafeLoader):
    """YAML 1.2's scalars: `no` is Norwegian, `1:30` and `2024-01-01` are text, `010` is ten."""

    yaml_implicit_resolvers: dict[Any, Any] = {}

    def scan_tag(self) -> NoReturn:
        problem = "a config has no tags, so text that starts with ! needs quotes"
        raise yaml.MarkedYAMLError(problem=problem, problem_mark=self.get_mark())


for _tag, _pattern in {
    "null": r"~|null|Null|NULL|",
    "bool": r"true|True|TRUE|false|False|FALSE",
    # Longer runs of digits are checksums.
    "int": r"[-+]?[0-9]{1,18}",
    "float": r"[-+]?([0-9]+\.[0-9]*|\.[0-9]+|[0-9](?=[eE]))([eE][-+]?[0-9]{1,2})?",
    "merge": r"<<",
}.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"^({_pattern})$"), None)
_Loader.add_constructor("tag:yaml.org,2002:int", lambda _, node: int(node.value))


class Document:
    """Config files and overrides, each laid over those before it."""

    def __init__(self, paths: Sequence[Path], overrides: Mapping[str, Any] | None = None) -> None:
        self.values: dict[str, Any] = {}
        self._origins: dict[tuple[str | int, ...], tuple[Path, int | None]] = {(): (paths[0], None)}
        for path in paths:
            self.values = _overlaid(self.values, self._read(path))
        self.values = _overlaid(self.values, overrides or {})

    def error(self, place: Place, cause: str) -> HexaplaError:
        """An error at the line of `place`, or of the nearest key above it that was written."""
        known = next(
            tuple(place[:depth])
            for depth in range(len(place), -1, -1)
            if tuple(place[:depth]) in self._origins
        )
        path, line = self._origins[known]
        keys = ".".join(str(key) for key in place if not isinstance(key, int))
        return error_in(path, f"{keys}: {cause}" if keys else cause, line)

    def _read(self, path: Path) -> dict[str, Any]:
        if not path.is_file():
            raise error_in(path, "there is no such config file. `hexapla init` writes one.")
        try:
            loader = _Loader(path.read_text(encoding="utf-8-sig"))
            root = loader.get_single_node()
            if not isinstance(root, yaml.MappingNode):
                raise error_in(path, "a config is a YAML table with name, sources and experiments.")
            self._locate(path, root)
            return loader.construct_document(root)
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise error_in(path, "this is not UTF-8 text. Save it as UTF-8.", line) from None
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            cause = ", ".join(filter(None, (error.context, error.problem)))
            hint = " Put text that has a \\ in single quotes." * ("escape" in cause)
            raise error_in(path, f"this is not valid YAML: {cause}.{hint}", line) from None
        except (yaml.YAMLError, RecursionError) as error:
            raise error_in(path, f"this is not valid YAML: {error}") from None

    def _locate(self, path: Path, node: yaml.Node, place: tuple[str | int, ...] = ()) -> None:
        if len(self._origins) > MAX_VALUES:
            raise error_in(path, f"a config may hold {MAX_VALUES:,} values at most.")
        children: dict[str | int, tuple[yaml.Node, yaml.Node]] = {}
        if isinstance(node, yaml.SequenceNode):
            children = {index: (item, item) for index, item in enumerate(node.value)}
        elif isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if str(key.value) in children:
                    raise error_in(path, f"'{key.value}' is given twice.", key.start_mark.line + 1)
                children[str(key.value)] = (key, value)
        for name, (marked, child) in children.items():
            self._origins[(*place, name)] = (path, marked.start_mark.line + 1)
            self._locate(path, child, (*place, name))


def _overlaid(below: Any, above: Any) -> Any:
    if not (isinstance(below, Mapping) and isinstance(above, Mapping)):
        return above
    return {**below, **{key: _overlaid(below.get(key), value) for key, value in above.items()}}
