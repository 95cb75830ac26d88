package dev.assay.grader.timing.sides;

import dev.assay.grader.process.FileTrace;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** All that one run of a version's command ran and read. */
record Footprint(Side side, FileTrace trace) {
    /** They are about the machine, or about other JVMs on it. */
    private static final Pattern OF_THE_MACHINE = Pattern.compile("/(sys/|tmp/hsperfdata_).*");

    /**
     * Whether the other version's run had the same files, to the byte. A trace does not show that a program lists a folder or
     * asks whether a file exists, so the two copies must also have files of the same names.
     */
    boolean isSameAs(Footprint other) throws IOException {
        Set<Path> read = places(trace.read());
        if (!isWhole()
                || !other.isWhole()
                || !read.equals(other.places(other.trace.read()))
                || !places(trace.missing()).equals(other.places(other.trace.missing()))
                || !allFiles().equals(other.allFiles())) {
            return false;
        }
        for (Path file : read) {
            if (!file.isAbsolute()
                    && !CodeFiles.haveSameContent(side.root.resolve(file), other.side.root.resolve(file))) {
                return false;
            }
        }
        return true;
    }

    private boolean isWhole() {
        return trace.isKnown() && !trace.isDisturbed() && !trace.isPartial();
    }

    /** A file of the copy is relative to it. */
    private Set<Path> places(List<Path> files) {
        return files.stream()
                .map(file -> FileTrees.real(CodeFiles.source(file)))
                .filter(file -> !OF_THE_MACHINE.matcher(file.toString()).matches())
                .map(file -> file.startsWith(side.root) ? side.root.relativize(file) : file)
                .collect(Collectors.toSet());
    }

    private Set<Path> allFiles() throws IOException {
        return side.filesByName().values().stream()
                .flatMap(List::stream)
                .map(CodeFiles::source)
                .collect(Collectors.toSet());
    }
}
