"""The results that lead into follow-through, and those with which it hands an answer to a person."""

from problemgen.answers.records import Verdict

LOSES_MARKS = (Verdict.INCORRECT, Verdict.PARTIAL, Verdict.INEXACT)
# The codes for leaving an answer to a person whose decision will rest on the earlier answers.
MAY_FOLLOW, CHECK_WORKING = "may-follow", "check-working"
