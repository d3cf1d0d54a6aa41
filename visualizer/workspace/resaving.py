"""What becomes of a dataset when a watched submission's file is saved again."""

from dataclasses import replace

from visualizer.model.counts import GroundTruth, Submission
from visualizer.workspace.dataset import OpenDataset, is_merged
from visualizer.workspace.origin import Origin


def previous_name(name: str) -> str:
    return f"{name} (previous)"


def holds(dataset: OpenDataset, submission: Submission) -> bool:
    """Whether these counts are open, perhaps under the names of another map."""
    return any(item.runs is submission.runs and item.name == submission.name for item in dataset.submissions)


def _with_own_names(dataset: OpenDataset, truth: GroundTruth) -> GroundTruth:
    return (
        truth
        if truth.regions is dataset.truth.regions or is_merged(truth)
        else replace(truth, regions=dataset.truth.regions)
    )


def with_new_version(dataset: OpenDataset, old: Submission, new: Submission, origin: Origin | None) -> OpenDataset:
    """`new` in the place of `old`, which stays under another name."""
    if not holds(dataset, old):
        return dataset
    old, new = (replace(item, truth=_with_own_names(dataset, item.truth)) for item in (old, new))
    changed = dataset.with_submission(new, origin).with_submission(
        replace(old, name=previous_name(old.name), notices=())
    )
    return replace(changed, resaved=new.name)


def with_same_version(dataset: OpenDataset, old: Submission, new: Submission, origin: Origin | None) -> OpenDataset:
    """For a file that was saved with the counts that it had. Only its checksums and notices can be new."""
    if not holds(dataset, old):
        return dataset
    held = dataset.submission(old.name)
    if held.notices == new.notices:
        saved = dataset.with_submission(held, origin)
        return dataset if saved.origins == dataset.origins else saved
    return dataset.with_submission(replace(held, notices=new.notices), origin)


def with_fault(dataset: OpenDataset, submission: Submission, reason: str | None) -> OpenDataset:
    """Says why a submission's file cannot be read or, with None, that it can be again."""
    if not holds(dataset, submission) or dataset.unreadable.get(submission.name) == reason:
        return dataset
    reasons = {name: text for name, text in {**dataset.unreadable, submission.name: reason}.items() if text}
    return replace(dataset, unreadable=reasons)
