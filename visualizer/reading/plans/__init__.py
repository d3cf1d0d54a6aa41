"""Plans: everything about a release but its noise, and the file that holds one."""
