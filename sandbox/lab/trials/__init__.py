"""The lab's tests, one to a file. Each drives a `Session` by its controls alone."""
