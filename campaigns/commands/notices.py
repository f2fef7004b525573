from campaigns.models import Submission
from campaigns.visibility import Reader


def announce(reader: Reader, submission: Submission) -> None:
    """Runs last in the transaction of every request of play."""
