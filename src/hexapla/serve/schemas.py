"""What the API takes and gives. Names in camel case are LibreTranslate's."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, Field

MOST_ALTERNATIVES = 9


class DetectRequest(BaseModel):
    q: str = Field(description="The text.")


class DetailsRequest(DetectRequest):
    source: str = Field(description="A code from /languages, Hexapla's own code, or `auto`.")
    target: str = Field(description="A code from /languages, or Hexapla's own code.")


class TranslateRequest(BaseModel):
    q: str | list[str] = Field(description="A text, or a list of texts.")
    source: str = Field(description="A code from /languages, Hexapla's own code, or `auto`.")
    target: str = Field(description="A code from /languages, or Hexapla's own code.")
    format: Literal["text", "html"] = "text"
    alternatives: int = Field(0, ge=0, le=MOST_ALTERNATIVES, description="Others to add, at most.")


class Detected(BaseModel):
    language: str
    confidence: float


class Translated(BaseModel):
    """Each value is a list, with an item for each text, if `q` was a list."""

    translatedText: str | list[str]
    alternatives: list[str] | list[list[str]] | None = None
    detectedLanguage: Detected | list[Detected] | None = None


class Language(BaseModel):
    code: str
    name: str
    targets: list[str]


@dataclass(frozen=True)
class Citation:
    source: str
    target: str
    verse: str
    credit: str


class Scored(BaseModel):
    text: str
    score: float = Field(description="The mean log-probability of the pieces.")
    pieces: list[str]


class Details(BaseModel):
    translations: list[Scored]
    source_pieces: list[str]
    trained: bool = Field(description="False if the model never saw this direction.")
    entries: list[Citation]
    sentences: list[Citation]


class Failure(BaseModel):
    error: str
