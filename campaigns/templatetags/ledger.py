from django import template

from rules.ledger.keys import fingerprint

register = template.Library()
register.filter("fingerprint", fingerprint)
