"""Names and titles as the relay takes them and as notices show them. client/table/names.js does the same for pages."""

import unicodedata
from collections.abc import Sequence

import regex

from tenka_core import clean_name
from tenka_core.locales import say, words

#: The most UTF-16 units in a name, as the rules have it.
_NAME_UNITS = 20
_SPACES = regex.compile(r"[\t-\r\p{Z}\ufeff]+")
#: Characters that draw nothing. The blank Braille cell is not in Unicode's list of them.
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cc}\u2800]")
_BLANK = regex.compile(r"[\p{M} ]*")
#: Characters that change the direction of the text around them, or end a paragraph and with it any isolation.
_DIRECTION_CONTROLS = regex.compile(r"[\p{Bidi_Control}\p{Cc}]")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Bidi_Class=AN}]")
#: Cyrillic, Greek and kanji, and the Latin letter or katakana that each passes for in one case or the other.
_LOOK_ALIKES = str.maketrans(
    "авекмнорстухіјѕαβεζηικμνορτυχ一力工口二夕卜八",
    "abekmhopctyxijsabezhikmnoptyxーカエロニタトハ",
)


def cut_name(text: str) -> str:
    """Returns a name as it is stored, never cut inside an emoji, a flag or an accented letter."""
    tidy = _SPACES.sub(" ", text).strip(" ")[: 2 * _NAME_UNITS]
    kept = ""
    for grapheme in regex.findall(r"\X", tidy):
        if len((kept + grapheme).encode("utf-16-le", "surrogatepass")) > 2 * _NAME_UNITS:
            break
        kept += grapheme
    return clean_name(kept)


def tidy_title(text: str) -> str | None:
    """Returns a room's title as it is stored: one line, or None if it would show nothing."""
    line = _SPACES.sub(" ", _DIRECTION_CONTROLS.sub("", _SPACES.sub(" ", text))).strip(" ")
    return None if _BLANK.fullmatch(_visible_part(line)) else line


def look_of(name: str) -> str:
    """Returns a key that is equal for names that a reader would take for each other."""
    return _visible_part(unicodedata.normalize("NFKC", _visible_part(name))).lower().translate(_LOOK_ALIKES)


def isolate(text: str) -> str:
    """Returns a user's line in a form that can't reorder the sentence around it, in plain text or in HTML.

    Direction controls are dropped, and right-to-left text is put between FIRST STRONG ISOLATE and POP
    DIRECTIONAL ISOLATE.
    """
    plain = _DIRECTION_CONTROLS.sub("", text)
    return f"\u2068{plain}\u2069" if _RIGHT_TO_LEFT.search(plain) else plain


def shown_names(names: Sequence[str], lang: str = "en") -> list[str]:
    """Returns a table's names, isolated. A blank one is "Player 3", and a second Ann is "Ann (2)"."""
    filled = [
        say(words(lang, "game")["player"], n=seat + 1) if _BLANK.fullmatch(_visible_part(name)) else name
        for seat, name in enumerate(names)
    ]
    looks, shown = [look_of(name) for name in filled], []
    for seat, name in enumerate(filled):
        suffix = ""
        if looks[seat] in looks[:seat]:
            suffix = next(f" ({n})" for n in range(2, len(names) + 2) if f"{looks[seat]} ({n})" not in looks)
            looks[seat] += suffix
        shown.append(isolate(name) + suffix)
    return shown


def _visible_part(name: str) -> str:
    return _SPACES.sub(" ", _INVISIBLE.sub("", _SPACES.sub(" ", name))).strip(" ")
