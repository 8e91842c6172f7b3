"""The wheel and a git URL hold the whole product, and it runs outside the checkout on what it declares."""

import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from importlib import metadata
from pathlib import Path
from urllib.request import urlopen

import grimp
import pikepdf
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from benchmarks.classes import sample_students
from benchmarks.handing_in import write_filled_pdfs
from benchmarks.paper.drawn_class import write_pile
from benchmarks.server import serving
from problemgen import issue, load_sheet
from tests.course.classroom import gradebook

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
REQUIRED, EXTRAS = PROJECT["dependencies"], PROJECT["optional-dependencies"]
PIP = (sys.executable, "-m", "pip")


def run(*command, status=0):
    done = subprocess.run(command, capture_output=True)
    said = (done.stdout + done.stderr).decode(errors="replace")
    assert done.returncode == status, said
    return said


def names(requirements):
    return {canonicalize_name(Requirement(each).name) for each in requirements}


def brought_by(requirements, extras=()):
    """The installed distributions that these requirements name, and all that those need in turn."""
    for requirement in map(Requirement, requirements):
        marker = requirement.marker
        if not marker or any(marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            distribution = metadata.distribution(requirement.name)
            yield distribution
            yield from brought_by(distribution.requires or (), requirement.extras)


class Installation:
    """An environment with only the libraries that it is lent. Linking ours takes no time and no network."""

    def __init__(self, folder):
        venv.create(folder)
        paths = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
        self.libraries, self.programs = Path(paths["purelib"]), Path(paths["scripts"])

    def lend(self, requirements):
        for distribution in {each.name: each for each in brought_by(requirements)}.values():
            for name in {file.parts[0] for file in distribution.files} - {"..", "__pycache__"}:
                if not (self.libraries / name).exists():
                    (self.libraries / name).symlink_to(distribution.locate_file(name))

    def install(self, what):
        run(*PIP, "--python", self.programs / "python", "install", "--no-index", what)

    def problemgen(self, command, status=0):
        return run(self.programs / "problemgen", *command.split(), status=status)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the source distribution, so that neither can lack a file."""
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("clean"))
    installation.lend(REQUIRED)
    installation.install(wheel)
    return installation


@pytest.fixture
def problemgen(installed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # An ASCII locale shows up any file that is read or written without a stated encoding.
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for name, value in (ascii_only | {"PYTHONPATH": ""}).items():
        monkeypatch.setenv(name, value)
    return installed.problemgen


def contents(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {entry.filename: entry.CRC for entry in archive.infolist()}


def test_every_imported_library_is_declared():
    graph = grimp.build_graph("problemgen", include_external_packages=True, cache_dir=None)
    libraries = {name.partition(".")[0] for name in graph.modules} - {"problemgen", *sys.stdlib_module_names}
    providers, declared = metadata.packages_distributions(), names(REQUIRED + EXTRAS["scan"])
    assert "flask" in libraries
    assert [name for name in libraries if names(providers[name]).isdisjoint(declared)] == []


def test_every_requirement_has_a_lower_bound_and_a_pin():
    pins = map(Requirement, (ROOT / "constraints.txt").read_text("utf-8").split())
    pinned = {canonicalize_name(pin.name): str(pin.specifier).removeprefix("==") for pin in pins}
    for group in (REQUIRED, *EXTRAS.values()):
        for requirement in (Requirement(each) for each in group if not each.startswith("problemgen")):
            assert {bound.operator for bound in requirement.specifier} & {">=", "=="}, requirement
            assert pinned[canonicalize_name(requirement.name)] in requirement.specifier
    assert names(each.name for each in brought_by(REQUIRED + EXTRAS["scan"])) <= pinned.keys()


def test_the_wheel_holds_every_file_of_the_product(wheel):
    files = (path for folder in ("problemgen", "banks", "templates") for path in (ROOT / folder).rglob("*"))
    kept = (path.relative_to(ROOT) for path in files if path.is_file() and "__pycache__" not in path.parts)
    wanted = {"problemgen/" + path.as_posix().removeprefix("problemgen/") for path in kept}
    assert {name for name in contents(wheel) if name.startswith("problemgen/")} == wanted


def test_a_git_url_gives_the_same_wheel(wheel, tmp_path):
    # A repository of its own holds the files as they are now, committed or not.
    repository = tmp_path / "problemgen.git"
    git = ("git", "--git-dir", repository, "--work-tree", ROOT)
    run("git", "init", "--bare", repository)
    run(*git, "add", "--all")
    run(*git, "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "--no-gpg-sign", "-m.")
    run(*PIP, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, f"git+{repository.as_uri()}")
    assert contents(tmp_path / wheel.name) == contents(wheel)


def test_it_prints_a_german_lab_with_its_data_and_a_picture(problemgen, wheel):
    assert wheel.name.split("-")[1] in problemgen("--version")
    shutil.copytree(ROOT / "examples", "mine")
    problemgen("sheet foundations/logistic-lab mine/ramp.yaml --language de --solutions -o lab.pdf")
    assert "Lösung" in run("pdftotext", "lab.pdf", "-")
    (table,) = Path().glob("*.csv")
    with pikepdf.open("lab.pdf") as pdf:
        assert [each.get_file().read_bytes() for each in pdf.attachments.values()] == [table.read_bytes()]
    assert "image" in run("pdfimages", "-list", "lab.pdf")


def test_it_starts_and_checks_a_question(problemgen):
    problemgen("new mine")
    assert "mine" in problemgen("check mine.yaml --variants 5")


def test_it_issues_marks_serves_and_gives_back(problemgen, installed, monkeypatch):
    shutil.copy(ROOT / "examples" / "class" / "roster.csv", "class.csv")
    problemgen("batch logistic/odds-ladder --machine-only --roster class.csv -o week")
    write_filled_pdfs(Path("week"), Path("handed-in.zip"))
    problemgen("mark week handed-in.zip")
    scores = [float(row["score"]) for row in gradebook(Path("week")).values() if row["score"]]
    assert sum(scores) > 0
    assert "Zoë Two" in problemgen("grades week")
    problemgen("feedback week")
    assert len(list(Path("week/private/feedback").glob("*.pdf"))) == len(scores)
    monkeypatch.setattr(sys, "executable", str(installed.programs / "python"))
    with serving("week") as server, urlopen(server.desk) as desk:
        assert "Zoë Two" in desk.read().decode()


def test_a_scan_asks_for_the_extra_and_is_marked_once_that_is_installed(problemgen, installed):
    """This comes last, since the extra stays installed."""
    issue(load_sheet(["tables/two-by-two-measures"]), sample_students(1), Path("quiz"), seed="1")
    write_pile(Path("quiz"), Path("scans.pdf"))
    assert "[scan]" in problemgen("mark quiz scans.pdf", status=1)
    installed.lend(EXTRAS["scan"])
    installed.install("problemgen[scan]")
    problemgen("mark quiz scans.pdf")
    (grade,) = gradebook(Path("quiz")).values()
    # The ticks alone would earn one mark.
    assert float(grade["score"]) > 1
