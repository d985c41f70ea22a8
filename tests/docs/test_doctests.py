import doctest
import importlib
import pkgutil

import pytest


@pytest.mark.parametrize("package", ["duel2048.engine", "duel2048.client"])
def test_the_examples_in_docstrings_hold(package):
    modules = pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}.")
    results = [doctest.testmod(importlib.import_module(module.name), verbose=False) for module in modules]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0
