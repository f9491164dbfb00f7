"""Some zip tools write names in the local code page, and don't say so."""

import re
import unicodedata
from collections.abc import Collection, Sequence

UTF8, CHINESE, WESTERN = "utf-8", "gb18030", "cp437"  # GB18030 includes GBK
TWO_HANZI = re.compile("[\u4e00-\u9fff]{2}")
FOREIGN_RUN = re.compile(r"[^\x00-\x7f]+")


def decoded_names(names: Sequence[bytes], people: Collection[str] = ()) -> list[str]:
    """The names of one archive, judged together, since a short GBK name may be valid UTF-8 too.

    The reading that mentions more of ``people`` wins.
    """
    foreign = b"\n".join({part for n in names for part in n.split(b"/") if not part.isascii()})
    readings = {code: text for code in _likeliest_first(foreign) if (text := _read(foreign, code))}
    chosen = max(readings, key=lambda code: _mentions(readings[code], people), default=UTF8)
    return [_one_name(name, chosen) for name in names]


def _likeliest_first(names: bytes) -> list[str]:
    as_utf8, is_common_chinese = _read(names, UTF8), bool(_read(names, "gb2312"))
    if as_utf8:
        is_misread = is_common_chinese and not all(map(_is_word, FOREIGN_RUN.findall(as_utf8)))
        return [CHINESE, UTF8] if is_misread and not TWO_HANZI.search(as_utf8) else [UTF8, CHINESE]
    # An accent and the letter after it also pass for one rare Chinese character, but not for two.
    if is_common_chinese or TWO_HANZI.search(_read(names, CHINESE)):
        return [CHINESE, WESTERN]
    return [WESTERN, CHINESE]


def _is_word(run: str) -> bool:
    """Misread Chinese mixes alphabets, signs and letter cases."""
    alphabets = {unicodedata.name(letter, "?").split()[0] for letter in run}
    is_oddly_cased = run[1:] != run[1:].lower() and not run.isupper()
    return len(run) == 1 or (len(alphabets) == 1 and run.isalpha() and not is_oddly_cased)


def _mentions(text: str, people: Collection[str]) -> int:
    words = {word for name in people for word in name.split() if not word.isascii()}
    return sum(len(word) for word in words if word in text)


def _one_name(name: bytes, encoding: str) -> str:
    """A file that another tool added may be in another encoding than the rest."""
    as_utf8 = _read(name, UTF8)
    if as_utf8 and (encoding == WESTERN or TWO_HANZI.search(as_utf8)):
        return as_utf8
    if encoding == WESTERN and TWO_HANZI.search(as_chinese := _read(name, CHINESE)):
        return as_chinese
    return _read(name, encoding) or name.decode(WESTERN)


def _read(name: bytes, encoding: str) -> str:
    try:
        return name.decode(encoding)
    except UnicodeDecodeError:
        return ""
