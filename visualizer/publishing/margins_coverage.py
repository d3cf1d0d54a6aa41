"""What a release may say about its margins."""


def coverage_sentence(mechanism: str) -> str:
    return (
        f"The margins come from simulating {mechanism} on made-up data like this release. They aim to cover 9 in 10 "
        "true values, and are not a guarantee."
    )
