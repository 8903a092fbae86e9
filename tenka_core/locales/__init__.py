"""The words of every language: one flat table of templates to a part."""

import json
import re
from collections.abc import Mapping
from functools import cache
from importlib import resources
from types import MappingProxyType

__all__ = ["LANGUAGES", "say", "words"]

LANGUAGES = ("en", "ja")
_BRACES = re.compile(r"\{(\w+)\}")


def words(lang: str, part: str) -> Mapping[str, str]:
    """Returns one part's templates. `ja-JP` is `ja`, and a language that we lack is English."""
    primary = lang.replace("_", "-").partition("-")[0].lower()
    return _read(primary if primary in LANGUAGES else "en", part)


@cache
def _read(lang: str, part: str) -> Mapping[str, str]:
    return MappingProxyType(json.loads((resources.files(__name__) / lang / f"{part}.json").read_bytes()))


def say(template: str, /, **values: object) -> str:
    """Returns the template with its braces filled. One pass, so braces inside a value stay as they are."""
    return _BRACES.sub(lambda found: str(values.get(found[1], found[0])), template)
