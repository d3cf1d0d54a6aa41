"""The pages, in the order of the navigation."""

from visualizer.app.pages import assess, benchmark, compare, counts, data, explore, tune

PAGES = (explore.PAGE, counts.PAGE, assess.PAGE, compare.PAGE, tune.PAGE, benchmark.PAGE, data.PAGE)
