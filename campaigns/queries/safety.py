from campaigns.models.safety import Boundary
from campaigns.visibility import Reader
from rules.core.typed import fold


def lines_and_veils(reader: Reader) -> list[Boundary]:
    """In alphabetical order, since the order in which they came could say whose they are."""
    return sorted(reader.boundaries(), key=lambda boundary: (boundary.kind, fold(boundary.text)))
