import subprocess
import sys

from problemgen.support.files import scratch_folder

OTHER_RUN = """
import pathlib, sys
from problemgen.support.files import scratch_folder
with scratch_folder(pathlib.Path(sys.argv[1]), ".work-") as folder:
    print(folder, flush=True)
    input()
"""


def test_a_scratch_folder_is_left_alone_while_in_use_and_removed_once_its_run_is_killed(tmp_path):
    command = [sys.executable, "-c", OTHER_RUN, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as other:
        theirs = tmp_path / other.stdout.readline().strip()
        with scratch_folder(tmp_path, ".work-") as ours:
            assert ours.is_dir() and theirs.is_dir()
        assert theirs.is_dir()
        other.kill()
    with scratch_folder(tmp_path, ".work-"):
        assert not theirs.exists()
    assert list(tmp_path.iterdir()) == []
