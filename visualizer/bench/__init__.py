"""The DPBench method: a data generator, a runner and statistics."""
