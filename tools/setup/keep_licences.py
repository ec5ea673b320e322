"""Copies each package's licences to share/licenses in the conda environment that runs this.

The archive and the workbench must carry some of them, and conda's cache, which has them, may be cleaned.
"""
import json
import shutil
import sys
from pathlib import Path

for record in Path(sys.prefix, "conda-meta").glob("*.json"):
    package = json.loads(record.read_bytes())
    licences = Path(package["extracted_package_dir"], "info/licenses")
    if licences.is_dir():
        shutil.copytree(licences, Path(sys.prefix, "share/licenses", package["name"]), dirs_exist_ok=True)
