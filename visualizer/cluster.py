"""The user's Dask cluster, which is used only when a scheduler's address or a client is given."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

from visualizer.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")
_WAIT_SECONDS = 10


class DaskClient(Protocol):
    """A `distributed.Client`, named so that Dask need not be installed."""

    def get_executor(self) -> Any: ...


Scheduler = str | DaskClient


@contextmanager
def connected(address: Scheduler) -> Iterator[Any]:
    """A client of the user's own is left open, and its cluster may still be starting workers."""
    try:
        import distributed
    except ImportError:
        raise InputError("`--scheduler` needs Dask. Install it with: pip install distributed") from None
    if isinstance(address, distributed.Client):
        if address.status != "running":
            raise InputError("`--scheduler`: this Dask client is closed. Give one that is running.")
        yield address
        return
    if not isinstance(address, str):
        raise InputError(f"`--scheduler` must be an address or a Dask Client, not {address!r}.")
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


def cluster_map(address: Scheduler, function: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """Like the built-in map. Results come in order, and each leaves the cluster once it has been taken."""
    with connected(address) as client:
        futures = client.map(function, items, pure=False)[::-1]
        while futures:
            yield futures.pop().result()
