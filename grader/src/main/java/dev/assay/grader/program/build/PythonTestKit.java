package dev.assay.grader.program.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.suite.UnitTests;
import dev.assay.grader.support.files.Digest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Installs the runner of Python's unit tests in the cache. It is a module with its bytecode, since compiling it as a main
 * file would take a tenth of a short run. Thread-safe.
 */
final class PythonTestKit {
    static final String MODULE = "assay_unit_tests.py";

    private static final String FOLDER = "runner";

    /** The cache's copy of the source has another time, so the bytecode must not depend on that. */
    private static final String COMPILE = "import py_compile as p; p.compile('" + FOLDER + "/" + MODULE
            + "', invalidation_mode=p.PycInvalidationMode.UNCHECKED_HASH)";

    private final Compiler compiler;
    private @Nullable Path installed;

    PythonTestKit(Compiler compiler) {
        this.compiler = compiler;
    }

    /** By this name of the main file, the fork server knows which framework to load in advance. */
    static String starter(UnitTests.Framework framework) {
        return "." + framework.label() + ".py";
    }

    /** Returns the folder with the module and the {@linkplain #starter starters}. */
    synchronized Path install(Toolchain python, Launch base, Worker worker) throws IOException {
        if (installed == null) {
            String source;
            try (InputStream in = requireNonNull(PythonTestKit.class.getResourceAsStream("unit_tests.py"))) {
                source = new String(in.readAllBytes(), UTF_8);
            }
            String key = new Digest().addAll(python.identity()).add(source).hex();
            Launch launch = base.withCommand(List.of(python.tool().toString(), "-I", "-c", COMPILE))
                    .after(scratch -> write(source, Files.createDirectory(scratch.resolve(FOLDER))));
            try {
                installed = compiler.buildOnce(key, launch, FOLDER, worker).toRealPath();
            } catch (Compiler.Failure e) {
                throw new IOException(python.tool() + " cannot compile the runner of unit tests: " + e.getMessage(), e);
            }
        }
        return installed;
    }

    private static void write(String source, Path folder) throws IOException {
        Files.writeString(folder.resolve(MODULE), source);
        for (UnitTests.Framework framework : List.of(UnitTests.Framework.PYTEST, UnitTests.Framework.UNITTEST)) {
            Files.writeString(folder.resolve(starter(framework)), "from assay_unit_tests import main\nmain()\n");
        }
    }
}
