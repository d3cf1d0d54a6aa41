"""The pages, in the order of the navigation."""

from visualizer.app.pages import assess, compare, data, explore, tune

PAGES = (explore.PAGE, assess.PAGE, compare.PAGE, tune.PAGE, data.PAGE)
