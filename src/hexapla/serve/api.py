"""The JSON API: LibreTranslate's, and `/details`, which the page uses."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from fastapi import APIRouter, Request

from hexapla.direction import Direction
from hexapla.report.wording import language_name
from hexapla.serve import schemas
from hexapla.serve.bodies import documented, read_body, texts_of
from hexapla.serve.markup import Markup
from hexapla.serve.reference import Reference
from hexapla.serve.service import Service

_SHOWN_TRANSLATIONS = 5


def api(
    service: Service, references: Mapping[Direction, Reference], most_characters: int
) -> APIRouter:
    router = APIRouter(responses={"4XX": {"model": schemas.Failure}})

    def detected(direction: Direction, confidence: float) -> schemas.Detected:
        return schemas.Detected(language=service.codes[direction.source], confidence=confidence)

    @router.post(
        "/translate",
        openapi_extra=documented(schemas.TranslateRequest),
        response_model_exclude_none=True,
    )
    async def translate(request: Request) -> schemas.Translated:
        """Translate a text or a list of texts. Line breaks are kept."""
        body = await read_body(request, schemas.TranslateRequest, most_characters)
        texts = texts_of(body)
        documents = list(map(Markup, texts)) if body.format == "html" else []
        if documents:
            texts = [text for document in documents for text in document.texts]
        candidates = service.candidates(body.source, body.target)
        direction = candidates[0]
        answer: dict[str, Any] = {}
        if body.source == "auto":
            direction, confidence = (await service.detect(" ".join(texts), candidates))[0]
            answer["detectedLanguage"] = [detected(direction, confidence)] * len(texts_of(body))
        found = await service.translate(texts, direction, 1 + body.alternatives)
        best = (translations[0].text for translations in found)
        if documents:
            results = [[d.with_texts(list(islice(best, len(d.texts))))] for d in documents]
        else:
            results = [[translation.text for translation in translations] for translations in found]
        answer["translatedText"] = [result[0] for result in results]
        if body.alternatives:
            answer["alternatives"] = [result[1:] for result in results]
        if isinstance(body.q, str):
            answer = {name: values[0] for name, values in answer.items()}
        return schemas.Translated(**answer)

    @router.post("/detect", openapi_extra=documented(schemas.DetectRequest))
    async def detect(request: Request) -> list[schemas.Detected]:
        """Rank the source languages by the confidence of a translation from each."""
        body = await read_body(request, schemas.DetectRequest, most_characters)
        ranked = await service.detect(body.q, service.candidates("auto", None))
        return [detected(*candidate) for candidate in ranked]

    @router.get("/languages")
    async def languages() -> list[schemas.Language]:
        """Each language, with those that it can be translated into."""
        return [
            schemas.Language(
                code=public,
                name=language_name(code),
                targets=[service.codes[d.target] for d in service.directions if d.source == code],
            )
            for code, public in service.codes.items()
        ]

    @router.get("/frontend/settings")
    async def settings() -> dict[str, Any]:
        """The limit on characters, and the direction to start with."""
        source, target = (
            {"code": service.codes[code], "name": language_name(code)}
            for code in service.directions[0]
        )
        return {
            "charLimit": most_characters,
            "frontendTimeout": 200,
            "language": {"source": source, "target": target},
            **dict.fromkeys(("apiKeys", "keyRequired", "suggestions", "filesTranslation"), False),
            "supportedFilesFormat": [],
        }

    @router.post("/details", openapi_extra=documented(schemas.DetailsRequest))
    async def details(request: Request) -> schemas.Details:
        """Translations with scores and subwords, dictionary entries and like training sentences."""
        body = await read_body(request, schemas.DetailsRequest, most_characters)
        direction, *others = candidates = service.candidates(body.source, body.target)
        if others:
            direction = (await service.detect(body.q, candidates))[0][0]
        [found] = await service.translate([body.q], direction, _SHOWN_TRANSLATIONS)
        reference = references.get(direction)
        return schemas.Details(
            translations=[schemas.Scored(**translation._asdict()) for translation in found],
            source_pieces=service.translator(direction).pieces(body.q, source=direction.source),
            trained=service.is_trained(direction),
            entries=reference.entries(body.q) if reference else [],
            sentences=reference.sentences(body.q) if reference else [],
        )

    return router
