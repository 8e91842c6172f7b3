"""Where prose has its formulas, its code and its escaped characters."""

import re

SPAN = re.compile(
    r"""\\. | (?P<ticks>`+).+?(?P=ticks)
    | \$\$(?P<display>(?:\\.|[^\\$])+)\$\$(?P<stop>[.,;:]?)
    | \$(?!\d[^$]*(?:\s\$[^\s.,;:)]|\$\d))(?P<inline>(?:\\.|[^\\$\n]|\n(?!\s*\n))+)\$""",
    re.VERBOSE | re.DOTALL,
)
