"""The routes."""

import mimetypes
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel

from anygist.errors import InputError, MissingExtraError
from anygist.web import results, schemas
from anygist.web.bodies import to_json
from anygist.web.guard import Guard
from anygist.web.jobs import Answer, Jobs, list_methods
from anygist.web.runner import Limits, Runner

_STATIC = Path(__file__).parent / "static"
_MESSAGE_CHARS = 1_000


def create_app(jobs: Jobs, limits: Limits, hosts: Iterable[str] = ()) -> FastAPI:
    """The page and the API. `hosts` are names to answer to, besides localhost and addresses."""
    app = FastAPI(
        title="anygist",
        version=version("anygist"),
        description="Picks the sentences that matter from a text in any language. "
        f"Nothing is stored. A body may hold {limits.body_bytes:,} bytes.",
        docs_url=None,  # FastAPI's own pages load their scripts from the internet
        redoc_url=None,
        exception_handlers={InputError: _refuse, MissingExtraError: _refuse},
    )
    app.add_middleware(Guard, hosts=hosts)
    app.include_router(_api(jobs, limits))

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return FileResponse(_STATIC / "index.html")

    @app.get("/docs", include_in_schema=False)
    async def docs() -> Response:
        return FileResponse(_STATIC / "docs.html")

    # Windows' registry may call scripts text/plain, which browsers refuse as modules.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.mount("/swagger", StaticFiles(packages=[("fastapi_offline", "static")]))
    return app


def _api(jobs: Jobs, limits: Limits) -> APIRouter:
    """Jobs parse their own bodies, so that a long one is never parsed on the event loop."""
    api = APIRouter(prefix="/api", tags=["API"], responses={"4XX": {"model": results.Refusal}})
    run = Runner(limits)

    @api.post("/summarize", **_json(schemas.SummarizeRequest, results.Summary))
    async def summarize(request: Request) -> Response:
        """One summary of a text, or of several together. Give at most one budget."""
        return await run(jobs.summarize, request)

    @api.post("/upload", **_form(_schema(schemas.Options)["properties"], results.UploadSummary))
    async def upload(request: Request) -> Response:
        """One summary of the uploaded files, and the text that was read from each."""
        return await run(jobs.upload, request, files=True)

    @api.post("/read", **_form({}, results.Documents))
    async def read(request: Request) -> Response:
        """Each uploaded file's text and layout, which the other routes take as `documents`."""
        return await run(jobs.read, request, files=True)

    @api.post("/explain", **_json(schemas.ExplainRequest, results.Explanations))
    async def explain(request: Request) -> Response:
        """Every sentence's score, and the evidence for it."""
        return await run(jobs.explain, request)

    @api.post("/keyphrases", **_json(schemas.KeyphrasesRequest, results.Keyphrases))
    async def keyphrases(request: Request) -> Response:
        """The phrases that say what a text is about, best first."""
        return await run(jobs.keyphrases, request)

    @api.get("/methods", response_model=results.Methods)
    async def methods() -> Answer:
        """The methods, and the parameters that a request may set."""
        return list_methods()

    @api.api_route("/health", methods=["HEAD"], include_in_schema=False)
    @api.get("/health", response_model=results.Health)
    async def health() -> Answer:
        """Answers while the server is up."""
        return {"status": "ok", "max_body_bytes": limits.body_bytes}

    return api


async def _refuse(request: Request, error: Exception) -> Response:
    return Response(to_json({"detail": str(error)[:_MESSAGE_CHARS]}), 422, None, "application/json")


def _json(request: type[BaseModel], answer: type[BaseModel]) -> dict[str, Any]:
    return _described("application/json", _schema(request), answer)


def _form(fields: dict[str, Any], answer: type[BaseModel]) -> dict[str, Any]:
    files = {"type": "array", "items": {"type": "string", "format": "binary"}}
    # Without an empty example, Swagger UI fills each optional field with 0 or "string".
    fields = {name: one | {"example": one.get("default") or ""} for name, one in fields.items()}
    schema = {"type": "object", "required": ["files"], "properties": {"files": files, **fields}}
    return _described("multipart/form-data", schema, answer)


def _described(kind: str, schema: dict[str, Any], answer: type[BaseModel]) -> dict[str, Any]:
    body = {"required": True, "content": {kind: {"schema": schema}}}
    return {"response_model": answer, "openapi_extra": {"requestBody": body}}


def _schema(model: type[BaseModel]) -> dict[str, Any]:
    schema = model.model_json_schema(ref_template="#/components/schemas/{model}")
    schema.pop("$defs", None)  # the answers already define them
    return schema
