"""One module for each scenario of the catalogue, each with an async `run(rig, **sizes)`."""
