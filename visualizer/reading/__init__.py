"""Files in, validated counts and shapes out."""
