package dev.assay.grader.program.build;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.SandboxPaths;
import dev.assay.grader.process.WorkDirectory;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.Program;
import dev.assay.grader.program.junit.JUnitMain;
import dev.assay.grader.program.junit.TestCompilerMain;
import dev.assay.grader.program.source.SourceFiles;
import dev.assay.grader.suite.UnitTests;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.Digest;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Builds the program that runs a suite's unit tests against one submission. Each run gets its own copy of both, so
 * that all submissions have the same sandbox. Thread-safe.
 */
final class UnitBuilder {
    private final Compiler compiler;
    private final WorkDirectory work;
    private final JUnitKit kit;
    private final PythonTestKit pythonKit;

    /** By the digest of a suite's files when it was read, a copy of them with the digest of that copy. */
    private final Map<String, UnitTests> copies = new HashMap<>();

    UnitBuilder(Compiler compiler, WorkDirectory work) {
        this.compiler = compiler;
        this.work = work;
        this.kit = new JUnitKit(compiler);
        this.pythonKit = new PythonTestKit(compiler);
    }

    /** @param submitted null if the tests start the submission, and import none of it */
    Build build(
            @Nullable SourceFiles submitted,
            UnitTests found,
            Toolchain toolchain,
            SandboxPaths system,
            ProgramMaker.Request request)
            throws IOException {
        if (request.planned() != null && found.framework() != UnitTests.Framework.JUNIT) {
            return ProgramMaker.ONLY_PLANNED;
        }
        UnitTests tests = copyOf(found).withStubsMissingCode(found.stubsMissingCode());
        SortedMap<String, Path> chosen = submitted == null ? new TreeMap<>() : UnitSubmission.filesOf(submitted, tests);
        List<String> sources =
                chosen.keySet().stream().filter(tests.framework()::isSource).toList();
        if (submitted != null && sources.isEmpty() && !tests.stubsMissingCode()) {
            String language = toolchain.language().name();
            return new Build.Failed(Verdict.CE, "it has no source in " + language + " to test", toolchain.language());
        }
        String disputed = UnitSubmission.disputed(chosen, tests);
        if (disputed != null) {
            return new Build.Failed(
                    Verdict.SKIPPED,
                    "its " + Text.quote(disputed) + " differs from the suite's, which the tests read",
                    toolchain.language(),
                    "add a reference solution to the suite, with that file only if students write it",
                    false);
        }
        String borrowed = tests.stubsMissingCode() ? null : UnitSubmission.borrowed(chosen, tests);
        if (borrowed != null) {
            return new Build.Failed(
                    Verdict.SKIPPED,
                    "it uses the suite's " + Text.quote(borrowed) + ", which may be given code or the solution",
                    toolchain.language(),
                    "put a solution of just the files that students write into the suite's solution/",
                    false);
        }
        // A file may be saved at any moment, so the digest is that of the copy.
        Path copy = work.newDirectory();
        Digest digest = new Digest().addAll(toolchain.identity()).add(tests.digest() + " " + tests.stubsMissingCode());
        SourceFiles.of(chosen).copyTo(copy, sources, digest);
        chosen.replaceAll((place, file) -> copy.resolve(place));
        Launch base = Launch.of(List.of(), ShellPrograms.entries(toolchain.cleanEnvironment()), Limits.NONE)
                .confinedTo(system.plus(toolchain.homes()));
        try {
            return tests.framework() == UnitTests.Framework.JUNIT
                    ? java(chosen, tests, toolchain, base, digest, request)
                    : new Build.Ready(python(chosen, tests, toolchain, base, digest, request.worker()));
        } catch (Compiler.Failure e) {
            return e.toBuild(toolchain.language());
        }
    }

    /** A test may be saved during a run. All submissions then still meet the same tests, and their keys name those. */
    private synchronized UnitTests copyOf(UnitTests tests) throws IOException {
        String key = tests.digest() + " " + tests.module();
        UnitTests copy = copies.get(key);
        if (copy == null) {
            Digest digest = new Digest().add(key);
            copy = tests.withFiles(copyOf(tests.files(), digest)).withData(copyOf(tests.data(), digest));
            copy = copy.withDigest(digest.hex());
            copies.put(key, copy);
        }
        return copy;
    }

    private SortedMap<String, Path> copyOf(SortedMap<String, Path> files, Digest digest) throws IOException {
        Path directory = work.newDirectory();
        SourceFiles.of(files).copyTo(directory, List.of(), digest);
        SortedMap<String, Path> copy = new TreeMap<>(files);
        copy.replaceAll((place, file) -> directory.resolve(FileNames.path(place)));
        return copy;
    }

    private Program python(
            Map<String, Path> own, UnitTests tests, Toolchain toolchain, Launch base, Digest digest, Worker worker)
            throws IOException {
        Path runner = pythonKit.install(toolchain, base, worker).resolve(PythonTestKit.starter(tests.framework()));
        List<String> command =
                List.of("{tool}", "-B", runner.toString(), tests.framework().name(), "" + tests.stubsMissingCode());
        SourceFiles all = SourceFiles.of(together(own, tests));
        return program(
                toolchain,
                command,
                base,
                List.of(FileTrees.parent(runner)),
                digest.add(FileNames.name(runner))
                        .addContent(runner.resolveSibling(PythonTestKit.MODULE))
                        .hex(),
                scratch -> all.copyTo(scratch, List.of()));
    }

    private Build java(
            Map<String, Path> own,
            UnitTests tests,
            Toolchain toolchain,
            Launch base,
            Digest digest,
            ProgramMaker.Request request)
            throws IOException, Compiler.Failure {
        Worker worker = request.worker();
        JUnitKit.Installed junit = kit.install(toolchain, base, worker);
        String key = digest.add(junit.key()).hex();
        TestCompilation compilation = new TestCompilation(compiler, junit, base, tests, own, key);
        boolean isCached = compiler.has(key, worker);
        List<PendingBuilds.Planned> planned = request.planned();
        if (planned != null) {
            planned.addAll(isCached ? List.of() : List.of(compilation));
            return ProgramMaker.ONLY_PLANNED;
        }
        if (!isCached) {
            compiler.buildInBatch(compilation, key, request.pendingBuilds(), worker);
        }
        Path classes = compiler.buildOnce(key, compilation.alone(), TestCompilerMain.CLASSES, worker);
        Map<String, Path> others = together(own, tests);
        others.keySet().removeIf(tests.framework()::isSource);
        SourceFiles beside = SourceFiles.of(others);
        List<String> classPath = compilation.classPath();
        classPath.addAll(List.of(TestCompilerMain.CLASSES, "src/test/resources", "src/main/resources", "."));
        // With a stack of the usual size, endless recursion is an error with a line, and does not fill the memory.
        List<String> command = junit.command(List.of("{jvm}", "-Xss16m", "-ea"), classPath);
        command.add(JUnitMain.class.getName());
        return new Build.Ready(program(toolchain, command, base, junit.folders(), key, scratch -> {
            beside.copyTo(scratch, List.of());
            Compiler.copyTree(classes, Files.createDirectory(scratch.resolve(TestCompilerMain.CLASSES)));
        }));
    }

    /** A submission's file also gives way where the teacher has a folder, and its folder where the teacher has a file. */
    private static SortedMap<String, Path> together(Map<String, Path> own, UnitTests tests) {
        SortedMap<String, Path> all = new TreeMap<>(tests.data());
        all.putAll(tests.files());
        Map<String, Path> kept = new TreeMap<>(own);
        for (String place : all.keySet()) {
            kept.keySet().removeIf(other -> place.startsWith(other + "/") || other.startsWith(place + "/"));
        }
        all.putAll(kept);
        return all;
    }

    private static Program program(
            Toolchain toolchain, List<String> command, Launch base, List<Path> tools, String key, Launch.Setup setup) {
        return new Program(
                toolchain.language(),
                command,
                toolchain.placeholders(),
                base.environment(),
                null,
                requireNonNull(base.sandboxPaths()).plus(tools),
                () -> key,
                List.of(),
                setup);
    }
}
