"""What a match's score says about the difference in strength."""

import math

Z_95 = 1.96


def elo(share: float) -> float:
    """The rating difference at which a side expects this share of the points."""
    if not 0 < share < 1:
        return math.copysign(math.inf, share - 0.5)
    return 400 * math.log10(share / (1 - share))


def elo_interval(share: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which holds for a clean sweep too. Draws make it cautious."""
    weight = Z_95**2 / games
    middle = (share + weight / 2) / (1 + weight)
    reach = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return elo(middle - reach), elo(middle + reach)


def describe_elo(share: float, games: int) -> str:
    low, high = elo_interval(share, games)
    if share == 1:
        return f"above {low:+.0f} (95% confidence)"
    if share == 0:
        return f"below {high:+.0f} (95% confidence)"
    return f"{elo(share):+.0f} +/- {(high - low) / 2:.0f} (95%: {low:+.0f} to {high:+.0f})"
