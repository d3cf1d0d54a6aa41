"""The user's Dask cluster, which is used only when a scheduler's address is given."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from visualizer.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")
_WAIT_SECONDS = 10


@contextmanager
def connected(address: str) -> Iterator[Any]:
    try:
        import distributed
    except ImportError:
        raise InputError("`--scheduler` needs Dask. Install it with: pip install distributed") from None
    try:
        client = distributed.Client(address, timeout=_WAIT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"`--scheduler {address}`: no Dask scheduler answers there. Start one with 'dask scheduler', and give "
            "the address that it prints."
        ) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_WAIT_SECONDS)
        except TimeoutError:
            raise InputError(
                f"`--scheduler {address}`: the cluster has no workers. Start some with 'dask worker {address}'."
            ) from None
        yield client


def cluster_map(address: str, function: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """Like the built-in map. Results come in order, and each leaves the cluster once it has been taken."""
    with connected(address) as client:
        futures = client.map(function, items, pure=False)[::-1]
        while futures:
            yield futures.pop().result()
