import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Its variants stand in the manual, so test_cookbook.py runs it.
collect_ignore = ["cookbook.feature"]


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    """Tests neither read nor fill the user's cache."""
    os.environ["AOE3_CACHE"] = str(tmp_path_factory.mktemp("cache"))
