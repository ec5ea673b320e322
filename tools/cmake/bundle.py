"""bundle.py PREFIX BIN LIB SHARE: gives an installed program its libraries, and their licences.

They come from the conda environment that runs this.
"""
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ENVIRONMENT = Path(sys.prefix).resolve()
COMPILED_IN = {"cli11", "eigen", "libboost-headers", "nlohmann_json", "tomlplusplus", "xbyak"}
GCC_LICENCES = {"gcc-libs", "libstdc++"}  # GCC's packages install these themselves, under other names.


def libraries_of(program: Path) -> dict[str, Path]:
    """By the name that it is loaded under. glibc's own are not in the environment, and stay behind."""
    listed = subprocess.run(["ldd", program], check=True, capture_output=True, text=True,
                            env=os.environ | {"LD_LIBRARY_PATH": str(ENVIRONMENT / "lib")}).stdout
    found = {name: Path(path).resolve() for name, path in re.findall(r"(\S+) => (/.*) \(0x", listed)}
    return {name: path for name, path in found.items() if path.is_relative_to(ENVIRONMENT)}


def packages_with(files: set[Path]) -> set[str]:
    names = {str(file.relative_to(ENVIRONMENT)) for file in files}
    records = (json.loads(path.read_bytes()) for path in (ENVIRONMENT / "conda-meta").glob("*.json"))
    return {record["name"] for record in records if names.intersection(record["files"])}


def load_only_from(folder: Path, binary: Path) -> None:
    """Unlike RUNPATH, RPATH wins over LD_LIBRARY_PATH, where a cluster's modules put an older libstdc++."""
    path = f"$ORIGIN/{os.path.relpath(folder, binary.parent)}"
    subprocess.run([ENVIRONMENT / "bin/patchelf", "--force-rpath", "--set-rpath", path, binary], check=True)


def main() -> None:
    programs, lib, share = (Path(sys.argv[1], folder) for folder in sys.argv[2:])
    program, carried = programs / "oddsmith", lib / "oddsmith"
    libraries = libraries_of(program)
    carried.mkdir(parents=True, exist_ok=True)
    for name, source in libraries.items():
        (carried / name).unlink(missing_ok=True)  # A running program may have it mapped.
        subprocess.run([ENVIRONMENT / "bin/strip", "--strip-debug", "-o", carried / name, source], check=True)
        load_only_from(carried, carried / name)
    load_only_from(carried, program)
    for package in packages_with(set(libraries.values())) | COMPILED_IN | GCC_LICENCES:
        licences = ENVIRONMENT / "share/licenses" / package
        if licences.is_dir():
            shutil.copytree(licences, share / "oddsmith/licences" / package, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
