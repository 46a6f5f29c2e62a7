import os
import random

import pytest


@pytest.fixture(autouse=True)
def repeatable_tags(monkeypatch):
    monkeypatch.setattr(os, "urandom", random.Random(1).randbytes)
