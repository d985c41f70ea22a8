"""The REST API: one module for each resource. Views parse, call one function and render."""
