"""The data that the app starts with. It stays as it was read, since each view of the app groups it anew."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from visualizer import limits
from visualizer.errors import InputError
from visualizer.library.keywords import Keywords
from visualizer.workspace.dataset import OpenDataset
from visualizer.workspace.loading import open_dataset, sample_dataset
from visualizer.workspace.saved_work.contents import SavedView
from visualizer.workspace.saved_work.unpacking import open_work
from visualizer.workspace.upload_folder import UploadFolder
from visualizer.workspace.upload_names import without_upload_folders
from visualizer.workspace.uploads import Uploads


def files_to_serve(truth: str | None, submissions: list[str], keywords: Keywords) -> OpenDataset:
    """A ground truth and its submissions or, with no truth, the built-in sample."""
    settings = keywords.for_opening()
    return sample_dataset(*settings) if truth is None else open_dataset(truth, submissions, *settings, for_views=True)


@contextmanager
def work_to_serve(path: Path) -> Iterator[tuple[OpenDataset, SavedView]]:
    """Saved work, whose files stay unpacked in a private folder until the block ends."""
    folder = UploadFolder()
    try:
        yield open_work(path, Uploads(Path(folder.name)), limits.UNPACKED_BYTES)
    except InputError as error:
        raise InputError(without_upload_folders(error.marked)) from error
    finally:
        folder.cleanup()


def example_to_serve(name: str, keywords: Keywords, progress: Callable[[str, int, int | None], None]) -> OpenDataset:
    """A real example, whose files are fetched if the cache lacks them."""
    from visualizer.examples.fetching import cached, fetch

    fetch(name, None, progress)
    options, parameters = keywords.for_opening()
    options = replace(options, codebook=str(cached(name, "codebook")[0]))
    dataset = open_dataset(cached(name, "truth")[0], cached(name, "submission"), options, parameters, for_views=True)
    return replace(dataset, title=name.replace("-", " ").title())
