"""The routes that answer at once."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any, TypeVar, cast

from fastapi import APIRouter, Response

from vard.api import Annotated, Normaliser, OptionValues
from vard.errors import VardError
from vard.service.messages import (
    AnnotateRequest,
    Candidate,
    Change,
    Lemmas,
    Normalised,
    Sentences,
    Suggestions,
    TextRequest,
    Token,
    WordRequest,
)

Answer = TypeVar("Answer")
_MEDIA_TYPES = {
    "conllu": "text/plain",
    "vrt": "text/plain",
    "tsv": "text/tab-separated-values",
    "tei": "application/tei+xml",
}


def text_routes(normaliser: Normaliser, engine: Executor) -> APIRouter:
    """`engine` has one thread, so that memory does not grow with the number of clients."""
    router = APIRouter(tags=["texts"])

    async def in_turn(work: Callable[[], Answer]) -> Answer:
        return await asyncio.wrap_future(engine.submit(work))

    @router.post("/normalise")
    async def normalise(request: TextRequest) -> Normalised:
        """Normalise plain text."""

        def work() -> Normalised:
            result = normaliser.normalise(request.text, **request.options())
            changes = [Change(**change._asdict()) for change in result.changes]
            return Normalised(text=result.text, changes=changes, notices=result.document.notices)

        return await in_turn(work)

    @router.post("/suggest")
    async def suggest(request: WordRequest) -> Suggestions:
        """List the candidates for one word."""
        found = await in_turn(lambda: normaliser.suggest(request.word, **request.options()))
        return Suggestions(
            candidates=[
                Candidate(modern=modern, confidence=round(confidence, 2), kind=kind or "unchanged")
                for modern, confidence, kind in found
            ]
        )

    @router.post("/lemma")
    async def lemma(request: WordRequest) -> Lemmas:
        """Give the modern form and the lemma of one word, which has no context to choose by."""
        return await in_turn(lambda: _lemmas(normaliser, request))

    other_formats: dict[str, Any] = {"content": {media_type: {} for media_type in _MEDIA_TYPES.values()}}

    @router.post("/annotate", response_model=Sentences, responses={200: other_formats})
    async def annotate(request: AnnotateRequest) -> Sentences | Response:
        """Normalise plain text or TEI, and add sentences, parts of speech and lemmas."""
        return await in_turn(lambda: _annotation(normaliser, request))

    return router


def _lemmas(normaliser: Normaliser, request: WordRequest) -> Lemmas:
    tokens = normaliser.annotate(request.word, **request.options()).tokens
    words = [token for token in tokens if token.upos != "PUNCT"] or tokens
    if len(words) != 1:
        raise VardError("give one word; /v1/annotate reads running text")
    (token,) = words
    lemmas = normaliser.pipeline.annotator.lemmas(token.modern) if len(token.words) == 1 else [token.lemma]
    return Lemmas(modern=token.modern, lemma=lemmas[0], lemmas=lemmas)


def _annotation(normaliser: Normaliser, request: AnnotateRequest) -> Sentences | Response:
    if request.source == "text":
        annotated = normaliser.annotate(request.text, **request.options())
    else:
        # The text is characters already, whatever encoding its XML declaration names.
        pipeline = normaliser._with(cast(OptionValues, request.options() | {"encoding": "utf-8"}))
        name = "text.xml" if request.source else "text"
        annotated = Annotated(pipeline, pipeline.read_bytes(request.text.encode(), name))
    if request.format != "json":
        return Response(annotated.to_format(request.format), media_type=_MEDIA_TYPES[request.format])
    sentences = [[Token.model_validate(token, from_attributes=True) for token in one] for one in annotated.sentences]
    return Sentences(sentences=sentences, notices=annotated.document.notices)
