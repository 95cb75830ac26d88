package dev.assay.grader.timing.commits;

import dev.assay.grader.model.CommitResult;
import dev.assay.grader.model.CommitResult.Revision;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.ResultsBuilder;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Joins stored commits into the results of one history: one workload, and one line of commits in git's order. It needs no
 * git. Where commits contradict each other, as after a rebase, the one that was measured last decides.
 */
public final class CommitLine {
    private static final Comparator<CommitResult> NEWEST_FIRST =
            Comparator.comparing(CommitResult::measuredAt).reversed();

    /** The id that the line has at each position, as far as it is known. */
    private final Map<Integer, String> ids = new HashMap<>();

    private CommitLine() {}

    /** The workload that last gave values, on the line that was measured last. At least one run must have a commit. */
    public static Results join(List<Results> runs) {
        CommitResult newest = commitsOf(runs)
                .min(Comparator.<CommitResult, Boolean>comparing(one -> !one.hasValues())
                        .thenComparing(NEWEST_FIRST))
                .orElseThrow();
        return new CommitLine().join(runs, newest.workload(), Integer.MAX_VALUE, true);
    }

    /** The line that ends with {@code known}, which git has just listed, oldest first. */
    public static Results join(List<Results> runs, String workload, List<Revision> known, boolean complete) {
        CommitLine line = new CommitLine();
        known.forEach(line::add);
        return line.join(runs, workload, known.get(known.size() - 1).position(), complete);
    }

    private static Stream<CommitResult> commitsOf(List<Results> runs) {
        return runs.stream().flatMap(run -> run.commits().stream());
    }

    private Results join(List<Results> runs, String workload, int end, boolean complete) {
        TreeMap<Integer, CommitResult> line = new TreeMap<>();
        List<CommitResult> rejected = new ArrayList<>();
        Set<String> otherWorkloads = new LinkedHashSet<>();
        for (CommitResult one : commitsOf(runs).sorted(NEWEST_FIRST).toList()) {
            if (!one.workload().equals(workload)) {
                otherWorkloads.add(Text.quote(one.workload()));
            } else if (add(one.commit())) {
                line.putIfAbsent(one.commit().position(), one);
            } else {
                rejected.add(one);
            }
        }
        // An old branch can be longer than the line that replaced it, so that its last commits contradict nothing.
        Set<String> gone = new HashSet<>();
        rejected.forEach(one -> gone.add(one.commit().id()));
        for (CommitResult one : List.copyOf(line.values())) {
            if (gone.contains(one.commit().parent())) {
                gone.add(one.commit().id());
                line.remove(one.commit().position());
            }
        }
        List<CommitResult> commits = List.copyOf(line.headMap(end, true).values());
        List<Finding> findings = failures(commits, complete);
        if (!otherWorkloads.isEmpty()) {
            findings.add(leftOut("the results of another workload are left out: " + Text.some(otherWorkloads, 2)
                    + ". These are of " + Text.quote(workload)));
        }
        if (!gone.isEmpty()) {
            findings.add(leftOut(
                    "commits of another branch, or from before a rebase, are left out: " + gone.size() + " in all"));
        }
        Set<CommitResult> kept = new HashSet<>(commits);
        List<Results> used = runs.stream()
                .filter(run -> run.commits().stream().anyMatch(kept::contains))
                .toList();
        findings.addAll(machines(used));
        return ResultsBuilder.builder()
                .command(RunKind.HISTORY.command())
                .complete(complete)
                .environment(environment(used, commits, workload))
                .findings(findings)
                .build()
                .withCommits(commits);
    }

    /** Adds a commit and its parent to the line, unless the line has others in their places. */
    private boolean add(Revision commit) {
        String parent = commit.parent();
        if (!fits(commit.position(), commit.id()) || !fits(commit.position() - 1, parent)) {
            return false;
        }
        ids.put(commit.position(), commit.id());
        if (parent != null) {
            ids.put(commit.position() - 1, parent);
        }
        return true;
    }

    private boolean fits(int position, @Nullable String id) {
        return id == null || id.equals(ids.getOrDefault(position, id));
    }

    private static Finding leftOut(String message) {
        return Finding.note(FindingCode.RUNS_LEFT_OUT, null, null, message);
    }

    /** Later values bridge a commit without any. Nothing does so for the last one, so its failure is an error. */
    private static List<Finding> failures(List<CommitResult> commits, boolean complete) {
        List<Finding> findings = new ArrayList<>();
        for (int i = 0; i < commits.size(); i++) {
            CommitResult one = commits.get(i);
            String problem =
                    one.commit().shortId() + " " + Text.quote(one.commit().subject()) + " "
                            + Objects.requireNonNullElse(one.failure(), "has no benchmark that ran");
            if (complete && i == commits.size() - 1 && (one.failure() != null || !one.hasValues())) {
                findings.add(Finding.error(
                        FindingCode.COMMIT_NOT_MEASURED,
                        null,
                        null,
                        "the last commit was not measured in full, so a slowdown may not show: " + problem,
                        "repair it in a later commit, or end the range at one that works"));
            } else if (one.failure() != null) {
                findings.add(Finding.warning(
                        FindingCode.COMMIT_NOT_MEASURED,
                        null,
                        null,
                        problem,
                        "nothing, if that commit is broken; to measure it again, delete its file from the store"));
            }
        }
        return findings;
    }

    /** Pairing cancels a machine's speed, but two versions can compare differently on another kind of processor. */
    private static List<Finding> machines(List<Results> runs) {
        List<String> processors = runs.stream()
                .map(run -> run.environment().processor())
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        return processors.size() < 2
                ? List.of()
                : List.of(Finding.warning(
                        FindingCode.ENVIRONMENT_DIFFERS,
                        null,
                        null,
                        "the commits were measured on different processors, on which their ratios can differ: "
                                + Text.some(processors, 3),
                        "check a step with assay bisect, on one machine"));
    }

    /** The machine of the latest run. What only held for that run is left out. */
    private static Environment environment(List<Results> runs, List<CommitResult> commits, String workload) {
        Environment latest = runs.stream()
                .map(Results::environment)
                .max(Comparator.comparing(one -> String.valueOf(one.startedAt())))
                .orElse(Environment.UNKNOWN);
        List<String> bases = commits.stream()
                .map(CommitResult::base)
                .filter(Objects::nonNull)
                .map(Revision::shortId)
                .distinct()
                .toList();
        return latest.withElapsedSeconds(null)
                .withCommit(
                        commits.isEmpty()
                                ? null
                                : commits.get(commits.size() - 1).commit().id())
                .withMethod(Map.of("workload", workload, "measured against", Text.some(bases, 10)));
    }
}
