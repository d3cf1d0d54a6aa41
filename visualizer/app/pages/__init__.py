"""The pages, in the order of the navigation."""

from visualizer.app.pages import data, explore

PAGES = (explore.PAGE, data.PAGE)
