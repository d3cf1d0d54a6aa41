"""NIST's Pie Chart metric: its parameters, its kernel and the scorecard."""
