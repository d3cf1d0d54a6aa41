"""Each default, stated once for the commands, the library and the app. The metric's are in `Parameters`."""

MAX_RECORDS = 20
SEED = 0
TRUST = 0.65
TOTAL_TOLERANCE = 0.25
MEASURE = "pie"
REPAIR = "auto"
MECHANISM = "laplace"
EPSILONS = (1.0, 2.0, 10.0)

PLAN_EPSILONS = (0.5, 1.0, 2.0, 5.0, 10.0)
GOAL = 0.8
MERGE = "both"

MAP_TRIALS = 10
RANGE_TRIALS = 20
RANGE_EPSILON = 0.1
SCALES = (1000, 100_000)
DOMAIN = 1024
NORM = "l2"
