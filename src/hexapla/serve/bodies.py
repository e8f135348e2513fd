"""Reads a request's body, as JSON or as a form, and refuses a large one before it has arrived."""

from typing import Any, TypeVar

from fastapi import HTTPException, Request
from pydantic import BaseModel, ValidationError
from starlette.types import Message

from hexapla.errors import HexaplaError

Body = TypeVar("Body", bound=BaseModel)

_FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")
_BYTES_A_CHARACTER = 12
"""The most that one takes: `\\ud83d\\ude00` in JSON, or `%F0%9F%98%80` in a form."""


def documented(schema: type[BaseModel]) -> dict[str, Any]:
    """The OpenAPI of a body that `read_body` reads: FastAPI's own reader takes one kind only."""
    content = {"schema": schema.model_json_schema()}
    kinds = ("application/json", *_FORMS)
    return {"requestBody": {"required": True, "content": dict.fromkeys(kinds, content)}}


async def read_body(request: Request, schema: type[Body], most_characters: int) -> Body:
    most_bytes = most_characters * _BYTES_A_CHARACTER + 4096
    too_large = HTTPException(413, f"A request may hold at most {most_characters:,} characters.")
    if int(request.headers.get("content-length", 0)) > most_bytes:
        raise too_large
    received = 0

    async def receive() -> Message:
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        if received > most_bytes:
            raise too_large
        return message

    bounded = Request(request.scope, receive)
    content = await bounded.body()
    try:
        # curl -d '{...}' calls its JSON a form.
        if request.headers.get("content-type", "").startswith(_FORMS) and content[:1] != b"{":
            async with bounded.form() as form:
                body = schema.model_validate(dict(form))
        else:
            body = schema.model_validate_json(content)
    except ValidationError as error:
        problem = error.errors()[0]
        place = f"{problem['loc'][0]}: " if problem["loc"] else ""
        raise HexaplaError(f"Invalid request: {place}{problem['msg']}.") from None
    if sum(max(len(text), 1) for text in texts_of(body)) > most_characters:
        raise too_large
    return body


def texts_of(body: Any) -> list[str]:
    return [body.q] if isinstance(body.q, str) else body.q
