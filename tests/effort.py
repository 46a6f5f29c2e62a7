"""Ways to keep the default run short."""

from unittest.mock import patch

import pytest

from dotcade.checking.checks import check
from dotcade.checking.trial import Effort


def exhaustive(*values):
    """A case for `parametrize` that only the exhaustive run takes."""
    return pytest.param(*values, marks=pytest.mark.exhaustive)


def brief_checks():
    """Within `with`, a game's check is short. A thorough one looks long for an ending."""
    return patch.object(check, "__defaults__", (Effort(frames=150),))
