"""Where the project's files are."""

import sysconfig
from pathlib import Path

ROOT = Path(__file__).parent.parent
LESSONS = sorted((ROOT / "notebooks").glob("[0-9][0-9]-*.ipynb"))
GTLIB = Path(sysconfig.get_path("scripts")) / "gtlib"
