import pytest
from django.conf import settings


@pytest.fixture(scope="module")
def stack(request):
    """The real stack where there is one, since only it has the writer."""
    return request.getfixturevalue("embedded" if settings.EMBEDDED else "cluster")
