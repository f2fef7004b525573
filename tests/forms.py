"""Reads a page's form as a browser would send it."""

from collections import defaultdict
from html.parser import HTMLParser


class _Fields(HTMLParser):
    def __init__(self, action):
        super().__init__()
        self.action, self.values = action, defaultdict(list)
        self.inside = self.inert = False
        self.select = self.textarea = None

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        name = attributes.get("name")
        if tag == "form":
            self.inside = attributes.get("action", self.action).partition("#")[0] == self.action
        self.inert |= tag == "template"
        if not self.inside or self.inert:
            return
        ticks = attributes.get("type") in ("checkbox", "radio")
        if tag == "input" and name and (not ticks or "checked" in attributes):
            self.values[name].append(attributes.get("value", "on" if ticks else ""))
        elif tag == "select":
            self.select = name
        elif tag == "option" and self.select and ("selected" in attributes or self.select not in self.values):
            self.values[self.select] = [attributes["value"]]
        elif tag == "textarea":
            self.textarea, self.values[name] = name, [""]

    def handle_data(self, text):
        if self.textarea:
            self.values[self.textarea][0] += text.removeprefix("\n")

    def handle_endtag(self, tag):
        self.inert &= tag != "template"
        self.inside &= tag != "form"
        if tag in ("select", "textarea"):
            self.select = self.textarea = None


def fields_of(response, action):
    parser = _Fields(action)
    parser.feed(response.text)
    assert parser.values, f"the page has no form for {action}"
    return dict(parser.values)
