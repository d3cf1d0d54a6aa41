"""The pages, in the order of the navigation."""

from visualizer.app.pages import assess, benchmark, compare, data, explore, tune

PAGES = (explore.PAGE, assess.PAGE, compare.PAGE, tune.PAGE, benchmark.PAGE, data.PAGE)
