package dev.assay.grader.measure.sides;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.support.files.LfsPointer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Checks the data that a command read in its copy. A program may pass although it found none. That is an error if the
 * command names the file. Any other may be optional, such as the user's local settings.
 */
final class CommandData {
    private final Sides sides;
    private final Side side;
    private final Side other;
    private final Path directory;
    private final List<Path> named;

    CommandData(Sides sides, Side side, Side other, String command, Path start) {
        this.sides = sides;
        this.side = side;
        this.other = other;
        this.directory = FileTrees.real(start);
        this.named = Sides.words(command).stream()
                .map(word -> directory.resolve(FileNames.path(word)).normalize())
                .toList();
    }

    List<Finding> findings(List<Path> read, List<Path> missing) throws IOException {
        List<Finding> findings = new ArrayList<>();
        for (Path path : missing.stream().map(Path::normalize).toList()) {
            if (path.startsWith(side.root) && isIgnoredData(path)) {
                findings.add(finding(
                        FindingCode.NOT_COPIED,
                        path,
                        "a command looked for " + Text.quote(shown(path))
                                + ", which git ignores, so the copies do not have it",
                        "if it is data, add --share " + Shell.quote(shown(path))
                                + "; if it is a program, make it with --build"));
            }
        }
        for (Path file : read) {
            if (file.startsWith(side.root) && LfsPointer.isOne(file)) {
                findings.add(finding(
                        FindingCode.LFS_POINTER,
                        file,
                        "a command read " + Text.quote(shown(file)) + ", which is a Git LFS pointer, and not the data",
                        "install git-lfs, and run git lfs pull"));
            } else if (file.startsWith(side.root) && named.contains(file) && isChangedData(file)) {
                findings.add(
                        Finding.warning(
                                FindingCode.INPUT_DIFFERS,
                                null,
                                null,
                                Text.quote(shown(file))
                                        + " differs between the versions, so the result includes that change",
                                "if it is input that both should get, make it a case of a suite, or keep it outside the checkout"));
            }
        }
        return findings;
    }

    private boolean isIgnoredData(Path path) {
        Path relative = side.root.relativize(path);
        boolean isCache =
                CodeFiles.isInToolFolder(relative) || relative.toString().contains("__pycache__");
        return (named.contains(path) || !isCache)
                && Files.exists(sides.checkout.resolve(relative))
                && sides.all().stream().noneMatch(any -> Files.exists(any.root.resolve(relative)));
    }

    private boolean isChangedData(Path file) throws IOException {
        Path others = other.root.resolve(side.root.relativize(file));
        return !CodeFiles.isCode(file) && Files.exists(others) && !CodeFiles.haveSameContent(file, others);
    }

    private Finding finding(FindingCode code, Path path, String message, String fix) {
        return named.contains(path)
                ? Finding.error(code, null, null, message, fix)
                : Finding.warning(code, null, null, message, fix);
    }

    private String shown(Path path) {
        return directory.relativize(path).toString();
    }
}
