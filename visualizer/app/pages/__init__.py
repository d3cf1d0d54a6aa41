"""The pages, in the order of the navigation."""

from visualizer.app.pages import assess, benchmark, compare, counts, data, explore, plan, tune

PAGES = (explore.PAGE, counts.PAGE, assess.PAGE, compare.PAGE, plan.PAGE, data.PAGE, tune.PAGE, benchmark.PAGE)
