"""Drive a homework page as a student does."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from tests.browser.harness import SITE

PHONE = {"viewport": {"width": 375, "height": 700}, "is_mobile": True, "has_touch": True}
LONG = {"timeout": 90_000}


class Homework:
    """The page at an address, which may be a file: one. Questions are named by their ids."""

    def __init__(self, page, address):
        self.page, self.address = page, address
        # The suite's pages are kept from every address but loopback's, and these are local too.
        page.route(lambda url: url.startswith(("file:", "blob:")), lambda route: route.continue_())
        page.goto(address)

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).click()

    def type_id(self, typed):
        self.page.get_by_label("Your student id").fill(typed)
        self.press("Continue")

    def sign_in(self, typed, shared=False):
        self.page.get_by_label("This is a shared computer").set_checked(shared)
        self.type_id(typed)
        self.page.get_by_role("heading", name="Is this you?").wait_for()
        if (again := self.page.get_by_label("Type your id again")).is_visible():
            again.fill(typed)
        self.press("Yes, show my questions")
        self.page.locator("#sheet").wait_for()
        return self

    def question(self, exercise):
        return self.page.locator(f"section[data-exercise='{exercise}']")

    def part(self, exercise, name):
        return self.question(exercise).locator(f".part [name='{name}']")

    def reading(self, exercise, name):
        return self.question(exercise).locator(f".part:has([name='{name}']) .reading")

    def answer(self, exercise, /, **parts):
        for name, text in parts.items():
            box = self.part(exercise, name)
            is_choice = box.evaluate("box => box.matches('select')")
            (box.select_option if is_choice else box.fill)(str(text))

    def text(self, exercise):
        area = self.question(exercise).locator("textarea.text")
        area.wait_for(state="attached")
        if not area.is_visible():
            self.question(exercise).locator("summary").click()
        return area

    def write(self, exercise, text):
        self.text(exercise).fill(text)

    def add_photos(self, exercise, *paths):
        self.text(exercise)
        with self.page.expect_file_chooser() as chooser:
            self.press("Add photos", self.question(exercise))
        chooser.value.set_files(paths)
        expect(self.photo_status(exercise)).not_to_have_text("Adding photos…", **LONG)

    def photo_status(self, exercise):
        return self.question(exercise).locator(".photo-status")

    def photos(self, exercise):
        return self.question(exercise).locator(".photos img")

    def code(self, exercise):
        return self.question(exercise).locator(".code textarea")

    def write_code(self, exercise, code):
        self.code(exercise).fill(code)

    def run_status(self, exercise):
        return self.question(exercise).locator(".run-status")

    def run(self, exercise):
        """Run the code, and give what the page then says."""
        self.press("Run", self.question(exercise))
        expect(self.question(exercise).locator(".stop")).to_be_hidden(**LONG)
        return self.run_status(exercise).inner_text()

    def download(self, folder):
        """Save the answer file. What the page warned of first is left in ``warnings``."""
        with self.page.expect_download(**LONG) as download:
            self.press("Download my answers")
            self.page.locator("dialog[open], #download-status a").first.wait_for(**LONG)
            self.warnings = self.page.locator("dialog[open] .lines p").all_inner_texts()
            if self.warnings:
                self.press("Download anyway")
        download.value.save_as(path := folder / download.value.suggested_filename)
        return path

    def load(self, path, choice=None):
        """Load an answer file, press ``choice`` if there is one, and give what the page says."""
        with self.page.expect_file_chooser() as chooser:
            self.press("Load an answer file")
        chooser.value.set_files(path)
        if choice:
            self.page.locator("dialog[open]").wait_for()
            self.warnings = self.page.locator("dialog .lines p").all_inner_texts()
            self.press(choice)
        expect(status := self.page.locator("#load-status")).not_to_be_empty()
        return status.inner_text()

    def leave(self, choice):
        self.press("Leave")
        self.press(choice)
        self.page.get_by_label("Your student id").wait_for()


@contextmanager
def hosted_book(cors=True, homework=None):
    """The built book's address. It allows other origins, as GitHub Pages does, unless told not to.

    The file ``homework`` is served as if it had been copied into the book's folder.
    """

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            if homework and path == "/book/homework.html":
                return str(homework)
            return super().translate_path(path[5:] if path.startswith("/book/") else "/absent")

        def end_headers(self):
            if cors:
                self.send_header("Access-Control-Allow-Origin", "*")
            super().end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=SITE)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/book/"
        finally:
            server.shutdown()
