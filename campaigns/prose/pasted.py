"""Cleans HTML that somebody pasted or sent."""

import nh3

from campaigns.prose.markup import check_length
from rules.core.typed import clean


def from_html(markup: str) -> str:
    check_length(markup)
    return nh3.clean(clean(markup), tags={"p", "br", "strong", "em"}, attributes={})
