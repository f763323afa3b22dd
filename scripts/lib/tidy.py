"""Runs clang-tidy over the given folders, in batches, skipping batches that have passed as they are.

A batch is what the build compiles as one translation unit. Its key is the content of its sources, of the project
headers they reach, the compiler flags, the configuration and the tool's version.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TIDY = "clang-tidy-22"
CONFIG = ROOT / ".clang-tidy"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "scalewright" / "tidy"
PROJECT_INCLUDE = re.compile(r'^#include "([^"]+\.h)"', re.MULTILINE)
UNITY_INCLUDE = re.compile(r'^#include "([^"]+\.cpp)"', re.MULTILINE)
GCC_ONLY_FLAGS = {"-fpch-preprocess", "-Winvalid-pch", "-Wno-restrict", "-Wno-subobject-linkage", "-Werror"}


@dataclass(frozen=True)
class Batch:
    name: str
    flags: tuple[str, ...]
    sources: tuple[Path, ...]


def clang_flags(command: str) -> tuple[str, ...]:
    """The flags of a compile command, without its files and GCC's precompiled header."""
    words = iter(shlex.split(command)[1:])
    flags = []
    for word in words:
        if word in ("-o", "-c", "-include"):
            next(words)
        elif word not in GCC_ONLY_FLAGS:
            flags.append(word)
    return tuple(flags)


def sources_of(unit: Path) -> tuple[Path, ...]:
    """The files that one of CMake's unity sources includes, or else the file itself."""
    names = UNITY_INCLUDE.findall(unit.read_text()) if unit.parent.name == "Unity" else [unit]
    return tuple(sorted(Path(name).resolve() for name in names))


def find_batches(build: Path, folders: list[Path]) -> list[Batch]:
    batches = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        sources = sources_of(Path(entry["file"]))
        if any(source.is_relative_to(folder) for source in sources for folder in folders):
            name = " ".join(sorted({str(source.parent.relative_to(ROOT)) for source in sources}))
            batches.append(Batch(name, clang_flags(entry["command"]), sources))
    built = {source for batch in batches for source in batch.sources}
    unbuilt = [source for folder in folders for source in folder.rglob("*.cpp") if source not in built]
    if unbuilt or not built:
        sys.exit(f"Not in the build, so clang-tidy cannot check it: {unbuilt or folders}. Run scripts/test first.")
    return batches


def reached_files(sources: tuple[Path, ...]) -> list[Path]:
    reached = set(sources)
    pending = list(sources)
    while pending:
        headers = {ROOT / name for name in PROJECT_INCLUDE.findall(pending.pop().read_text())} - reached
        reached |= headers
        pending += headers
    return sorted(reached)


def content_key(batch: Batch, tool_version: bytes) -> str:
    digest = hashlib.sha256(tool_version + " ".join(batch.flags).replace(str(ROOT), "").encode())
    for file in [CONFIG, Path(__file__).resolve(), *reached_files(batch.sources)]:
        digest.update(str(file.relative_to(ROOT)).encode() + b"\0" + file.read_bytes())
    return digest.hexdigest()


def passes(batch: Batch, build: Path, tool_version: bytes) -> bool:
    key = content_key(batch, tool_version)
    if (CACHE / key).exists():
        print(f"clang-tidy: {batch.name} is unchanged", flush=True)
        return True
    unit = build / f"tidy-{key}.cpp"
    unit.write_text("".join(f'#include "{s}" // NOLINT(bugprone-suspicious-include)\n' for s in batch.sources))
    own_code = f"^{re.escape(str(ROOT))}/(app|models|reports|tests|views)/"
    done = subprocess.run(
        [TIDY, "--quiet", f"--config-file={CONFIG}", f"--header-filter={own_code}", unit, "--", *batch.flags],
        capture_output=True,
        text=True,
        check=False,
    )
    unit.unlink()
    if done.returncode != 0:
        print(f"clang-tidy: {batch.name} FAILS\n{done.stdout}{done.stderr}", flush=True)
        return False
    (CACHE / key).touch()
    print(f"clang-tidy: {batch.name} passes", flush=True)
    return True


def main() -> int:
    build, *folders = (Path(argument).resolve() for argument in sys.argv[1:])
    batches = sorted(find_batches(build, folders), key=lambda batch: -len(batch.sources))
    tool_version = subprocess.check_output([TIDY, "--version"])
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda batch: passes(batch, build, tool_version), batches))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
