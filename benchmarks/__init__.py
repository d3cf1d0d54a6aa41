"""Speed, each figure beside its baseline."""
