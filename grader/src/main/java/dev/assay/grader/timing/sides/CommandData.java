package dev.assay.grader.timing.sides;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.support.Glob;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.support.files.LfsPointer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Checks the data that a command read in its copy. A program may pass although it found none. That is an error if the
 * command names the file. Any other may be optional, such as the user's local settings.
 */
final class CommandData {
    /** What follows one of these is a program, whatever its name is. */
    private static final Pattern INTERPRETER = Pattern.compile(
            "(.*/)?((ba|da|k|z)?sh|(python|pypy|lua)[\\d.]*|node|perl|ruby|php|Rscript|[gm]?awk|g?make)");

    /** A version's own description of how it is built and started. */
    private static final Set<String> PROJECT_FILES = Set.of(
            "Makefile",
            "Cargo.toml",
            "pom.xml",
            "package.json",
            "tsconfig.json",
            "pyproject.toml",
            "setup.cfg",
            "pytest.ini",
            "tox.ini");

    private final Sides sides;
    private final Side side;
    private final Side other;
    private final Path directory;
    private final List<Path> named;
    private final List<Glob> patterns;
    private final Set<Path> scripts = new HashSet<>();

    CommandData(Sides sides, Side side, Side other, String command, Path start) {
        this.sides = sides;
        this.side = side;
        this.other = other;
        this.directory = FileTrees.real(start);
        this.named = Sides.words(command).stream()
                .map(word -> directory.resolve(FileNames.path(word)).normalize())
                .toList();
        this.patterns = Shell.nestedWords(command, "").stream()
                .filter(word -> word.matches("[^'\"{}]*\\*[^'\"{}]*"))
                .map(word -> Glob.of(word.replaceFirst("^\\./", "")))
                .toList();
        List<String> operands = Shell.words(command).stream()
                .filter(word -> !word.startsWith("-"))
                .toList();
        for (int i = 1; i < operands.size(); i++) {
            if (INTERPRETER.matcher(operands.get(i - 1)).matches()) {
                scripts.add(directory.resolve(FileNames.path(operands.get(i))).normalize());
            }
        }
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
            } else if (file.startsWith(side.root) && isNamed(file) && isChangedData(file)) {
                findings.add(inputDiffers(file));
            }
        }
        return findings;
    }

    /** What a version's own build or hook made, such as an index or bytecode, is part of that version. */
    private Finding inputDiffers(Path file) throws IOException {
        String name = Text.quote(shown(file));
        if (wasMade(side, file) || wasMade(other, other.root.resolve(side.root.relativize(file)))) {
            return Finding.note(
                    FindingCode.INPUT_DIFFERS,
                    null,
                    null,
                    "each version made its own " + name + ", and the two differ");
        }
        return Finding.warning(
                FindingCode.INPUT_DIFFERS,
                null,
                null,
                "the versions read different contents of " + name + ", which can hide a slowdown",
                "add --share " + Shell.quote(shown(file)) + ", to give both the working tree's file");
    }

    private static boolean wasMade(Side owner, Path file) throws IOException {
        Instant modified = Files.getLastModifiedTime(file).toInstant();
        return modified.isAfter(owner.copied) && !modified.isAfter(Instant.now());
    }

    private boolean isNamed(Path file) {
        return named.contains(file) || patterns.stream().anyMatch(pattern -> pattern.matches(shown(file)));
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
        return !CodeFiles.isCode(file)
                && !scripts.contains(file)
                && !PROJECT_FILES.contains(FileNames.name(file))
                && Files.exists(others)
                && !CodeFiles.haveSameContent(file, others);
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
