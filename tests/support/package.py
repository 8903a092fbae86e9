"""The client as `npm pack` makes it, and a project that has it installed."""

import os
import shutil
import subprocess
import tarfile
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run(*command, cwd, env=None):
    done = subprocess.run(
        command, cwd=cwd, env={**os.environ, **(env or {})}, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def pack(folder, *flags):
    """Returns the tarball. A copy is packed, since packing writes the type declarations beside the sources."""
    shutil.copytree(ROOT / "client", folder / "client", ignore=shutil.ignore_patterns("types", "node_modules", "*.tgz"))
    (folder / "node_modules").symlink_to(ROOT / "node_modules")
    run("npm", "pack", "--offline", *flags, cwd=folder / "client")
    return next((folder / "client").glob("*.tgz"))


def install(tarball, project):
    """Unpacks the tarball as npm would, with no registry."""
    modules = project / "node_modules"
    with tarfile.open(tarball) as archive:
        archive.extractall(modules, filter="data")
    (modules / "package").rename(modules / "tenka-relay")
    (project / "package.json").write_text('{"type": "module"}')
    return project
