"""Running the project: the `serve` and `worker` commands, and what stands in front of Django."""
