"""Writes the config's reference page and JSON schema: `python -m hexapla.config.reference docs`."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hexapla.config.project import Project
from hexapla.files import write_json, write_lines

Schema = dict[str, Any]

_INTRODUCTION = """# Config reference

A config is one YAML file, and [config.yaml](../config.yaml) is a short one to copy. An unknown key
is an error. Paths start from the folder that the workflow runs in. An entry of `segmentations`,
`data` or `recipes` may have a `base`, a built-in or another entry, whose settings it changes.

`make docs` writes this page and [config.schema.json](config.schema.json), which editors can use."""


def schema() -> Schema:
    found = Project.model_json_schema()
    for name in ("Segmentation", "Mix", "Recipe"):
        entry = found["$defs"][name]
        base = {"type": "string", "description": "The entry or built-in to start from."}
        entry["properties"] = {"base": base, **entry["properties"]}
        entry.pop("required", None)
    return found


def page() -> Iterator[str]:
    root = schema()
    sections = {"Project": root, **root["$defs"]}
    kinds = [section["properties"] for section in sections.values() if _is_source(section)]
    shared = {k: v for k, v in kinds[0].items() if all(kind.get(k) == v for kind in kinds)}
    yield _INTRODUCTION
    yield from _section("Project", root["properties"], root["required"])
    yield from _section("Source", shared, ["path"], "Every kind of source takes these.")
    for name, section in root["$defs"].items():
        own = section["properties"]
        if _is_source(section):
            own = {key: value for key, value in own.items() if key not in shared}
        yield from _section(name, own, section.get("required", []))


def _is_source(section: Schema) -> bool:
    return "kind" in section["properties"]


def _section(name: str, keys: Schema, required: list[str], remark: str = "") -> Iterator[str]:
    yield f"\n## {name}\n" + (f"\n{remark}\n" if remark else "")
    yield "| key | takes | default | meaning |\n| --- | --- | --- | --- |"
    for key, field in keys.items():
        default = field.get("default")
        shown = f"`{json.dumps(default, ensure_ascii=False)}`"
        if default in (None, [], {}) or "$ref" in field:
            shown = "required" if key in required else ""
        meaning = " ".join(field.get("description", "").split()).replace("|", "\\|")
        yield f"| `{key}` | {_takes(field)} | {shown} | {meaning} |"


def _takes(field: Schema) -> str:
    if "$ref" in field:
        name = field["$ref"].rpartition("/")[2]
        return f"[{name}](#{name.lower()})"
    if "const" in field or "enum" in field:
        return ", ".join(f"`{value}`" for value in field.get("enum") or [field["const"]])
    if choices := field.get("anyOf") or field.get("oneOf"):
        return " or ".join(_takes(choice) for choice in choices if choice.get("type") != "null")
    if "prefixItems" in field:
        return f"[{', '.join(map(_takes, field['prefixItems']))}]"
    if field["type"] == "array":
        return f"list of {_takes(field['items'])}"
    if field["type"] == "object":
        return f"table of {_takes(field['additionalProperties'])}"
    return {"string": "text", "boolean": "`true`, `false`"}.get(field["type"]) or field["type"]


if __name__ == "__main__":
    write_lines(Path(sys.argv[1]) / "config.md", page())
    write_json(Path(sys.argv[1]) / "config.schema.json", schema())
