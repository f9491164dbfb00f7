"""A class with answers to mark, and the real ``mark`` command in a process of its own."""

import base64
import csv
import io
import json
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

from PIL import Image

from tests.assessment.classroom import rows_of


def hand_in(room, student, answers):
    """The file that the homework page writes. ``answers`` is by exercise."""
    content = {"bayes-tutorial-answers": 1, "student": student, "answers": answers}
    (room.inbox / f"{student}.json").write_text(json.dumps(content), encoding="utf-8")


def photo(kind="PNG", size=(300, 200), pages=1):
    first, *rest = [Image.new("RGB", size, "red") for _ in range(pages)]
    more = {"save_all": True, "append_images": rest} if rest else {}
    first.save(stream := io.BytesIO(), kind, **more)
    return stream.getvalue()


def data_url(content, kind="image/png"):
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def edit_row(course, student, exercise, **cells):
    """As a spreadsheet would."""
    rows = rows_of(path := course / "marks.csv")
    (row,) = [row for row in rows if (row["id"], row["exercise"]) == (student, exercise)]
    row.update(cells)
    with path.open("w", encoding="utf-8-sig", newline="") as stream:
        writer = csv.DictWriter(stream, row)
        writer.writeheader()
        writer.writerows(rows)


def marks_in(course):
    """The mark and the comment of each row that has one."""
    rows = [row for row in rows_of(course / "marks.csv") if row["mark"] or row["comment"]]
    return {(row["id"], row["exercise"]): (row["mark"], row["comment"]) for row in rows}


class MarkCommand:
    def __init__(self, course, port=0):
        """With the port None, the command chooses its usual one."""
        program = "from bayes_tutorial.commands import main; main()"
        options = ["--no-open"] if port is None else ["--no-open", "--port", str(port)]
        self.process = subprocess.Popen(
            [sys.executable, "-X", "utf8", "-c", program, "mark", str(course), *options],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        said = []
        while "http://" not in (line := self.process.stdout.readline()):
            said.append(line)
            assert line, "".join(said)
        self.address = line.strip()
        self.port, self.secret = urlsplit(self.address).port, urlsplit(self.address).fragment

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self.process.stdout.close()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def last_words(self):
        """Waits for it to end."""
        return self.process.communicate(timeout=120)[0]

    def request(self, path, content=None, **headers):
        """The status, the headers and the body. A header that is None is left out."""
        headers = {"Authorization": f"Bearer {self.secret}"} | headers
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        method, body = ("GET", None) if content is None else ("POST", json.dumps(content))
        connection.request(method, path, body, {k: v for k, v in headers.items() if v is not None})
        with connection.getresponse() as response:
            answer = response.status, response.headers, response.read().decode()
        connection.close()
        return answer
