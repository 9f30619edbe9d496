"""Tell titles and statistics, which may be passed over, from a board with a mistake in it."""

import re

BOARD_LIKE = re.compile(
    r"(?<![\w.:-])[0-9]+(?:[ \t,;|]++[0-9]+\b){3}(?![.:][0-9])"
    r"|^\s*(?=\w{4,10}\s*$)[0-9]+[lIOo][0-9]+"
    r"|\b(?:[a-zA-Z][0-9]{1,2}\b[ ,;]*+){3}"
    r"|(?<![A-Za-z])(?=[._#-]? ?[._#-]? ?[._#-]? ?[Q♛♕])(?:[Q♛♕._#-] ?){4}(?![A-Za-z])"
)
STATISTIC = re.compile(
    r"[0-9]{1,3}(?:,[0-9]{3})+\b|[0-9]{4}([-/.])[0-9]{1,2}\1[0-9]{1,2}\b"
    r"|[0-9]{1,2}([-/.])[0-9]{1,2}\2[0-9]{4}\b|[0-9]{1,2}:[0-9]{2}:[0-9]{2}\b(?!:)"
)


def looks_like_a_board(text: str) -> bool:
    """Whether text that no grammar reads is too much like a board to pass over."""
    text = STATISTIC.sub("", text[:2000])
    words = text.replace(",", " ").split()
    small = sum(bool(re.fullmatch("[0-9]|1[0-9]", word)) for word in words)
    return small >= max(3, 0.75 * len(words)) or bool(BOARD_LIKE.search(text))
