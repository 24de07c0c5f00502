"""The routes, the page and the guard as one application."""

import contextlib
import mimetypes
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

import patience
from patience.web import api, files, levels, saga, sharing, table, workbench
from patience.web.bodies import FAILURES
from patience.web.errors import answer_errors
from patience.web.guard import Guard
from patience.web.layout import routes as layouts
from patience.web.site import Site

_STATIC = Path(__file__).parent / "static"
_BUILT = Path(__file__).parents[1] / "runtime" / "built"
# Windows takes these from its registry, where they may be wrong, and browsers then refuse the files.
_MEDIA_TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml"}


def create_app(site: Site, origins: Sequence[str] = ()) -> FastAPI:
    @contextlib.asynccontextmanager
    async def with_solvers(app: FastAPI) -> AsyncIterator[None]:
        site.rate_solver.start()
        site.play_solver.start()
        try:
            yield
        finally:
            site.close()

    app = FastAPI(
        title="pairing-patience",
        summary="Deal, play and solve pairing patience games.",
        version=patience.__version__,
        lifespan=with_solvers,
        responses=FAILURES,
        docs_url=None,  # both viewers load their scripts from the network
        redoc_url=None,
    )
    app.state.site = site
    app.add_middleware(Guard, origins)
    answer_errors(app)
    for module in (api, files, layouts, levels, saga, sharing, table, workbench):
        app.include_router(module.router)
    app.include_router(levels.page_router)

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.mount("/runtime", StaticFiles(directory=_BUILT))
    return app
