"""The CPU time and the memory of a process, from Linux's /proc."""

import re
from pathlib import Path

NANOSECONDS_PER_SECOND = 1e9
KIBIBYTES_PER_MEBIBYTE = 1024


def read_cpu_seconds(process_id):
    """Return the total CPU time of the process's threads."""
    paths = Path(f"/proc/{process_id}/task").glob("*/schedstat")
    return sum(int(path.read_text().split()[0]) for path in paths) / NANOSECONDS_PER_SECOND


def read_resident_mebibytes(process_id):
    return _read_mebibytes(process_id, "status", "VmRSS")


def read_peak_resident_mebibytes(process_id):
    return _read_mebibytes(process_id, "status", "VmHWM")


def read_tree_mebibytes(process_id):
    """Return the proportional set size of a process and its descendants."""
    child_sizes = map(read_tree_mebibytes, _list_child_ids(process_id))
    return _read_mebibytes(process_id, "smaps_rollup", "Pss") + sum(child_sizes)


def _list_child_ids(process_id):
    try:
        paths = Path(f"/proc/{process_id}/task").glob("*/children")
        return [int(child_id) for path in paths for child_id in path.read_text().split()]
    except OSError:  # the process or one of its threads has just exited
        return []


def _read_mebibytes(process_id, filename, field_name):
    try:
        text = Path(f"/proc/{process_id}/{filename}").read_text()
    except OSError:  # the process is a worker that has just exited
        return 0
    match = re.search(rf"^{field_name}:\s+(\d+)", text, re.MULTILINE)
    return int(match[1]) / KIBIBYTES_PER_MEBIBYTE if match else 0
