"""The routes that answer at once."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from typing import TypeVar

from fastapi import APIRouter

from vard.api import Normaliser
from vard.service.messages import Candidate, Change, Normalised, Suggestions, TextRequest, WordRequest

Answer = TypeVar("Answer")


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

    return router
