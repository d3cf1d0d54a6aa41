"""Who leads under which view, and in how many regions."""

from collections.abc import Mapping, Sequence

from visualizer.comparison.standings import Board
from visualizer.wording import counted, listed


def views_headline(board: Board, names: Mapping[str, str] | None = None) -> str:
    """Say who is first in which view. `names` replaces the keys of the board's columns in the sentence."""
    wins, views = board.wins(), len(board.contested)
    if not wins:
        return "No run is alone in first place in any view" if views else "No view has two runs to rank"
    if len(wins) > 1:
        said = [
            f"{board.titles[run]} is first in {listed([(names or {}).get(key, key) for key in keys], 3)}"
            for run, keys in list(wins.items())[:3]
        ]
        more = f"; {counted(len(wins) - 3, 'other run')} in others" if len(wins) > 3 else ""
        if shared := views - sum(map(len, wins.values())):
            more += f"; first place is shared in {counted(shared, 'view')}"
        return f"The winner depends on the view: {'; '.join(said)}{more}"
    ((run, won),) = wins.items()
    if len(won) < views:
        return f"{board.titles[run]} is first in {len(won)} of {views} views, and first place is shared in the rest"
    where = {1: "the one view", 2: "both views"}.get(views, f"all {views} views")
    return f"{board.titles[run]} is first in {where}" + (" with runs to rank" if views < len(board.columns) else "")


def regions_headline(titles: Sequence[str], won: Sequence[int], regions: int, noun: str) -> str:
    ranked = sorted((pair for pair in zip(titles, won, strict=True) if pair[1]), key=lambda pair: -pair[1])
    if not ranked:
        return f"No run is alone in first place in any {noun}"
    (title, most), *others = ranked
    share = "all" if most == regions > 1 else f"{most:,} of"
    rest = "".join(f", {other} in {number:,}" for other, number in others[:2])
    if tied := sum(number == others[1][1] for _, number in others[2:]):
        rest += f", as {'is' if tied == 1 else 'are'} {tied:,} more"
    said = f"{title} is first in {share} {counted(regions, noun)}{rest}"
    shared = regions - sum(won)
    # Runs that tie with each other win nowhere alone, though they may be the best nearly everywhere.
    if shared > most:
        return f"First place is shared in {shared:,} of {counted(regions, noun)}. {title} is first in {most:,}{rest}"
    return said + (f", and first place is shared in {shared:,}" if shared else "")
