"""Fill the XML templates. Every value in them is text, HTML included."""

import re
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

_TEMPLATES = Environment(
    loader=PackageLoader(str(__package__)),
    autoescape=True,
    finalize=lambda value: NOT_IN_XML.sub(" ", str(value)),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def document(template: str, **content: Any) -> bytes:
    return _TEMPLATES.get_template(f"{template}.xml").render(content).encode()
