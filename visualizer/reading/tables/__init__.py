"""Files in, batches of rows out."""
