"""The application factory."""

from fastapi import APIRouter, FastAPI, Response
from fastapi.responses import RedirectResponse

from .background import running
from .errors import handle_errors, respond
from .idle import Activity
from .middleware import Caching, Compression, Policy
from .routes import (
    about,
    api_analysis,
    api_code,
    api_files,
    api_isa,
    browse,
    changes,
    code,
    compare,
    diff,
    editor,
    edits,
    files,
    function,
    home,
    run,
)
from .settings import Settings
from .site import Site
from .transit import Transit
from .turns import Lanes
from .work import Tracking, Work

_ROUTERS: list[APIRouter] = [
    code.router,
    home.router,
    browse.router,
    compare.router,
    changes.router,
    api_code.router,
    api_isa.router,
    about.router,
    edits.router,
    editor.router,
    files.router,
    function.router,
    api_files.router,
    api_analysis.router,
    diff.router,
    run.router,
]


def create_app(settings: Settings | None = None) -> FastAPI:
    site = Site(settings or Settings.from_environment())
    app = FastAPI(
        title="isaview",
        summary="A viewer and encoding explorer for GPU machine code",
        version="1",
        lifespan=running,
        docs_url=None,  # FastAPI's own pages load scripts from another origin
        redoc_url=None,
        # Spans, metrics and logs would hold queries, bodies and the tokens of uploads.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.site, app.state.lanes = site, Lanes(site.settings.wait_seconds)
    app.state.activity, app.state.work = Activity(), Work()
    app.add_middleware(Caching)
    app.add_middleware(Compression)
    app.add_middleware(Transit, respond=respond)
    app.add_middleware(Tracking, work=app.state.work)
    app.add_middleware(Policy, prefix=site.settings.root_path, activity=app.state.activity)
    handle_errors(app)
    for router in _ROUTERS:
        app.include_router(router)

    @app.get("/static/{version}/{name:path}", include_in_schema=False)
    async def static(version: str, name: str) -> Response:
        return site.assets.response(version, name)

    @app.get("/favicon.ico", include_in_schema=False)
    async def icon() -> Response:
        """Browsers ask for it beside JSON and SVG, which cannot name another."""
        return RedirectResponse(site.url(site.assets.path("icon.svg")))

    @app.get("/healthz", summary="Answers once the catalog is open")
    async def health(response: Response) -> dict[str, str]:
        response.headers["Cache-Control"] = "no-store"
        return {"status": "ok"}

    return app
