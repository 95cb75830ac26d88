package dev.assay.grader.process.supervisor;

import dev.assay.grader.support.CodeScanner;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Decides which installed modules a fork server may load for a Python program. */
final class PythonImports {
    private static final long LARGEST_SOURCE = 1 << 20;
    private static final int MOST_FILES = 50;

    /** Loading these prints nothing, and keeps nothing that differs between runs but the seeds, which are renewed. */
    private static final Set<String> LOADABLE = Set.of("""
            __future__ argparse array bisect cmath collections collections.abc contextlib copy csv dataclasses datetime \
            decimal enum fractions functools hashlib heapq itertools json math numbers numpy numpy.fft numpy.linalg \
            numpy.random operator pathlib pprint queue random re statistics string struct textwrap threading traceback \
            types typing""".split(" "));

    /**
     * With these, a program may change what a later import does, or use a submodule that is there only once some other
     * module has imported it.
     */
    private static final List<String> DEPENDS_ON_IMPORTS =
            List.of("sys.path", "sys.modules", "environ", "putenv", ".abc.", "importlib", "urllib");

    /** With these, a program may see the server's frame below its own. */
    private static final List<String> READS_STACK =
            List.of("f_back", "_getframe", "inspect.", "from inspect", "print_stack", "extract_stack", "format_stack");

    /** With these, a program may see the moments at which garbage is collected, which differ after a fork. */
    private static final List<String> SEES_COLLECTOR = List.of("__del__", "weakref", "gc.get_", "gc.callbacks");

    /** A file opened for writing outside {@code with}. If it is never closed, those moments decide what is written. */
    private static final Pattern OPENS_OUTPUT =
            Pattern.compile("(?m)^(?![ \\t]*with\\b).*\\bopen\\(.{0,200}[\"'][bt]?(?:[wax]|r[bt]?\\+)[bt+]{0,2}[\"']");

    /** Assay's runner of unit tests has these names. It loads its framework before any file of a submission. */
    private static final Map<String, String> TEST_RUNNERS = Map.of(
            ".unittest.py",
            "base64 faulthandler unittest typing",
            ".pytest.py",
            "base64 faulthandler unittest pytest pdb _pytest.helpconfig _pytest.unittest _pytest.skipping _pytest.warnings"
                    + " _pytest._argcomplete _pytest.config.compat _pytest.python_path _pytest.nose");

    private final Path folder;
    private final Set<Path> seen = new HashSet<>();
    private final Set<String> modules = new TreeSet<>();
    private boolean dependsOnImports;
    private boolean needsColdStart;

    private PythonImports(Path folder) {
        this.folder = folder;
    }

    /**
     * The loadable modules that a file, and the files beside it that it imports, import outside any block. Empty if the
     * program must not be forked.
     */
    static Optional<List<String>> of(String mainFile) {
        try {
            Path main = Path.of(mainFile);
            String framework = TEST_RUNNERS.get(FileNames.name(main));
            if (framework != null) {
                return Optional.of(List.of(framework.split(" ")));
            }
            PythonImports imports = new PythonImports(FileTrees.parent(main));
            imports.read(main);
            if (imports.needsColdStart || !main.toRealPath().equals(main)) {
                return Optional.empty();
            }
            return Optional.of(imports.dependsOnImports ? List.of() : List.copyOf(imports.modules));
        } catch (IOException | InvalidPathException e) {
            return Optional.empty();
        }
    }

    private void read(Path file) throws IOException {
        if (!seen.add(file)) {
            return;
        }
        if (seen.size() > MOST_FILES || Files.size(file) > LARGEST_SOURCE) {
            needsColdStart = true;
            return;
        }
        // This refuses bytes that are not UTF-8, which Python treats differently in a file and in a string.
        String text = Files.readString(file);
        dependsOnImports |= containsAny(text, DEPENDS_ON_IMPORTS);
        needsColdStart |= containsAny(text, READS_STACK)
                || containsAny(text, SEES_COLLECTOR)
                || (text.contains("open(")
                        && !text.contains(".close()")
                        && OPENS_OUTPUT.matcher(text).find());
        String code = CodeScanner.scan(text.replace("\uFEFF", "").replace('\r', '\n'), CodeScanner.Style.HASH)
                .code();
        for (CodeScanner.Import one : CodeScanner.pythonImports(code)) {
            if (!one.indented()) {
                add(one.module());
            }
        }
    }

    private void add(String name) throws IOException {
        Path beside = folder.resolve(name + ".py");
        if (name.indexOf('/') < 0 && Files.isRegularFile(beside)) {
            read(beside);
        } else if (LOADABLE.contains(name)) {
            modules.add(name);
        }
    }

    private static boolean containsAny(String text, List<String> words) {
        for (String word : words) {
            if (text.contains(word)) {
                return true;
            }
        }
        return false;
    }
}
