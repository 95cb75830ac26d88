"""Forks a process for each run of a Python program, and makes it act as `python3 -B FILE` would.
A server that was started with -I forks the syntax checks of builds instead: `python3 -I -m py_compile FILE`.

The arguments name the installed modules to load. forkserver.c describes the messages on descriptor 3.
The server reads no program, no argument and no stream of a run: only its children do.
"""
import sys

MAIN_ATTRIBUTES = dict(vars(sys.modules["__main__"]), __doc__=None)
del MAIN_ATTRIBUTES["sys"]
if sys.version_info < (3, 9) or sys.flags.inspect or (not sys.flags.isolated and sys.path.pop(0) != ""):
    sys.exit(1)
LOADED_AT_START = set(sys.modules)
for wanted in sys.argv[1:]:
    try:
        __import__(wanted)
    except ModuleNotFoundError:
        pass
LOADED = set(sys.modules)
with open("/proc/self/statm", "rb") as statm:
    START_PAGES = int(statm.read().split()[1])

import time

START_SECONDS = time.process_time()

import _signal  # type: ignore[import]
import _socket
import builtins
import ctypes
import gc
import io
import os
import resource

# A program may replace a module's functions, even the built-in ones, and this file's code still runs after it.
from _thread import _count as thread_count
from atexit import _run_exitfuncs as run_exit_functions
from gc import get_objects, get_stats
from itertools import compress
from os import _exit, getpid, kill
from sys import exit as request_exit
from time import process_time
globals().update({name: value for name, value in vars(builtins).items() if not name.startswith("_")})

IS_CPYTHON = sys.implementation.name == "cpython"
SHADOWABLE = {name.partition(".")[0] for name in LOADED - LOADED_AT_START} - set(sys.builtin_module_names)
BUFFERED_FILES = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)
SHORT_RUN_SECONDS = 0.05
REQUEST_BYTES = 32768
PR_SET_PDEATHSIG = 1
LANDLOCK_RESTRICT_SELF = 446
ALL_CHILDREN = 0x40000000
CAPABILITY_HEADER = (ctypes.c_uint32 * 2)(0x20080522, 0)
NO_CAPABILITIES = (ctypes.c_uint32 * 6)()
CAPSET_ARGUMENTS = ctypes.addressof(CAPABILITY_HEADER), ctypes.addressof(NO_CAPABILITIES)

libc = ctypes.CDLL(None)
prctl, capset, syscall, fflush = libc.prctl, libc.capset, libc.syscall, libc.fflush
# Without the types, PyPy would import modules for each call.
prctl.argtypes = [ctypes.c_long] * 5
capset.argtypes = [ctypes.c_long] * 2
syscall.argtypes = [ctypes.c_long] * 3
supervisor = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET, 0, 3)
server_module = sys.modules["__main__"]
stdin, stdout, stderr = sys.stdin, sys.stdout, sys.stderr
run_id = 0
# Objects with a finalizer that are not the program's. Holding them keeps their ids from being used again.
own_objects: dict[int, object] = {}


def depth_left() -> int:
    try:
        return depth_left() + 1
    except RecursionError:
        return 0


def prepare() -> None:
    """Hides the server's own modules, and prints what a start costs: CPU time, memory, and a new child's memory."""
    for name in set(sys.modules) - LOADED - set(sys.builtin_module_names):
        del sys.modules[name]
    compile("", "", "exec")  # The first call takes longer than a tiny run.
    if IS_CPYTHON:
        own_objects.update((id(item), item) for item in get_objects() if hasattr(type(item), "__del__"))
        # All objects move to the oldest generation, since collecting a young one would copy their pages in each child.
        # They must not stay frozen: a full collection would then be faster than after a cold start.
        gc.freeze()
        gc.unfreeze()
    trial = os.fork()
    if trial == 0:
        exec(compile("str(int('1'))", "", "exec"), {})
        os.listdir("/")
        os._exit(0)
    child_bytes = os.wait4(trial, 0)[2].ru_maxrss * 1024
    os.write(1, b"%d %d %d" % (START_SECONDS * 1e9, START_PAGES * resource.getpagesize(), child_bytes))
    supervisor.send(b"ready")


def report_end(child: int) -> None:
    _, status, used = os.wait4(child, 0)
    try:
        os.waitpid(-1, os.WNOHANG | ALL_CHILDREN)
    except ChildProcessError:
        supervisor.send(b"ended %d %d %d" % (status, (used.ru_utime + used.ru_stime) * 1e9, used.ru_maxrss * 1024))
    else:
        os._exit(1)  # The run used CLONE_PARENT. The supervisor now adopts that process, and ends it.


def serve() -> None:
    """Returns only in a child."""
    while os.read(3, 1) == b"f":
        child = os.fork()
        if child == 0:
            return
        report_end(child)
    os._exit(0)


def enter_run() -> list[str]:
    """Takes the run's streams, limits and sandbox, as spawn.c does for a new program. Returns its command."""
    text, control, _, _ = supervisor.recvmsg(REQUEST_BYTES, 64)
    descriptors = memoryview(control[0][2]).cast("i").tolist()
    file_bytes, directory, *command = os.fsdecode(text[:-1]).split("\0")
    for number in range(3):
        os.dup2(descriptors[number], number)
    os.setpgid(0, 0)
    if file_bytes != "0":
        hard = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
        largest = int(file_bytes) + 1 if hard < 0 else min(hard, int(file_bytes) + 1)
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest, largest))
    if len(descriptors) > 4:
        os.fchdir(descriptors[4])
        os.chroot(".")
    os.chdir(directory)
    if len(descriptors) > 3:
        if capset(*CAPSET_ARGUMENTS) or syscall(LANDLOCK_RESTRICT_SELF, descriptors[3], 0):
            raise OSError("cannot enter the sandbox")
    prctl(PR_SET_PDEATHSIG, _signal.SIGKILL, 0, 0, 0)
    for descriptor in descriptors:
        os.close(descriptor)
    return command


def renew_stdin() -> None:
    """The old object remembers that it cannot seek. The other two streams are pipes in every run."""
    global stdin
    raw = io.FileIO(0, "rb", closefd=False)
    raw.name = "<stdin>"
    buffer = io.BufferedReader(raw, getattr(raw, "_blksize", io.DEFAULT_BUFFER_SIZE))
    stdin = io.TextIOWrapper(buffer, stdin.encoding, stdin.errors, "\n", False, getattr(stdin, "write_through"))
    vars(stdin)["mode"] = "r"
    vars(sys).update(stdin=stdin, __stdin__=stdin)
    own_objects.update((id(item), item) for item in (raw, buffer, stdin))


def load_program(command: list[str]) -> object:
    """Sets the interpreter up for the command, and returns the code of its file."""
    path = command[2]
    folder = path.rpartition("/")[0]
    if SHADOWABLE and any(name.partition(".")[0] in SHADOWABLE for name in os.listdir(folder)):
        raise ImportError("the program has its own module with the name of a loaded one")
    with io.FileIO(path) as source:
        code = compile(source.readall(), path, "exec", dont_inherit=True)
    main = type(sys)("__main__")
    loader = sys.modules["_frozen_importlib_external"].SourceFileLoader("__main__", path)
    vars(main).update(MAIN_ATTRIBUTES, __loader__=loader, __file__=path, __cached__=None)
    if "__annotations__" in MAIN_ATTRIBUTES:
        main.__annotations__ = {}
    sys.modules["__main__"] = main
    sys.argv = command[2:]
    if hasattr(sys, "orig_argv"):
        sys.orig_argv = command
    sys.path.insert(0, folder)
    sys.path_importer_cache[path] = None
    renew_stdin()
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()  # The module `random` does this by itself after a fork.
    return code


def load_syntax_check(command: list[str]) -> object:
    sys.argv = command[3:]
    sys.modules["__main__"] = type(sys)("__main__")
    return compile("import py_compile; raise SystemExit(py_compile.main())", "<build>", "exec")


def start_child() -> object:
    global run_id
    run_id = getpid()
    try:
        code = (load_syntax_check if sys.flags.isolated else load_program)(enter_run())
    except BaseException:
        try:
            supervisor.send(b"declined")
        finally:
            os._exit(1)
    supervisor.close()
    return code


def flush_streams() -> bool:
    try:
        sys.stderr.flush()
        sys.stdout.flush()
    except Exception:
        return False
    return True


def give_up() -> None:
    """Ends the run by a signal, after which Assay repeats it with a cold start."""
    if getpid() == run_id:
        kill(run_id, _signal.SIGKILL)


def checked_exit(status: object = None, /) -> None:
    """Stands for sys.exit. Before Python 3.12, catching the exception changes the exit code for a tuple."""
    if isinstance(status, tuple):
        give_up()
    request_exit(status)  # type: ignore[arg-type]


def promotions() -> list[int]:
    """Changes when objects move to the oldest generation."""
    return [generation["collections"] for generation in get_stats()[1:]]


def objects_with_finalizers() -> list[object]:
    objects = get_objects(0) + get_objects(1) if promotions() == PROMOTIONS_AT_START else get_objects()
    kinds = {kind for kind in set(map(type, objects)) if hasattr(kind, "__del__")}
    candidates = compress(objects, map(kinds.__contains__, map(type, objects)))
    return [item for item in candidates if id(item) not in own_objects]


def is_unclosed_output(item: object) -> bool:
    """Whether its buffer is written at the end depends on the moments of all earlier collections."""
    if item is sys.stdout or item is getattr(sys.stdout, "buffer", None):
        return False  # The interpreter flushes it first.
    return isinstance(item, BUFFERED_FILES) and not item.closed and item.writable()


def end_quickly(status: object) -> None:
    """Exits at once if the interpreter's shutdown, which takes longer than a tiny run, would only free memory."""
    if not IS_CPYTHON:
        return
    is_plain = status is None or (type(status) is int and 0 <= status < 256)
    is_short = is_plain and process_time() < SHORT_RUN_SECONDS and thread_count() == 0
    if is_short:
        run_exit_functions()
    try:
        left = objects_with_finalizers()
        if any(map(is_unclosed_output, left)):
            give_up()
    except Exception:  # The program's own classes can refuse to be hashed or asked.
        give_up()
        return
    if is_short and not left and sys.stdout is stdout and sys.stderr is stderr and flush_streams():
        fflush(None)
        _exit(status if isinstance(status, int) else 0)


def report_error(error: BaseException) -> None:
    trace = error.__traceback__ and error.__traceback__.tb_next  # Without the server's frame.
    sys.last_type, sys.last_value, sys.last_traceback = type(error), error.with_traceback(trace), trace
    try:
        sys.excepthook(type(error), error, trace)
    except Exception as second:
        trace_of_hook = second.__traceback__ and second.__traceback__.tb_next
        print("Error in sys.excepthook:", file=sys.stderr)
        sys.__excepthook__(type(second), second.with_traceback(trace_of_hook), trace_of_hook)
        print("\nOriginal exception was:", file=sys.stderr)
        sys.__excepthook__(type(error), error, trace)


if IS_CPYTHON:
    # This file's frame and exec must not count towards the program's recursion limit.
    for _ in range(depth_left() - eval("depth_left()")):
        ctypes.pythonapi.Py_LeaveRecursiveCall()
    if sys.version_info < (3, 12):
        vars(sys)["exit"] = checked_exit
prepare()
PROMOTIONS_AT_START = promotions() if IS_CPYTHON else []
serve()
failures: list[BaseException] = []
try:
    exec(start_child(), vars(sys.modules["__main__"]))  # type: ignore[arg-type]
except SystemExit as request:
    flush_streams()
    end_quickly(request.code)
    raise
except KeyboardInterrupt:
    raise
except BaseException as failure:
    failures.append(failure)
flush_streams()
exit_code = len(failures)
if failures:
    report_error(failures.pop())
if IS_CPYTHON:
    for attribute in "__file__", "__cached__":
        vars(sys.modules["__main__"]).pop(attribute, None)
end_quickly(exit_code)
raise SystemExit(exit_code)
