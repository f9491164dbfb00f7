"""One run of ``bayes-tutorial mark``, from opening the page to writing the grades."""

import asyncio
import signal
import socket
import threading
import webbrowser
from contextlib import suppress

import click
from filelock import FileLock, Timeout
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets

from ..folder import Course
from . import texts
from .desk import Desk
from .server import Service

LOOPBACK, USUAL_PORTS, LARGEST_REQUEST = "127.0.0.1", range(20_000, 30_000), 20 * 2**20


def run_session(course: Course, port: int | None, open_browser: bool) -> None:
    if not (course.folder / "results").is_dir():
        raise ValueError(texts.NOT_GRADED.format(folder=course.folder))
    try:
        lock = FileLock(course.folder / ".marking.lock").acquire(timeout=0)
    except Timeout:
        raise ValueError(texts.ALREADY_OPEN.format(folder=course.folder)) from None
    with lock:
        desk, sockets = Desk(course), _listening(course, port)
        service = Service(desk, sockets[0].getsockname()[1])
        with service.desk_thread, suppress(KeyboardInterrupt):
            asyncio.run(_serve(service, sockets, open_browser))
        if not service.farewell:
            click.echo(texts.UPDATING)
        click.echo(service.farewell or desk.write_reports())


def _listening(course: Course, port: int | None) -> list[socket.socket]:
    """A browser keeps unsent marks by port, so a course uses the same one whenever it can."""
    usual = USUAL_PORTS[int(course.tag, 16) % len(USUAL_PORTS)]
    for choice in [usual, 0] if port is None else [port]:
        with suppress(OSError):
            return bind_sockets(choice, LOOPBACK)
    raise ValueError(texts.PORT_TAKEN.format(port=port))


async def _serve(service: Service, sockets: list[socket.socket], open_browser: bool) -> None:
    server = HTTPServer(service.application(), max_body_size=LARGEST_REQUEST)
    server.add_sockets(sockets)
    loop = asyncio.get_running_loop()
    usual = signal.signal(
        signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(service.finished.set)
    )
    try:
        click.echo(texts.OPEN_THIS.format(address=service.address))
        click.echo(texts.HOW_TO_STOP)
        if open_browser:  # some browsers don't return until they are closed
            threading.Thread(target=webbrowser.open, args=[service.address], daemon=True).start()
        await service.finished.wait()
    finally:
        signal.signal(signal.SIGTERM, usual)
        server.stop()
        await server.close_all_connections()
