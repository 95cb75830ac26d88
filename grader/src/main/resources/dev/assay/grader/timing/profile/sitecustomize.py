"""Runs the interpreter that imports it under cProfile.

Python imports a module of this name when it starts. At the end, this one
writes PID.stacks into its own directory. Each line is a number of seconds and
then a stack, outermost first, with tabs between them. A frame starts with "-"
if it is part of Python itself, and with "+" if not.
"""
import atexit
import cProfile
import os
import sys
import time
from typing import Any, Dict, Iterator, List, NoReturn, Tuple

# The file, the line and the name.
Function = Tuple[str, int, str]

# For each function, cProfile has two counts of calls, its own time, its time
# with its callees, and the same four numbers for each of its callers.
Statistics = Dict[Function, Any]
OWN, CUMULATIVE, CALLERS = 2, 3, 4

HERE = os.path.dirname(os.path.abspath(__file__))
STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep
WALL_CLOCK = os.environ.get("ASSAY_PROFILE_CLOCK") == "wall"
MAX_DEPTH = 100

# A smaller part of the total time is not divided among callers.
LEAST_PART = 0.0002


def module_names() -> Dict[str, str]:
    """By file. Unlike paths, they are the same in both versions."""
    names = {}
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if isinstance(file, str):
            names[file] = name
    return names


def frame(function: Function, modules: Dict[str, str], main: str) -> str:
    file, _, name = function
    if file == "~":
        return "-" + name.strip("<>").replace("built-in method ", "").split(
            " at 0x")[0]
    # A comprehension counts as part of the function that holds it.
    library = (
        name in ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
        or file.startswith("<frozen ")
        or (file.startswith(STANDARD_LIBRARY) and "-packages" not in file))
    if file != main:
        fallback = os.path.splitext(os.path.basename(file))[0]
        if file.startswith("<frozen "):
            fallback = file.split()[-1]
        name = modules.get(file, fallback).strip("<>") + "." + name
    return ("-" if library else "+") + " ".join(name.split())


def stacks(statistics: Statistics, path: List[Function], seconds: float,
           least: float) -> Iterator[Tuple[float, List[Function]]]:
    """Extends a path outwards, and divides its time among the callers.

    cProfile knows only direct callers, so the first step is exact and the
    later ones are estimates.
    """
    column = OWN if len(path) == 1 else CUMULATIVE
    callers = {
        caller: times[column]
        for caller, times in statistics[path[0]][CALLERS].items()
        if caller in statistics and caller not in path and times[column] > 0}
    if not callers or len(path) == MAX_DEPTH:
        yield seconds, path
        return
    if seconds < least:
        callers = {max(callers, key=callers.__getitem__): 1}
    total = sum(callers.values())
    for caller, weight in callers.items():
        yield from stacks(
            statistics, [caller] + path, seconds * weight / total, least)


def write(profiler: cProfile.Profile, script: str) -> None:
    # Nothing is imported here: the program's modules may hide Python's own.
    profiler.create_stats()
    statistics: Statistics = vars(profiler)["stats"]
    elsewhere = time.process_time() - time.thread_time()
    modules = module_names()
    # Python 3.9 and later give the script's code an absolute path.
    main = next((file for file, _, _ in statistics if script in (
        file, os.path.normpath(file))), sys.argv[0])
    frames = {one: frame(one, modules, main) for one in statistics}
    least = LEAST_PART * sum(row[OWN] for row in statistics.values())
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 10 * MAX_DEPTH))
    name = os.path.join(HERE, "%d.stacks" % os.getpid())
    with open(name, "w", encoding="utf-8", errors="replace") as out:
        # From Python 3.12 on, cProfile sees all threads.
        if not WALL_CLOCK and sys.version_info < (3, 12):
            print(elsewhere, "+(other threads)", sep="\t", file=out)
        for function, row in statistics.items():
            for seconds, path in stacks(
                    statistics, [function], row[OWN], least):
                if all(one[0] != __file__ for one in path):
                    words = [repr(seconds)] + [frames[one] for one in path]
                    print(*words, sep="\t", file=out)


def import_hidden_module() -> None:
    """Runs the installation's own sitecustomize, which this one hides."""
    sys.path[:] = [entry for entry in sys.path if entry != HERE]
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError:
        pass
    finally:
        sys.modules[__name__] = this


def new_profiler() -> cProfile.Profile:
    if WALL_CLOCK:
        return cProfile.Profile()
    # This clock stands still while other work has the core.
    # PyPy accepts only a clock that gives integers.
    return cProfile.Profile(time.thread_time_ns, 1e-9)


def start() -> None:
    import_hidden_module()
    # cProfile imports this name, which a module of the program may have too.
    sys.modules.pop("profile", None)
    script = os.path.abspath(getattr(sys, "argv", [""])[0])
    profiler = new_profiler()
    exit_now = os._exit

    def forget_parent() -> None:
        nonlocal profiler
        profiler.disable()
        profiler = new_profiler()
        profiler.enable()

    def write_and_exit(status: int) -> NoReturn:
        try:
            write(profiler, script)
        finally:
            exit_now(status)

    os.register_at_fork(after_in_child=forget_parent)
    atexit.register(lambda: write(profiler, script))
    # os._exit skips the functions of atexit.
    vars(os)["_exit"] = write_and_exit
    profiler.enable()


start()
