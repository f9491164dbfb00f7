"""Serve the marking page to one person's browser, and to no other page in it."""

import asyncio
import json
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tornado.web import Application, HTTPError, RequestHandler

from ..pages import as_html
from ..scoring import grade_of
from .changes import Change
from .desk import Desk, in_words
from .sheet import sheet

HERE = Path(__file__).parent
FILES = {
    path.name: path for path in [*(HERE / "page").iterdir(), HERE.parent / "templates/reading.css"]
}
# Stated here, since the registry of Windows often has the wrong type for a script.
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
HEADERS = {
    # MathML is laid out by style attributes, which can load nothing under this policy.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; "
        "img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


@dataclass
class Service:
    """The secret travels in a header, since a cookie would go to every port of this computer."""

    desk: Desk
    port: int
    secret: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    finished: asyncio.Event = field(default_factory=asyncio.Event)
    farewell: str = ""
    desk_thread: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1))

    @property
    def host(self) -> str:
        return f"127.0.0.1:{self.port}".removesuffix(":80")

    @property
    def address(self) -> str:
        return f"http://{self.host}/#{self.secret}"

    def application(self) -> Application:
        handlers = {
            "/api/sync": Sync,
            "/api/sheet": Sheet,
            "/api/preview": Preview,
            "/api/reports": Reports,
            "/(.*)": PageFile,
        }
        routes: Any = [(path, handler, {"service": self}) for path, handler in handlers.items()]
        return Application(routes, log_function=lambda _: None)


class Guarded(RequestHandler):
    def initialize(self, service: Service) -> None:
        self.service, self.desk = service, service.desk

    def set_default_headers(self) -> None:
        for name, value in HEADERS.items():
            self.set_header(name, value)

    def prepare(self) -> None:
        """Another site's name can be made to point here, so the name is checked too."""
        headers, origin = self.request.headers, f"http://{self.service.host}"
        if headers.get("Host") != self.service.host or headers.get("Origin", origin) != origin:
            raise HTTPError(403)


class PageFile(Guarded):
    """These hold nothing about the course."""

    def get(self, name: str) -> None:
        if not (path := FILES.get(name or "index.html")):
            raise HTTPError(404)
        self.set_header("Content-Type", f"{TYPES[path.suffix]}; charset=utf-8")
        self.write(path.read_bytes())


class Call(Guarded):
    def prepare(self) -> None:
        super().prepare()
        offered = self.request.headers.get("Authorization", "").encode()
        if not secrets.compare_digest(offered, f"Bearer {self.service.secret}".encode()):
            raise HTTPError(403)

    async def post(self) -> None:
        try:
            self.write(await self.answer(json.loads(self.request.body)))
        except (ValueError, OSError, LookupError, TypeError, RecursionError) as error:
            self.set_status(400)
            self.write({"problem": in_words(error)})

    async def answer(self, asked: Any) -> dict[str, Any]:
        raise NotImplementedError

    async def at_the_desk(self, work: Callable[[], Any]) -> Any:
        return await asyncio.wrap_future(self.service.desk_thread.submit(work))


class Sync(Call):
    async def answer(self, asked: Any) -> dict[str, Any]:
        changes = list(map(Change.read, asked["changes"]))
        settled = [(student, exercise) for student, exercise in asked["settled"]]

        def exchange() -> dict[str, Any]:
            self.desk.enter(changes, settled)
            return self.desk.news(asked["since"])

        return await self.at_the_desk(exchange)


class Sheet(Call):
    async def answer(self, asked: Any) -> dict[str, Any]:
        """It only reads, so it need not wait for a save."""
        desk, student = self.desk, self.desk.rows[asked["student"]].student
        return await asyncio.to_thread(
            lambda: sheet(grade_of(desk.course, student, desk.marks), asked["exercise"])
        )


class Preview(Call):
    async def answer(self, asked: Any) -> dict[str, Any]:
        return {"html": as_html(str(asked["comment"]))}


class Reports(Call):
    async def answer(self, asked: Any) -> dict[str, Any]:
        is_last = asked["finish"]
        outcome = await self.at_the_desk(self.desk.write_reports)
        if is_last:
            self.service.farewell = outcome
        return {"outcome": outcome}

    def on_finish(self) -> None:
        if self.service.farewell:
            self.service.finished.set()
