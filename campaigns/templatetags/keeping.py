"""The tags that reuse HTML, as `campaigns.web.keeping` allows."""

from typing import Any

from django import template
from django.template import Context, Node, NodeList
from django.template.base import FilterExpression, Parser, Token

from campaigns.queries.cards import Card
from campaigns.queries.posts import ShownPost
from campaigns.web.keeping import EDITIONS, SETTLED, card_key, kept, words_key

register = template.Library()


class Kept(Node):
    def __init__(self, name: str, varying: list[FilterExpression], nodelist: NodeList) -> None:
        self.name, self.varying, self.nodelist = name, varying, nodelist

    def key(self, context: Context) -> list[object]:
        return [self.name, *(value.resolve(context) for value in self.varying)]

    def render(self, context: Context) -> str:
        edition = context.get("edition")
        key = [edition, *self.key(context)] if edition else None
        return kept(EDITIONS, key, lambda: self.nodelist.render(context))


class Settled(Kept):
    def render(self, context: Context) -> str:
        return kept(SETTLED, self.key(context), lambda: self.nodelist.render(context))


@register.tag("kept")
def kept_part(parser: Parser, token: Token) -> Kept:
    """`{% kept name value... %}` is drawn once for a page's edition. The values are what changes without the lock."""
    return _parsed(Kept, parser, token)


@register.tag("settled")
def settled_part(parser: Parser, token: Token) -> Kept:
    """`{% settled name value... %}` is drawn once for its values, which must be all that it depends on."""
    return _parsed(Settled, parser, token)


@register.simple_tag(takes_context=True)
def post_words(context: Context, shown: ShownPost) -> str:
    key = words_key(shown, context["reader"], signed_in=context["user"].is_authenticated)
    return kept(SETTLED, key, lambda: _draw(context, "scenes/words.html"))


@register.simple_tag(takes_context=True)
def scene_card(context: Context, card: Card) -> str:
    speaker = card.row.post.character_id
    return kept(SETTLED, card_key(card), lambda: _draw(context, "play/card.html", card=card, speaker=speaker))


def _draw(context: Context, name: str, **values: Any) -> str:
    assert context.template
    with context.push(**values):
        return context.template.engine.get_template(name).render(context)


def _parsed(node: type[Kept], parser: Parser, token: Token) -> Kept:
    tag, name, *varying = token.split_contents()
    nodelist = parser.parse([f"end{tag}"])
    parser.delete_first_token()
    return node(name, [parser.compile_filter(value) for value in varying], nodelist)
