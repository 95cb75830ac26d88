package dev.assay.grader.contest.mutate;

import dev.assay.grader.contest.stress.CaseSaver;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Writes the inputs and the sources of proven mutants. It never overwrites a file. */
public final class ProofSaver {
    private final @Nullable CaseSaver cases;
    private final @Nullable Path sources;

    /**
     * Each may be null, to save nothing of that kind.
     *
     * @throws InputException if the directory could not be written, so that no search is wasted
     */
    public ProofSaver(@Nullable CaseSaver cases, @Nullable Path sourceDirectory) {
        this.cases = cases;
        this.sources = sourceDirectory;
        if (sourceDirectory != null) {
            CaseSaver.requireWritable(sourceDirectory, "--save-mutants");
        }
    }

    @Nullable
    Path saveCase(MutantState mutant, Worker worker) throws IOException {
        return cases == null || mutant.proof == null ? null : cases.save("mutate", mutant.proof.trial(), worker);
    }

    /** Each mutant gets a folder, since a Java file must keep its name. */
    @Nullable
    Path saveSource(MutantState mutant) throws IOException {
        if (sources == null || mutant.proof == null) {
            return null;
        }
        String name = FileNames.stem(FileNames.name(mutant.file.solution().path())) + "-line" + mutant.line;
        Path folder = sources.resolve(name);
        for (int number = 2; Files.exists(folder, LinkOption.NOFOLLOW_LINKS); number++) {
            Path earlier = folder.resolve(FileNames.path(mutant.file.place()));
            if (Files.isRegularFile(earlier)
                    && Files.readString(earlier, StandardCharsets.ISO_8859_1).equals(mutant.text())) {
                return mutant.file.isWholeSolution() ? earlier : folder;
            }
            folder = sources.resolve(name + "-" + number);
        }
        return mutant.file.write(folder, mutant.text());
    }
}
