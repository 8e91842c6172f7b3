"""Who sent a file, going by what it says of itself: its hidden code, its ids, its account or its pages."""

from problemgen.course.handin.matching import Directory
from problemgen.course.issue.file_names import IDENTITY_PREFIX, PRACTICE_PREFIX
from problemgen.course.store.contents import IssuedSheet
from problemgen.errors import UserError
from problemgen.lms.exchange import Problem, Student, Submission
from problemgen.lms.reading.accounts import belongs_to
from problemgen.support.messages import Message, message


def owner_of(submission: Submission, directory: Directory, assignment: str) -> Student:
    if submission.identity is not None:
        if sheet := directory.with_identity(submission.identity):
            return sheet.student
        raise UserError(f"{_stranger(submission.identity, assignment)} Ask the student for the right file.")
    if not submission.identifiers and (sheet := uploader_of(submission, directory)):
        return sheet.student
    return directory.find(submission.identifiers, submission.name)


def _stranger(identity: str, assignment: str) -> str:
    if identity.startswith(PRACTICE_PREFIX):
        return "This is a practice sheet, not part of the assignment."
    if identity.startswith(f"{IDENTITY_PREFIX}{assignment}:"):
        return "This sheet's hidden code matches nobody's in the assignment."
    return "This sheet is from another assignment."


def uploader_of(finding: Submission | Problem, directory: Directory) -> IssuedSheet | None:
    owners = directory.owners(finding.account) if finding.account else []
    return directory.latest(owners[0]) if len(owners) == 1 else None


def senders_of(finding: Submission | Problem, directory: Directory) -> list[IssuedSheet]:
    """Whose file this is, where it gave no answers."""
    if known := uploader_of(finding, directory) or directory.with_identity(finding.identity):
        return [known]
    return directory.printed_on(finding.printed) if isinstance(finding, Problem) and finding.printed else []


def account_doubt(submission: Submission, student: Student, directory: Directory) -> Message | None:
    """Why work that came through an LMS may not be this student's own, if there is any doubt."""
    account = submission.account
    if not account or (own := belongs_to(account, student)):
        return None
    others = directory.owners(account)
    # Nobody can forge a PDF's code, but anyone can type a classmate's id into a table.
    if own is None and not others and submission.identity is not None:
        return None
    uploader = " or ".join(other.label for other in others) or f"'{account.name}' ({account.value})"
    return message("other-account", student.label, uploader)
