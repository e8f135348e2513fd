"""Puts Pydantic's errors into plain words."""

import re

from pydantic import ValidationError

from hexapla.errors import suggestion


def explained(failure: ValidationError) -> tuple[list[str | int], str]:
    """The keys that lead to the first wrong setting, and what is wrong with it."""
    error = failure.errors()[0]
    place = [key for key in error["loc"] if key != "[key]"]
    if place[:1] == ["sources"] and len(place) > 2:
        del place[2]  # Pydantic puts the source's kind here.
    context, given = error.get("ctx", {}), error["input"]
    choices = re.findall(r"'([^']*)'", context.get("expected_tags") or context.get("expected", ""))
    match error["type"]:
        case "unknown_key":
            place.append(str(context["key"]))
            cause = error["msg"]
        case "value_error":
            cause = str(context["error"])
        case "missing" if isinstance(place[-1], str):
            cause = f"the key '{place.pop()}' is missing."
        case "missing":
            cause = "this list is too short."
        case "union_tag_not_found":
            cause = "the key 'kind' is missing."
        case "union_tag_invalid":
            place.append("kind")
            cause = f"there is no kind '{context['tag']}'. {suggestion(context['tag'], choices)}"
        case "literal_error":
            cause = f"'{given}' is not a choice here. {suggestion(str(given), choices)}"
        case "list_type" | "tuple_type" if isinstance(given, str | int | float):
            is_plain = re.fullmatch(r"[\w.+-]+", str(given))
            item = given if is_plain else "'{}'".format(str(given).replace("'", "''"))
            cause = f"this takes a list. Write [{item}]."
        case "model_type" | "dict_type" | "model_attributes_type":
            cause = "this takes keys and values, as in {key: value}."
        case "string_type" if isinstance(given, int | float):
            cause = f"this takes text. Write '{given}', in quotes."
        case _:
            message = error["msg"].replace("Input should", "this should", 1)
            cause = f"{message}, not {given!r:.60}."
    return place, cause
