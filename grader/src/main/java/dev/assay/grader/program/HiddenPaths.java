package dev.assay.grader.program;

import dev.assay.grader.process.SandboxPaths;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.files.FileTrees;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What no solution may read: the suites, the other solutions, and Assay's own files. */
public final class HiddenPaths {
    private final Path directory;
    private final List<Suite> suites;
    private final Set<Path> hidden = new HashSet<>();
    private @Nullable Set<Path> suiteFiles;
    private @Nullable SandboxPaths sandboxPaths;

    /** {@code others} are further files and directories to hide. A suite's relative origin starts at {@code directory}. */
    public HiddenPaths(Path directory, List<Suite> suites, Collection<Path> others) {
        this.directory = directory;
        this.suites = suites;
        for (Path other : others) {
            Path real = FileTrees.real(other);
            // A system program can be given as a solution, and must stay readable.
            if (!FileTrees.parent(real).endsWith("bin")) {
                hidden.add(real);
            }
        }
    }

    /** The system's files, without the hidden paths. */
    public synchronized SandboxPaths systemPaths() {
        if (sandboxPaths == null) {
            for (Suite suite : suites) {
                Path root = FileTrees.real(suite.root());
                hidden.add(root);
                hidden.add(FileTrees.real(directory.resolve(suite.origin())));
                for (TestCase test : suite.cases()) {
                    Path answer = FileTrees.real(test.answer());
                    if (!answer.startsWith(root)) {
                        hidden.add(answer);
                    }
                }
            }
            sandboxPaths = SandboxPaths.ofSystem(hidden);
        }
        return sandboxPaths;
    }

    /** Whether a real path inside a solution's directory belongs to a suite, and so not to the solution. */
    public synchronized boolean belongsToSuite(Path real) {
        if (suiteFiles == null) {
            suiteFiles = new HashSet<>();
            for (Suite suite : suites) {
                Path root = FileTrees.real(suite.root());
                suiteFiles.addAll(List.of(
                        root,
                        root.resolve("solutions"),
                        root.resolve("submissions"),
                        FileTrees.real(directory.resolve(suite.origin()))));
                for (TestCase test : suite.cases()) {
                    suiteFiles.add(FileTrees.real(test.input()));
                    suiteFiles.add(FileTrees.real(test.answer()));
                }
            }
        }
        return suiteFiles.contains(real);
    }
}
