"""What one run's scores say: causes, close calls, blank pies, yardsticks and missing noise."""
