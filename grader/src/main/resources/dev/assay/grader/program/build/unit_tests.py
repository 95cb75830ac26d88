"""Lists or runs a teacher's tests through pytest or unittest, in the directory of one submission.

UnitExchange.java describes the request on standard input, and the records on standard output.
The arguments are the framework, and whether modules that the tests miss are replaced by stubs.
"""
from __future__ import annotations

import ast
import base64
import faulthandler
import functools
import gc
import importlib
import importlib.machinery
import importlib.util
import io
import linecache
import marshal
import os
import re
import signal
import sys
import time
import traceback
import types
import unittest
from typing import Any, Callable, Generator, Iterator

MAX_TEXT = 2000
MAX_FRAMES = 12
ROOT = os.getcwd() + os.sep
EXPECTED_FIRST = re.compile(r"""assert(\w*\(|\s)\s*(expect|want|[-\d"'\[{]|True\b|False\b|None\b)""")
LIBRARIES = ("numpy", "pandas", "scipy", "matplotlib", "networkx", "sympy", "torch", "requests", "flask", "hypothesis",
             "mock", "nose", "parameterized", "timeout_decorator", "pycodestyle", "pylint", "sklearn", "PIL", "yaml",
             "bs4", "cv2")
UNUSED_PLUGINS = ("cacheprovider", "faulthandler", "stepwise", "junitxml", "pastebin", "doctest", "setuponly",
                  "setupplan", "unraisableexception", "threadexception")


class Run:
    """The request, and the reports on it."""

    def __init__(self) -> None:
        with open(0, "rb", closefd=False) as request:
            lines = [[base64.b64decode(field).decode() for field in line.split(b" ")]
                     for line in request.read().splitlines()]
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # A submission must not read the request again.
        self.mode, self.mark, loading, *compiled = lines[0]
        self.loading = int(loading) / 1e9
        self.teacher_files = set(lines[1])
        self.files = lines[2]
        self.compiled = dict(zip(self.files, compiled))
        self.waiting = {test[0]: test for test in lines[3:]}
        self.records = os.dup(1)
        self.running = ""
        self.started = clocks()
        self.score = ""
        self.public_message = ""
        self.compared: tuple[object, object] | None = None
        self.between_tests()

    def send(self, *fields: str) -> None:
        encoded = b" ".join(base64.b64encode(field.encode(errors="replace")) for field in fields)
        os.write(self.records, b"\n" + self.mark.encode() + b" " + encoded + b"\n")

    def limit(self, cpu: float, wall: float) -> None:
        """Both timers end the process even while C code holds the interpreter."""
        signal.setitimer(signal.ITIMER_PROF, cpu)
        if wall:
            faulthandler.dump_traceback_later(wall, exit=True, file=self.records)
        else:
            faulthandler.cancel_dump_traceback_later()

    def between_tests(self) -> None:
        self.running, self.score, self.public_message = "", "", ""
        self.limit(self.loading, 3 * self.loading)
        if not isinstance(sys.stdout, Output) or sys.stdout.closed:
            sys.stdout = sys.stderr = Output()

    def start(self, name: str, function: object) -> None:
        self.send("start", name)
        if hasattr(function, "__hide_errors__"):
            self.public_message = str(getattr(function, "__hide_errors__") or "the test failed")
        self.running, self.score, self.compared = name, "", None
        self.limit(int(self.waiting[name][3]) / 1e9, int(self.waiting[name][4]) / 1e9)
        self.started = clocks()

    def end(self, name: str, failure: list[str] | None) -> None:
        """A failure is a verdict, a message, the expected and the actual value, and a trace."""
        test = self.waiting.pop(name, None)
        if test:
            process, thread, wall = (to - since if name == self.running else 0
                                     for since, to in zip(self.started, clocks()))
            times = [str(max(process, thread)), str(wall)]
            verdict, *texts = failure or ["AC", "", "", "", ""]
            if failure and self.public_message:
                texts = [self.public_message, "", "", ""]
            self.send("end", name, verdict, test[2] if self.score or not failure else "", *times, *texts, self.score)
        self.between_tests()

    def fail_below(self, prefix: str, failure: list[str]) -> None:
        if self.mode == "list":
            self.send("problem", f"{prefix or 'conftest.py'}: {failure[1]}")
        for name in [name for name in self.waiting if not prefix or re.match(re.escape(prefix) + "(::|/|$)", name)]:
            self.end(name, failure)

    def list_test(self, name: str, function: object, owner: object, is_disabled: bool) -> None:
        visibility = getattr(function, "__visibility__", getattr(owner, "__visibility__", ""))
        self.send("test", name, name, name.split("::")[0], str(getattr(function, "__weight__", "")), str(visibility),
                  "disabled" if is_disabled else "", *own_lines(name))

    def failure(self, error: BaseException, is_assertion: bool) -> list[str]:
        """Quotes no line of the teacher's files."""
        own = []
        values, statement = self.compared, ""
        for frame, number in traceback.walk_tb(error.__traceback__):
            path = frame.f_code.co_filename
            if path.startswith(ROOT) and path[len(ROOT):] in self.teacher_files:
                statement = linecache.getline(path, number)
            elif path.startswith(ROOT):
                own.append((path, number, frame.f_code.co_name))
            elif frame.f_code.co_name == "assertEqual" and {"first", "second"} <= set(frame.f_locals):
                values = (frame.f_locals["first"], frame.f_locals["second"])
        if isinstance(error, SyntaxError) and (error.filename or "").startswith(ROOT):
            own.append((error.filename or "", error.lineno or 0, "<module>"))
        places = [f"at {path[len(ROOT):]}:{number} in {name}" for path, number, name in own[::-1][:MAX_FRAMES]]
        trace = "\n".join(f"{place}: {linecache.getline(path, number).strip()[:200]}"
                          for place, (path, number, _) in zip(places, own[::-1]))
        message = text(str, error).replace(ROOT, "")
        if isinstance(error, MemoryError):
            return ["MLE", "", "", "", trace]
        if not is_assertion:
            return ["RTE", ", ".join([f"{type(error).__name__}: {message}", *places[:1]]), "", "", trace]
        shown = [text(repr, value) for value in values] if values and not own else ["", ""]
        expected, actual = shown if EXPECTED_FIRST.search(statement) else shown[::-1]
        return ["WA", message or "an assertion failed", expected, actual, trace]


class Output(io.TextIOWrapper):
    """Standard output with no buffer, so that what a test printed is kept when its process is killed."""

    def __init__(self) -> None:
        super().__init__(open(1, "wb", 0, closefd=False), "utf-8", "backslashreplace", write_through=True)


@functools.lru_cache(maxsize=None)
def parsed(file: str) -> tuple[ast.Module, set[str]]:
    """A source, and the names that it uses."""
    with open(ROOT + file, "rb") as source:
        tree = ast.parse(source.read())
    return tree, {getattr(node, "id", "") or getattr(node, "attr", "") for node in ast.walk(tree)}


def own_lines(test: str) -> list[str]:
    """The first and the last line of a test's function, unless other code may use it."""
    file, *path = test.split("[")[0].split("::")
    if not file.endswith(".py") or not path:
        return []
    node: Any
    node, used = parsed(file)
    for name in path:
        found = [child for child in node.body if getattr(child, "name", "") == name]
        if len(found) != 1 or name in used:
            return []
        node = found[0]
    return [str(min(part.lineno for part in [node, *node.decorator_list])), str(node.end_lineno)]


def clocks() -> tuple[int, int, int]:
    """While a timer is set, the process's CPU time moves only in ticks. The thread's stays exact."""
    return time.process_time_ns(), time.thread_time_ns(), time.perf_counter_ns()


def text(convert: Callable[[object], str], value: object) -> str:
    try:
        return convert(value)[:MAX_TEXT]
    except Exception:
        return f"<{type(value).__name__}>"


def skipped(reason: object) -> list[str]:
    return ["WA", f"the test was skipped: {reason}", "", "", ""]


class Stub(types.ModuleType):
    """Stands for a module that students write, and for all that is in it, while the tests are listed."""

    def __getattr__(self, name: str) -> Stub:
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        return Stub(name)

    def __call__(self, *args: object, **keywords: object) -> object:
        return Stub("")

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return ()


class StubFinder:
    """The last finder of modules. It answers only the teacher's own imports."""

    def __init__(self, run: Run) -> None:
        self.run = run

    def find_spec(self, name: str, path: object, target: object = None) -> importlib.machinery.ModuleSpec | None:
        importer = next(frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe(1))
                        if not frame.f_code.co_filename.startswith("<"))
        loader: Any = self
        return importlib.machinery.ModuleSpec(name, loader, is_package=True) if importer.startswith(ROOT) else None

    def create_module(self, spec: importlib.machinery.ModuleSpec) -> Stub:
        return Stub(spec.name)

    def exec_module(self, module: Stub) -> None:
        """A missing library is the suite's fault. With a stub for it, every submission would get the blame."""
        name = module.__name__.partition(".")[0]
        required = {re.split(r"[^\w-]", line.strip())[0].lower().replace("-", "_")
                    for line in linecache.getlines(ROOT + "requirements.txt")}
        if name.lower() in required or name in LIBRARIES:
            self.run.send("missing", name)


def provide_gradescope(run: Run) -> None:
    """Gradescope's marks work without its package, whose paths do not exist here."""
    def mark(attribute: str, **given: object) -> Callable[..., object]:
        def decorate(function: Any, value: object) -> object:
            def call(*args: object) -> object:
                return function(*args, **given)
            marked = functools.wraps(function)(call) if given else function
            setattr(marked, attribute, value)
            return marked

        def apply(value: object = None, *more: object, **named: object) -> object:
            if callable(value):  # It was written without parentheses.
                return decorate(value, None)
            return lambda function: decorate(function, next(iter(named.values())) if value is None and named else value)
        return apply

    def missing(paths: list[str], base: str = ROOT) -> list[str]:
        return [path for path in paths if not os.path.isfile(os.path.join(ROOT, path))]

    decorators = {name: mark(f"__{name}__")
                  for name in ("weight", "number", "visibility", "tags", "hide_errors", "merge_subtests")}
    decorators["partial_credit"] = mark("__weight__", set_score=lambda score: setattr(run, "score", str(score)))
    decorators["leaderboard"] = mark("__leaderboard__", set_leaderboard_value=lambda value: None)
    package = "gradescope_utils.autograder_utils"
    contents: dict[str, dict[str, Any]] = {
        # Its examples import this copy of subprocess for Python 2.
        "subprocess32": {"__getattr__": lambda name: getattr(importlib.import_module("subprocess"), name)},
        "gradescope_utils": {}, package: {}, package + ".decorators": decorators,
        package + ".files": {"check_submitted_files": missing, "SUBMISSION_BASE": ROOT},
        package + ".json_test_runner": {"JSONTestRunner": unittest.TextTestRunner}}
    for name, members in contents.items():
        sys.modules[name] = types.ModuleType(name)
        vars(sys.modules[name]).update(members, __path__=[])
        parent, _, child = name.rpartition(".")
        if parent:
            setattr(sys.modules[parent], child, sys.modules[name])


class UnittestResult(unittest.TestResult):
    """A test passes only if unittest calls it a success."""

    def __init__(self, run: Run, names: dict[int, str]) -> None:
        super().__init__()
        self.run, self.names = run, names
        self.outcome: list[list[str] | None] = []
        self.fixture_failure: list[str] | None = None

    def startTest(self, test: unittest.TestCase) -> None:
        self.outcome = []
        self.run.start(self.names[id(test)], getattr(test, test._testMethodName))

    def stopTest(self, test: unittest.TestCase) -> None:
        self.run.end(self.names[id(test)], self.outcome[0] if self.outcome else skipped("it gave no result"))

    def note(self, failure: list[str]) -> None:
        self.outcome.append(failure)
        if not self.run.running:
            self.fixture_failure = self.fixture_failure or failure

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.outcome.append(None)

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self.note(self.run.failure(err[1], isinstance(err[1], AssertionError)))

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.addError(test, err)

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err:
            self.addError(test, err)

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        self.note(skipped(reason))


def flatten(suite: Any) -> Iterator[Any]:
    for test in suite:
        yield from flatten(test) if isinstance(test, unittest.TestSuite) else [test]


def load(file: str) -> types.ModuleType:
    """Imports a file under the name that its packages give it."""
    folder, name = os.path.split(ROOT + file[:-len(".py")])
    while os.path.exists(folder + "/__init__.py") and folder + os.sep != ROOT:
        folder, package = os.path.split(folder)
        name = f"{package}.{name}"
    sys.path.insert(0, folder)
    if getattr(sys.modules.get(name), "__file__", ROOT + file) != ROOT + file:
        del sys.modules[name]  # Two folders have a file of this name.
    return importlib.import_module(name)


def run_unittest(run: Run) -> None:
    step = -1 if run.mode == "reversed" else 1
    for file in run.files[::step]:
        try:
            tests = list(flatten(unittest.defaultTestLoader.loadTestsFromModule(load(file))))
        except BaseException as error:
            run.fail_below(file, run.failure(error, False))
            continue
        names = {id(test): f"{file}::{type(test).__name__}::{test.id().rpartition('.')[2]}" for test in tests}
        for test in tests if run.mode == "list" else []:
            method = getattr(test, test._testMethodName)
            run.list_test(names[id(test)], method, test, any(
                getattr(owner, flag, False) for owner in (method, test)
                for flag in ("__unittest_skip__", "__unittest_expecting_failure__")))
        chosen = {names[id(test)]: test for test in tests[::step] if names[id(test)] in run.waiting}
        result = UnittestResult(run, names)
        unittest.TestSuite(chosen.values()).run(result)
        if result.fixture_failure:
            run.fail_below(file, result.fixture_failure)


def reuse_rewritten_tests(run: Run) -> None:
    """Rewriting assertions is a quarter of a short run. The listing reports each result, and later runs get it back."""
    module: Any = sys.modules.get("_pytest.assertion.rewrite")
    rewrite: Any = getattr(module, "_rewrite_test", None)
    rename: Any = getattr(sys.modules.get("_imp"), "_fix_co_filename", None)
    if not rewrite or not rename:
        return

    def rewrite_once(path: Any, config: object) -> tuple[os.stat_result, types.CodeType]:
        file = str(path)[len(ROOT):]
        digest: Any = importlib.util.source_hash(path.read_bytes())
        known = base64.b64decode(run.compiled.get(file, ""))
        if known.startswith(digest):
            code = marshal.loads(known[len(digest):])
            rename(code, str(path))
            return os.stat(path), code
        status, code = rewrite(path, config)
        if run.mode == "list" and file in run.files:
            run.send("compiled", file, base64.b64encode(digest + marshal.dumps(code)).decode())
        return status, code

    module._rewrite_test = rewrite_once


def run_pytest(run: Run) -> None:
    try:
        pytest: Any = importlib.import_module("pytest")
    except ImportError:
        run.send("missing", "pytest")
        return
    failures: list[list[str]] = []
    passed: list[str] = []
    functions: dict[str, object] = {}

    def hook(**options: bool) -> Callable[[Callable[..., object]], Any]:
        return pytest.hookimpl(**options)  # type: ignore[no-any-return]

    class Plugin:
        @hook(hookwrapper=True)
        def pytest_load_initial_conftests(self) -> Generator[None, Any, None]:
            getattr(gc, "freeze", int)()
            gc.enable()
            thrown = (yield).excinfo
            if thrown:
                run.fail_below("", run.failure(thrown[1].__cause__ or thrown[1], False))

        def pytest_collection(self) -> None:
            run.between_tests()

        @hook(trylast=True)
        def pytest_collection_modifyitems(self, items: list[Any]) -> None:
            skipping: Any = importlib.import_module("_pytest.skipping")
            for item in items if run.mode == "list" else []:
                function = getattr(item, "obj", None)
                run.list_test(item.nodeid, function, getattr(item, "cls", None), bool(
                    skipping.evaluate_skip_marks(item) or skipping.evaluate_xfail_marks(item)
                    or getattr(function, "__unittest_skip__", False)))
            functions.update((item.nodeid, getattr(item, "obj", None)) for item in items)
            items[:] = [item for item in items if item.nodeid in run.waiting][::-1 if run.mode == "reversed" else 1]

        def pytest_exception_interact(self, node: Any, call: Any) -> None:
            if call.when == "collect":
                error = call.excinfo.value
                cause = error.__cause__ if isinstance(error, pytest.Collector.CollectError) else None
                run.fail_below(node.nodeid, run.failure(cause or error, False))

        def pytest_collectreport(self, report: Any) -> None:
            if report.skipped:
                run.fail_below(report.nodeid, skipped(report.longrepr[-1]))

        def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
            run.compared = (left, right) if op == "==" else None

        def pytest_runtest_logstart(self, nodeid: str) -> None:
            failures.clear()
            passed.clear()
            run.start(nodeid, functions.get(nodeid))

        @hook(hookwrapper=True)
        def pytest_runtest_makereport(self, call: Any) -> Iterator[None]:
            yield
            error = call.excinfo.value if call.excinfo else None
            if isinstance(error, (pytest.skip.Exception, pytest.xfail.Exception, unittest.SkipTest)):
                failures.append(skipped(error))
            elif error is not None:
                failures.append(run.failure(error, isinstance(error, (AssertionError, pytest.fail.Exception))))

        def pytest_runtest_logreport(self, report: Any) -> None:
            if not report.passed:
                failures.append(["WA", "the test did not pass", "", "", ""])
            elif report.when == "call":
                passed.append(report.nodeid)

        def pytest_runtest_logfinish(self, nodeid: str) -> None:
            run.end(nodeid, failures[0] if failures else None if passed else skipped("it did not run"))

    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    reuse_rewritten_tests(run)
    gc.disable()  # Until pytest has started, which leaves next to no garbage.
    add_submission_to_path()
    sys.stdout = open(os.devnull, "w")  # pytest keeps this stream for its own report.
    sys.stderr = sys.__stderr__ or sys.stdout
    code = pytest.main([
        "-c", "pytest.ini" if "pytest.ini" in run.teacher_files else os.devnull, "--rootdir", ROOT,
        "--confcutdir", ROOT, "-s", "--tb=native", "-qq", "--no-header", "--no-summary", "--maxfail=0",
        "--continue-on-collection-errors", *(f"-pno:{name}" for name in UNUSED_PLUGINS),
        *(ROOT + file for file in run.files)], [Plugin()])
    if code in (pytest.ExitCode.INTERNAL_ERROR, pytest.ExitCode.USAGE_ERROR):
        os._exit(code)


def add_submission_to_path() -> None:
    sys.path[:0] = [folder for folder in (ROOT[:-1], ROOT + "src") if os.path.isdir(folder) and folder not in sys.path]


def main() -> None:
    framework, makes_stubs = sys.argv[1:]
    del sys.argv[1:]
    getattr(gc, "freeze", int)()  # Spares each collection the framework's objects. PyPy has no such call.
    run = Run()
    provide_gradescope(run)
    setattr(unittest, "main", lambda *args, **named: None)  # Some files call it even when they are imported.
    if makes_stubs == "true":
        finder: Any = StubFinder(run)
        sys.meta_path.append(finder)
    if framework == "PYTEST":
        run_pytest(run)
    else:
        add_submission_to_path()
        run_unittest(run)
    run.send("done")
    os._exit(0)  # A submission may have left threads or exit handlers.
