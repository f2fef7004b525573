"""Every route of the site, from the URL table."""

import itertools
import re

from django.urls import URLResolver, get_resolver

PARAMETER = re.compile(r"([\w.-]*)/?<(?:\w+:)?(\w+)>")


def routes(patterns=None, prefix="/"):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        path = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, path)
        elif "(?P<" not in path:  # allauth's link from a reset email, which has no table behind it
            yield path


def addresses(route, known):
    """The route with each parameter filled from `known`, by the segment before it: `known["scenes"]` for a scene."""
    segments = [match[1] for match in PARAMETER.finditer(route)]
    unknown = [segment for segment in segments if segment not in known]
    assert not unknown, f"plant something under {unknown}, so that {route} is tried"
    for values in itertools.product(*(known[segment] for segment in segments)):
        filling = iter(values)
        yield re.sub(r"<[^>]+>", lambda _parameter, filling=filling: str(next(filling)), route)
