"""A file that was handed in beside the answers, or instead of them, as the marker will see it."""

import base64

from charset_normalizer import from_bytes

from .handouts import as_text
from .work import WrittenAnswer, fenced, joined, printable

# By their first bytes, since a name can say anything.
SIGNATURES = {
    "image/png": (0, b"\x89PNG"),
    "image/jpeg": (0, b"\xff\xd8\xff"),
    "image/gif": (0, b"GIF8"),
    "image/webp": (8, b"WEBP"),
    "application/pdf": (0, b"%PDF"),
}
TEXT_ENDINGS = (".txt", ".md", ".py", ".tex")
SHOWN = "The file {name}."
NOT_SHOWN = "The file {name} can't be shown here. Open it among the submissions."


def attachment(name: str, content: bytes) -> WrittenAnswer:
    shown = SHOWN.format(name=as_text(name))
    for kind, (start, signature) in SIGNATURES.items():
        if content.startswith(signature, start):
            picture = f"data:{kind};base64,{base64.b64encode(content).decode()}"
            return WrittenAnswer("", [picture]).under(shown)
    if name.lower().endswith(TEXT_ENDINGS) and (text := from_bytes(content[:200_000]).best()):
        return joined([fenced(printable(str(text)))]).under(shown)
    return WrittenAnswer().under(NOT_SHOWN.format(name=as_text(name)))
