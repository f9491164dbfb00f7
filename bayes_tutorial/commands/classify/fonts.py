"""Find installed fonts for the characters that matplotlib's own font lacks."""

from contextlib import suppress

from matplotlib import font_manager

DEFAULT = "DejaVu Sans"
# A Chinese character has regional shapes. These fonts draw the mainland's, without serifs.
PREFERRED = ("Noto Sans CJK SC", "Source Han Sans", "Microsoft YaHei", "PingFang SC", "Sans")


def families_for(text: str) -> tuple[list[str], set[str]]:
    """Font families to try in order, and the characters that none of them has."""
    missing = _absent(set(text), font_manager.findfont(DEFAULT))
    families = [DEFAULT]
    if missing:
        _add_fonts_installed_since_the_cache()
    for font in sorted(font_manager.fontManager.ttflist, key=_preference):
        if not missing:
            break
        if font.name in families or font.name.startswith(("Last Resort", ".")):
            continue
        face = font_manager.FontProperties(family=[font.name], weight=font.weight)
        if (still := _absent(missing, font_manager.findfont(face))) != missing:
            families.append(font.name)
            missing = still
    return families, missing


def _absent(characters: set[str], path: str) -> set[str]:
    font = font_manager.get_font(path)
    return {character for character in characters if not font.get_char_index(ord(character))}


def _preference(font: font_manager.FontEntry) -> tuple[list[bool], str]:
    return [name not in font.name for name in PREFERRED], font.name


def _add_fonts_installed_since_the_cache() -> None:
    """matplotlib lists the fonts once, so it would miss one installed on our advice."""
    known = {font.fname for font in font_manager.fontManager.ttflist}
    for path in set(font_manager.findSystemFonts()) - known:
        with suppress(OSError, RuntimeError):  # not a font that it can draw with
            font_manager.fontManager.addfont(path)
