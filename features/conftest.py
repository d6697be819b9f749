"""Lets plain `pytest` run the feature files in this folder."""


def pytest_configure(config):
    config.pluginmanager.import_plugin("aoe3.scenarios.collector")
