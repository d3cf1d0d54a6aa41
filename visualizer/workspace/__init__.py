"""What one user has open: data, cached results and jobs."""
