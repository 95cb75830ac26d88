package dev.assay.grader.app.bench;

import java.nio.file.Path;

/**
 * Two checkouts of one project. The same path or command names a program in each. The suites come from the new one.
 *
 * @param oldDirectory where relative paths start in the old checkout
 * @param newDirectory where they start in the new one
 * @param userDirectory where they start in the user's own checkout, of which the new one is a copy
 * @param oldName what to call the old one, such as a git ref
 */
record Versions(Path oldDirectory, Path newDirectory, Path userDirectory, String oldName) {
    /** The user's file for a file of the new checkout. */
    Path original(Path copy) {
        return userDirectory.resolve(newDirectory.relativize(copy)).normalize();
    }
}
