"""The pages, in the order of the navigation."""

from visualizer.app.pages import explore

PAGES = (explore.PAGE,)
