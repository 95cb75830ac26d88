package dev.assay.grader.timing.bench;

import dev.assay.grader.program.Source;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Shell;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the cases that came with a change. That the old version fails one shows that it is new, and not that the base is broken. */
final class AddedCases {
    private AddedCases() {}

    /** The cases whose input or answer the change adds or edits. */
    static Set<String> ofSuite(Suite suite, Versions versions) {
        return suite.cases().stream()
                .filter(test -> isEdited(test.input(), versions) || isEdited(test.answer(), versions))
                .map(TestCase::name)
                .collect(Collectors.toSet());
    }

    /** The one case of a command without a suite, if one of its words is a file that only the new version has. */
    static Set<String> ofCommand(Suite placeholder, @Nullable Source program, Versions versions) {
        String command = program == null ? null : program.command();
        boolean added = command != null
                && Shell.words(command).stream()
                        .anyMatch(word -> new File(versions.newDirectory().toFile(), word).isFile()
                                && !new File(versions.oldDirectory().toFile(), word).exists());
        return added ? Set.of(placeholder.cases().get(0).name()) : Set.of();
    }

    /** For a suite that is read in place, both versions lead to the same file. */
    private static boolean isEdited(Path file, Versions versions) {
        Path old = versions.oldDirectory()
                .resolve(versions.suiteDirectory().relativize(file.toAbsolutePath()))
                .normalize();
        try {
            return !Files.exists(old) || Files.mismatch(old, file) >= 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
