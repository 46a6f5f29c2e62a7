"""The dotcade command. Importing it puts the other four packages on the path."""

import sys
from pathlib import Path

__version__ = "2.0.0"

_PACKAGE = Path(__file__).resolve().parent
# A wheel keeps the other four packages in _root; a checkout has them beside this one.
ROOT = _PACKAGE / "_root" if (_PACKAGE / "_root").is_dir() else _PACKAGE.parent
sys.path.insert(0, str(ROOT))
