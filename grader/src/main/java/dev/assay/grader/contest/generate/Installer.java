package dev.assay.grader.contest.generate;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.suite.PlannedCase;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares staged files with those of the suite, and writes them as far as the mode allows. */
final class Installer {
    private final Suite suite;
    private final Staging staging;
    private final GenerateRun.Mode mode;
    private final List<Finding> findings;
    private final List<String> absent = new ArrayList<>();
    private final Set<String> leftAlone = new HashSet<>();
    private final Set<Path> swept = new HashSet<>();
    private int written;
    private int unchanged;
    private int notForJudging;

    Installer(Suite suite, Staging staging, GenerateRun.Mode mode, List<Finding> findings) {
        this.suite = suite;
        this.staging = staging;
        this.mode = mode;
        this.findings = findings;
    }

    /** The input goes last, since a case exists for a reader as soon as its input does. */
    void install(Draft draft) throws IOException {
        PlannedCase target = draft.planned.linkedTo();
        if (target != null && leftAlone.contains(target.input())) {
            return;
        }
        List<String> files = draft.kinds.stream()
                .sorted(Comparator.comparing(PlannedCase.INPUT::equals))
                .map(draft.planned::path)
                .filter(file -> Files.exists(staging.staged(file)))
                .toList();
        for (String file : mode == GenerateRun.Mode.CHECK ? List.<String>of() : files) {
            Path folder = FileTrees.parent(staging.committed(file));
            if (swept.add(folder)) {
                Staging.removeLeftCopies(folder);
            }
        }
        List<String> changed = changed(files);
        if (changed.isEmpty()) {
            unchanged++;
        } else if (write(changed, draft)) {
            written++;
        } else {
            if (mode == GenerateRun.Mode.ADD) {
                leftAlone.add(draft.planned.input());
            }
            return;
        }
        notForJudging += draft.planned.answering() == PlannedCase.Answering.NONE ? 1 : 0;
    }

    void installSettings(String file) throws IOException {
        write(changed(List.of(file)), null);
    }

    private List<String> changed(List<String> files) throws IOException {
        List<String> changed = new ArrayList<>();
        for (String file : files) {
            if (!staging.isCommitted(file)) {
                changed.add(file);
            }
        }
        return changed;
    }

    /** Writes all of the files or none, so that an old input never gets the answer to a new one. */
    private boolean write(List<String> changed, @Nullable Draft draft) throws IOException {
        // The content is compared again, since another run may have written the same file meanwhile.
        List<String> different =
                changed(changed.stream().filter(file -> !staging.isAbsent(file)).toList());
        if (!different.isEmpty() && draft != null && draft.keepsAnswer) {
            findings.add(new Finding(
                    mode == GenerateRun.Mode.ADD ? Finding.Severity.WARNING : Finding.Severity.ERROR,
                    FindingCode.DATA_DIFFERS,
                    suite.name(),
                    different.get(0),
                    "the accepted solutions give another answer; this one may be handwritten, and was left as it is",
                    "correct the solutions, or replace it with assay generate --force --replace-answer "
                            + Shell.quote(different.get(0)) + " "
                            + Shell.quote(suite.origin().toString())));
            return false;
        }
        if (!different.isEmpty() && mode != GenerateRun.Mode.FORCE) {
            boolean checks = mode == GenerateRun.Mode.CHECK;
            findings.add(new Finding(
                    checks ? Finding.Severity.ERROR : Finding.Severity.WARNING,
                    FindingCode.DATA_DIFFERS,
                    suite.name(),
                    different.get(different.size() - 1),
                    "this file differs from what is generated" + (checks ? "" : ", and was left as it is"),
                    "replace it with assay generate --force "
                            + Shell.quote(suite.origin().toString())));
            return false;
        }
        if (mode == GenerateRun.Mode.CHECK) {
            absent.addAll(changed);
            return false;
        }
        for (String file : different) {
            if (!suite.config().boundary().mayChange(FileTrees.parent(staging.committed(file)))) {
                findings.add(Finding.error(
                        FindingCode.LINK_LEAVES_PACKAGE,
                        suite.name(),
                        file,
                        "this file differs from what is generated, but lies in a linked folder outside the contest, and was left as it is",
                        "if that folder is yours, allow it with --" + Setting.FOLLOW_LINKS.name()));
                return false;
            }
        }
        staging.install(
                changed, draft != null && changed.contains(draft.planned.input()) ? draft.planned.input() : null);
        return true;
    }

    /** Adds the findings that sum up the work. {@code more} continues the summary. */
    void finish(String more) {
        if (!absent.isEmpty()) {
            findings.add(Finding.error(
                    FindingCode.DATA_DIFFERS,
                    suite.name(),
                    absent.get(0),
                    "the suite lacks " + Text.count(absent.size(), "generated file") + ": " + Text.some(absent, 4),
                    "write them with assay generate "
                            + Shell.quote(suite.origin().toString())));
        }
        findings.add(Finding.note(
                FindingCode.DATA_GENERATED,
                suite.name(),
                null,
                (mode == GenerateRun.Mode.CHECK ? "" : Text.count(written, "case") + " written, ")
                        + Text.count(unchanged, "case") + " up to date"
                        + (notForJudging == 0 ? "" : " (" + notForJudging + " of all these not for judging)") + more));
    }
}
