"""Draw a PDF's pages as pictures, so that the browser opens no student's document.

The drawing is done by native code, so it gets a process of its own, and a time limit.
"""

import base64
import io
import json
import subprocess
import sys
from dataclasses import dataclass, field
from functools import lru_cache

MOST_PAGES, LONGER_SIDE, SECONDS = 30, 2000, 30


@dataclass(frozen=True)
class Pages:
    pictures: list[str] = field(default_factory=list)
    count: int = 0


@lru_cache(maxsize=4)
def pages_of(data_url: str) -> Pages:
    """There are no pictures if the file is damaged, has a password or takes too long."""
    try:
        content = base64.b64decode(data_url.partition(",")[2])
        # As a script, it starts without importing the package.
        command = [sys.executable, "-P", __file__]
        drawn = subprocess.run(
            command, input=content, capture_output=True, timeout=SECONDS, check=True
        )
        return Pages(**json.loads(drawn.stdout))
    except (ValueError, subprocess.SubprocessError):
        return Pages()


def _draw(content: bytes) -> Pages:
    import pypdfium2

    document, pictures = pypdfium2.PdfDocument(content), []
    document.init_forms()
    for number in range(min(len(document), MOST_PAGES)):
        page = document[number]
        picture = page.render(scale=LONGER_SIDE / max(page.get_size())).to_pil()
        picture.convert("RGB").save(stream := io.BytesIO(), "JPEG", quality=85)
        pictures.append(f"data:image/jpeg;base64,{base64.b64encode(stream.getvalue()).decode()}")
    return Pages(pictures, len(document))


if __name__ == "__main__":
    print(json.dumps(vars(_draw(sys.stdin.buffer.read()))))
