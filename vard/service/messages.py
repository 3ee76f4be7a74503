"""What requests and answers hold. The OpenAPI description is made from these."""

import codecs
from datetime import datetime
from typing import Annotated, Any, Literal

from fastapi import UploadFile
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, field_validator

from vard.engine.settings import Ampersand, Capitals, Endings, Ranker
from vard.formats import Format
from vard.service.jobs import State
from vard.service.limits import Limits
from vard.text.decisions import Kind


class Problem(BaseModel):
    detail: str = Field(description="One line that names the cause")


def problems(reasons: dict[int, str]) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": Problem, "description": reason} for status, reason in reasons.items()}


class WithOptions(BaseModel):
    """An option that is left out has the value that `vard serve` was given."""

    model_config = ConfigDict(extra="forbid")

    threshold: float | None = Field(None, ge=0, le=100, description="The least confidence for a change")
    ranker: Ranker | None = None
    beta: float | None = Field(None, gt=0, le=100, description="For fscore: 0.5 favours precision, and 2 recall")
    leave: list[Kind] | None = Field(None, description="Kinds of change not to make")
    endings: Endings | None = Field(None, description="Of verbs such as cometh")
    fill_gaps: bool | None = Field(None, description="Complete words with illegible letters")
    # Not names, which the Python interface would take for the path of a file.
    spelling: str | None = Field(None, max_length=100, description="One of the profile's, such as american")
    capitals: Capitals | None = None
    ampersand: Ampersand | None = None

    @field_validator("leave", "format", mode="before", check_fields=False)
    @classmethod
    def _parted_at_commas(cls, value: object) -> object:
        """As on the command line."""
        if isinstance(value, list) and all(isinstance(one, str) for one in value):
            return [name for one in value for name in one.split(",") if name]
        return value

    def options(self, *more: str) -> dict[str, Any]:
        return self.model_dump(include={*WithOptions.model_fields, *more}, exclude_none=True)


class TextRequest(WithOptions):
    # Any constraint has the string read as Unicode, which refuses half of a surrogate pair.
    text: str = Field(min_length=0, examples=["I haue more loue then thou"])


class AnnotateRequest(TextRequest):
    source: Literal["text", "tei"] | None = Field(None, description="What the text is; it is otherwise detected")
    format: Literal["json", "conllu", "tei", "vrt", "tsv"] = "json"


class WordRequest(WithOptions):
    word: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)] = Field(
        examples=["clapd"]
    )

    @field_validator("word")
    @classmethod
    def _is_one_word(cls, word: str) -> str:
        if len(word.split()) != 1:
            raise ValueError("give one word")
        return word


class JobRequest(WithOptions):
    files: list[UploadFile] = Field(description="Texts of any kind that vard reads, or zip files of them")
    format: list[Format] = Field([Format.VARD], min_length=1)
    annotate: bool | None = Field(None, description="Add sentences, parts of speech and lemmas")
    encoding: str | None = Field(None, description="Of the texts; it is otherwise detected")
    columns: list[str] | None = Field(None, description="Those of a table that hold text")
    tagged_text: bool | None = Field(None, description="Read XML that is not well-formed as text with tags")

    @field_validator("encoding")
    @classmethod
    def _is_known(cls, name: str) -> str:
        try:
            return codecs.lookup(name).name
        except LookupError:
            raise ValueError(f"there is no encoding called {name}; try utf-8 or windows-1252") from None


class Change(BaseModel):
    start: int = Field(description="In the text that was sent, counted in Unicode code points")
    end: int
    original: str
    modern: str
    confidence: float | None = Field(description="From 0 to 100")
    kind: str
    auto: bool


class Normalised(BaseModel):
    text: str
    changes: list[Change]
    notices: list[str] = Field(description="What the reader should know, such as that the text suits no profile")


class Candidate(BaseModel):
    modern: str
    confidence: float = Field(description="From 0 to 100")
    kind: str


class Suggestions(BaseModel):
    candidates: list[Candidate] = Field(description="Best first")


class Lemmas(BaseModel):
    modern: str
    lemma: str = Field(description="The commonest. Those of a word that stands for several are joined by |")
    lemmas: list[str] = Field(description="Every one that the modern form has had, the commonest first")


class Word(BaseModel):
    form: str
    lemma: str
    upos: str
    xpos: str


class Token(BaseModel):
    start: int = Field(description="In the reading text, counted in Unicode code points")
    end: int
    original: str
    modern: str
    lemma: str = Field(description="Those of its words, joined by |, as are upos and xpos")
    upos: str
    xpos: str
    words: list[Word] = Field(description="A contraction has several")
    confidence: float = Field(description="In its parts of speech, from 0 to 100")
    language: str = Field(description="The code of a foreign word's")


class Sentences(BaseModel):
    sentences: list[list[Token]]
    notices: list[str]


class JobStatus(BaseModel):
    id: str = Field(description="A secret: whoever has it can read or delete the job")
    state: State
    files: int
    progress: float = Field(description="From 0 to 1")
    message: str
    failures: list[str] = Field(description="A line for each file that could not be normalised")
    notices: list[str]
    expires: datetime | None = Field(description="Set when the job ends")


class About(BaseModel):
    version: str
    profile: str
    threshold: float
    formats: list[Format] = Field(description="Those that a job can write with this profile")
    limits: Limits
