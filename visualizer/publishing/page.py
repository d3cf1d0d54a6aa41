"""A release's public page: one offline file, for residents."""

from visualizer.publishing import page_words
from visualizer.publishing.page_data import page_data
from visualizer.publishing.release import Release
from visualizer.report.single_file import MAP_SCRIPTS, packed, single_file
from visualizer.resources import joined_assets

# The pie and the trend are plain SVG, since Plotly would add 5 MB to a page that is read on phones.
_OWN_SCRIPTS = tuple(f"public/{name}.js" for name in ("parts", "answer", "pie", "trend", "map", "page"))


def public_page(release: Release) -> str:
    """The same release gives the same text. Of the atlas, only the shapes and their names are used."""
    data = page_data(release)
    has_map = data["shapes"] is not None
    widgets = ("base.js", "controls.js", "find.js", *(MAP_SCRIPTS if has_map else ()), "report/unpack.js")
    return single_file(
        "public/page.html",
        joined_assets("base.css", "map.css", "public/page.css"),
        [joined_assets(*widgets, *_OWN_SCRIPTS)],
        data=packed(data),
        has_map=has_map,
        find_noun=data["findNoun"],
        everywhere=data["everywhere"],
        regions=release.regions,
        periods=release.periods,
        title=page_words.title(release),
        scope=page_words.scope(release),
        publisher=release.plan.publisher,
        description=release.plan.description,
        growth=page_words.growth(release),
        counting=[*page_words.counting(release.plan), *page_words.weeks(release)],
        accuracy=page_words.accuracy(release),
        privacy=page_words.privacy(release),
        type_groups=page_words.type_groups(release.plan),
        trend_footnote=page_words.trend_footnote(release.plan),
        pie_footnote=page_words.pie_footnote(release.plan),
        statement=release.statement,
    )
