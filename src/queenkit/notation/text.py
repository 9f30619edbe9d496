"""From bytes to plain text, undoing what editors, blogs and terminals do to a board."""

import re
import unicodedata
from typing import BinaryIO

import webencodings

from queenkit.errors import InputError, quoted

MOST_BYTES = 1 << 30
TOO_LONG = f"The input is over the limit of {MOST_BYTES >> 20:,} MB: split it into smaller files."

PLAIN = {
    **dict.fromkeys("“”„‟″«»", '"'),
    **dict.fromkeys("‘’‚‛′`", "'"),
    **dict.fromkeys("│┃║┆┊╎¦", "|"),
    **dict.fromkeys("【〔「『", "["),
    **dict.fromkeys("】〕」』", "]"),
    **dict.fromkeys("、،", ","),
    **dict.fromkeys("−‐‑–—", "-"),
    **dict.fromkeys("\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f", ""),
}
COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def decoded(stream: BinaryIO, encoding: str) -> str:
    """A byte order mark overrides the encoding, as on the web. Nothing is guessed."""
    data = stream.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise InputError(TOO_LONG)
    try:
        text: str = webencodings.decode(data, encoding, errors="strict")[0]
    except LookupError:
        raise InputError(f"{quoted(encoding)} is not an encoding; try utf-16 or cp1252.") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"Line {line}: this is not {error.encoding} text; name its encoding with --encoding."
        ) from None
    return text


def normalised(text: str) -> str:
    """Full-width forms, curled quotes and `…` become ASCII, and every line ends in a line feed."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(str.maketrans(PLAIN)))
    if "\x1b" in text:
        text = COLOUR.sub("", text)
    for ending in ("\r\n", "\r", "\f", "\v", "\x1a"):
        text = text.replace(ending, "\n")
    return text
