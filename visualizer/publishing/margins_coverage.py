"""What a release may say about its margins. The figures are those in docs/margins.md, and tell nothing of its data."""

# The lowest and highest percentage covered, over the size classes of counts and totals, at epsilon 1 and 10.
COVERED = {
    "laplace": (82, 100),
    "pooled": (75, 99),
    "shrinkage": (83, 98),
    "capped": (89, 99),
    "public-prior": (80, 98),
    "adaptive": (89, 98),
}
_CAUTIONS = {
    "pooled": "This method does not measure change within a year, so a count that swings can be far off.",
    "capped": "The people in those trials were simulated. Where a few have many records, counts can be further off.",
    "public-prior": "This method does not measure the mix of types, so a type that has changed can be far outside its "
    "margin.",
}


def coverage_sentence(mechanism: str) -> str:
    lowest, highest = COVERED[mechanism]
    trials = (
        "The margins are simulated, and aim to hold 9 in 10 true numbers. In trials on public data at epsilon 1 and "
        f"10, they held {lowest}% to {highest}% on average, depending on the data and the size of the number. They "
        "were tuned on some of that data, and can hold far fewer where the noise is much larger than the counts."
    )
    return f"{trials} {_CAUTIONS.get(mechanism, '')}".strip()
