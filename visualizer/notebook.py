"""How a result shows in a notebook, and becomes a DataFrame."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    import pandas as pd

DataFrame: TypeAlias = "pd.DataFrame"
SHOWN_ROWS = 12


def frame(table: Mapping[str, Any] | Sequence[Mapping[str, Any]]) -> DataFrame:
    """Columns or rows as a DataFrame. pandas loads only now, since scoring does without it."""
    import pandas as pd

    return pd.DataFrame(table)


def result_html(
    title: str, rows: Sequence[Mapping[str, Any]] = (), notes: Iterable[str] = (), total_rows: int | None = None
) -> str:
    """A title, the first rows of a table and notes, all as text. `total_rows` counts rows that were not given too."""
    from html import escape  # Its table of entities is slow to load, and no command needs it.

    parts = [f"<p><strong>{escape(title)}</strong></p>"]
    if shown := rows[:SHOWN_ROWS]:
        names = dict.fromkeys(name for row in shown for name in row)
        header = "".join(f"<th>{escape(name)}</th>" for name in names)
        body = "".join(
            f"<tr>{''.join(f'<td>{escape(_cell(row.get(name)))}</td>' for name in names)}</tr>" for row in shown
        )
        parts.append(f"<table><thead><tr>{header}</tr></thead><tbody>{body}</tbody></table>")
    if (total := total_rows or len(rows)) > len(shown):
        parts.append(f"<p>The first {len(shown)} of {total:,} rows. <code>to_frame()</code> has them all.</p>")
    if items := "".join(f"<li>{escape(note)}</li>" for note in notes):
        parts.append(f"<ul>{items}</ul>")
    # Without these classes, a notebook typesets whatever stands between two dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    return f"{value:,}" if type(value) is int else str(value)
