"""Which run is better? Rankings, pairs, leaderboards and versions."""
