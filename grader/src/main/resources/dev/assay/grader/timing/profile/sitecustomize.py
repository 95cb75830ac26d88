"""Samples the stacks of the interpreter that imports it.

Python imports a module of this name when it starts. At the end, this one
writes PID.stacks into its own directory. Each line is a number of seconds and
then a stack, outermost first, with tabs between them. A frame starts with "-"
if it is part of Python itself, and with "+" if not.

A profiler that traces each call would make small functions look many times as
costly as they are.
"""
import _thread
import atexit
import opcode
import os
import signal
import sys
import time
from types import FrameType
from typing import Any, Callable, Dict, List, NoReturn, Optional, Tuple

# The file and the name.
Function = Tuple[str, str]

HERE = os.path.dirname(os.path.abspath(__file__))
STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep
WALL_CLOCK = os.environ.get("ASSAY_PROFILE_CLOCK") == "wall"
MAX_DEPTH = 100

PERIOD_SECONDS = 0.001
THREAD_PERIOD_SECONDS = 0.004

# The instruction with which a function starts, from Python 3.11 on.
START = bytes([opcode.opmap.get("RESUME", 0), 0])


def module_names() -> Dict[str, str]:
    """By file. Unlike paths, they are the same in both versions."""
    names = {}
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if isinstance(file, str):
            names[file] = name
    return names


def frame(function: Function, modules: Dict[str, str], main: str) -> str:
    file, name = function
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


def is_starting(top: FrameType) -> bool:
    place = top.f_lasti
    return place < 0 or top.f_code.co_code[place:place + 2] == START


class Sampler:
    """Charges the time since the last sample to the present stack.

    A timer of CPU time samples the main thread. Python handles signals only
    there, so a thread of the sampler's own watches the others, and waiting.
    """

    def __init__(self, start_up: float) -> None:
        self.start_up = start_up
        self.seconds: Dict[Tuple[Function, ...], float] = {}
        self.main_clock = time.thread_time()
        self.in_other_threads = 0.0
        self.in_watcher = 0.0
        signal.signal(signal.SIGPROF, self.tick)
        signal.siginterrupt(signal.SIGPROF, False)
        set_timer(0 if WALL_CLOCK else PERIOD_SECONDS)
        _thread.start_new_thread(self.watch, (_thread.get_ident(),))

    def charge(self, top: Optional[FrameType], seconds: float) -> None:
        # Python stops for a sample when a function starts, but the time
        # before that was its caller's.
        if top is not None and is_starting(top):
            top = top.f_back
        stack: List[Function] = []
        while top is not None and len(stack) < MAX_DEPTH:
            stack.append((top.f_code.co_filename, top.f_code.co_name))
            top = top.f_back
        key = tuple(reversed(stack))
        self.seconds[key] = self.seconds.get(key, 0) + seconds

    def tick(self, _: int, top: Optional[FrameType]) -> None:
        self.charge(top, time.thread_time() - self.main_clock)
        self.main_clock = time.thread_time()

    def watch(self, main: int) -> None:
        clocks: Dict[int, float] = {}
        before = time.monotonic()
        while True:
            time.sleep(THREAD_PERIOD_SECONDS)
            if WALL_CLOCK:
                now = time.monotonic()
                self.charge(sys._current_frames().get(main), now - before)
                before = now
            else:
                self.sample_threads(main, clocks)
            self.in_watcher = time.thread_time()

    def sample_threads(self, main: int, clocks: Dict[int, float]) -> None:
        threads = getattr(sys.modules.get("threading"), "enumerate", list)
        for thread in threads():
            native = getattr(thread, "native_id", None)
            if native is None or thread.ident == main:
                continue
            try:
                # Linux's number for a thread's CPU clock. Asking for it with
                # pthread_getcpuclockid can crash if the thread has ended.
                clock = time.clock_gettime(~native << 3 | 6)
            except OSError:
                continue
            seconds = clock - clocks.get(native, 0)
            clocks[native] = clock
            if seconds > 0:
                self.charge(sys._current_frames().get(thread.ident), seconds)
                self.in_other_threads += seconds

    def write(self, script: str) -> None:
        # Nothing is imported here: the program's modules may hide Python's.
        set_timer(0)
        unseen = (time.process_time() - time.thread_time()
                  - self.in_other_threads - self.in_watcher)
        stacks = self.seconds.copy()
        modules = module_names()
        functions = {one for stack in stacks for one in stack}
        # Python 3.9 and later give the script's code an absolute path.
        main = next((file for file, _ in functions if script in (
            file, os.path.normpath(file))), sys.argv[0])
        frames = {one: frame(one, modules, main) for one in functions}
        name = os.path.join(HERE, "%d.stacks" % os.getpid())
        with open(name, "w", encoding="utf-8", errors="replace") as out:
            # The measured times include it, and shares are scaled to those.
            print(self.start_up, "+(start-up)", sep="\t", file=out)
            if not WALL_CLOCK and unseen > PERIOD_SECONDS:
                print(unseen, "+(other threads)", sep="\t", file=out)
            for stack, seconds in stacks.items():
                if all(file != __file__ for file, _ in stack):
                    words = [repr(seconds)] + [frames[one] for one in stack]
                    print(*words, sep="\t", file=out)


def set_timer(seconds: float) -> None:
    signal.setitimer(signal.ITIMER_PROF, seconds, seconds)


def without_timer(replace: Callable[..., Any]) -> Callable[..., Any]:
    """The timer outlives an exec, and its signal would end the new program."""
    def call(*arguments: Any, **named: Any) -> Any:
        timer = signal.setitimer(signal.ITIMER_PROF, 0)
        try:
            return replace(*arguments, **named)
        finally:
            set_timer(timer[1])
    return call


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


def start() -> None:
    import_hidden_module()
    script = os.path.abspath(getattr(sys, "argv", [""])[0])
    sampler = Sampler(time.process_time())
    exit_now = os._exit

    def forget_parent() -> None:
        nonlocal sampler
        # A child of subprocess is about to exec, which a timer must not see.
        caller = sys._getframe().f_back
        if caller is None or caller.f_code.co_name != "_execute_child":
            sampler = Sampler(0)

    def write_and_exit(status: int) -> NoReturn:
        try:
            sampler.write(script)
        finally:
            exit_now(status)

    os.register_at_fork(after_in_child=forget_parent)
    atexit.register(lambda: sampler.write(script))
    # os._exit skips the functions of atexit.
    vars(os)["_exit"] = write_and_exit
    for name in "execv", "execve":
        vars(os)[name] = without_timer(vars(os)[name])


start()
