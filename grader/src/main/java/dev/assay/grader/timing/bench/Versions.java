package dev.assay.grader.timing.bench;

import dev.assay.grader.timing.sides.SideCheck;
import java.nio.file.Path;

/**
 * Two checkouts of one project. The same path or command names a program in each.
 *
 * @param oldDirectory where relative paths start in the old checkout
 * @param newDirectory where they start in the new one
 * @param suiteDirectory where they start in the checkout that has the suites; for a gate, that is the new one
 * @param userDirectory where they start in the user's own checkout
 * @param oldName what to call the old one, such as a git ref
 * @param newName what to call the new one in messages, such as "the working tree"
 * @param check gives each its variables, and makes sure that it runs its own code
 */
public record Versions(
        Path oldDirectory,
        Path newDirectory,
        Path suiteDirectory,
        Path userDirectory,
        String oldName,
        String newName,
        SideCheck check) {
    /** The user's file for a file of the new checkout. */
    Path original(Path copy) {
        return userDirectory.resolve(newDirectory.relativize(copy)).normalize();
    }

    /** The user's file for a file of a suite. */
    Path originalOfSuite(Path copy) {
        return userDirectory.resolve(suiteDirectory.relativize(copy)).normalize();
    }
}
