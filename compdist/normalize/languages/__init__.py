"""The table of languages. Where several rows name one suffix, the first is the default."""

from compdist.normalize.languages import general, machines, others, web

LANGUAGES = (*general.ROWS, *web.ROWS, *machines.ROWS, *others.ROWS)
