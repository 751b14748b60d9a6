"""The one allowance for rounding."""

TOLERANCE = 1e-12


def slack_for(*lengths: float) -> float:
    """Distances closer than this count as equal. It grows with the scene, so that units never matter."""
    return TOLERANCE * max(map(abs, lengths))
