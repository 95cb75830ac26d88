package dev.assay.grader.grade;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.classroom.submissions.SubmissionMatcher;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.program.Source;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.ProgramSelection;
import dev.assay.grader.run.Session;
import dev.assay.grader.run.batch.GradingJob;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.UniqueNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Pairs the selected programs with the suites that they are for. */
public final class JobPlanner {
    private final ProgramSelection programs;
    private final Invocation invocation;
    private final RerunCommands reruns;
    private final List<Finding> findings = new ArrayList<>();

    public JobPlanner(ProgramSelection programs, Invocation invocation, RerunCommands reruns) {
        this.programs = programs;
        this.invocation = invocation;
        this.reruns = reruns;
    }

    /** What {@link #plan} found, such as missing submissions. */
    public List<Finding> findings() {
        return findings;
    }

    /**
     * Returns a job for every program on every suite that it is for, suite by suite.
     *
     * @param all also the suites that were not chosen, so that a submission for one of those is not given to another suite
     * @throws InputException if there is no program to run
     */
    public List<GradingJob> plan(List<Suite> chosen, List<Suite> all, Session session) {
        return plan(chosen, all, programs.sources(invocation.absoluteDirectory()), session);
    }

    /** The same, with {@code sources} for the selected programs, in their order. */
    public List<GradingJob> plan(List<Suite> chosen, List<Suite> all, List<Source> sources, Session session) {
        SubmissionMatcher matcher = new SubmissionMatcher(
                invocation.directory(),
                all,
                session.languages(),
                session.work()::newDirectory,
                invocation.interruption()::isRequested);
        matcher.addClasses(programs.submissionDirectories(), programs.students());
        Map<String, List<SubmissionMatcher.Submission>> bySuite = new HashMap<>();
        for (Suite suite : chosen) {
            bySuite.put(suite.name(), new ArrayList<>());
        }
        for (SubmissionMatcher.Submission submission : matcher.submissions()) {
            bySuite.getOrDefault(submission.suite().name(), new ArrayList<>()).add(submission);
        }
        for (Finding finding : matcher.findings()) {
            if (finding.suite() == null || bySuite.containsKey(finding.suite())) {
                findings.add(finding);
            }
        }
        List<GradingJob> jobs = new ArrayList<>();
        for (Suite suite : chosen) {
            if (programs.isEmpty()) {
                jobs.addAll(acceptedSolutions(suite));
            }
            Set<String> taken = new HashSet<>();
            for (int i = 0; i < sources.size(); i++) {
                taken.add(sources.get(i).name());
                String rerun = reruns.of(
                        suite, RerunCommands.flagsFor(programs.programs().get(i)));
                jobs.add(GradingJob.of(suite, sources.get(i), null, rerun));
            }
            for (SubmissionMatcher.Submission submission : bySuite.getOrDefault(suite.name(), List.of())) {
                jobs.add(job(suite, submission, UniqueNames.claim(submission.name(), taken), session));
            }
        }
        if (jobs.isEmpty() && !invocation.interruption().isRequested()) {
            throw new InputException(
                    chosen.get(0).origin().toString(),
                    "there is no program to run"
                            + (matcher.findings().isEmpty()
                                    ? ""
                                    : ": " + matcher.findings().get(0).message()),
                    programs.submissionDirectories().isEmpty()
                            ? "name one with --solution or --command, or put one in solutions/accepted/"
                            : "give each student a folder, with a file named after each suite");
        }
        return jobs;
    }

    private GradingJob job(Suite suite, SubmissionMatcher.Submission submission, String name, Session session) {
        SubmissionMatcher.Content content = requireNonNullElse(
                submission.content(),
                new SubmissionMatcher.Content(session.work().path(), null, ""));
        Source.Recipe recipe = new Source.Recipe(false, null, content.entry(), List.of());
        return GradingJob.of(
                        suite,
                        new Source(name, content.path().toAbsolutePath(), null, List.of(), recipe),
                        submission.content() == null ? submission.absence() : null,
                        reruns.ofSubmission(submission, programs.submissionDirectories()))
                .withOrigin(new GradingJob.Origin(
                        submission.student(), content.folder(), submission.missing(), submission.review()));
    }

    private List<GradingJob> acceptedSolutions(Suite suite) {
        List<GradingJob> jobs = new ArrayList<>();
        for (ReferenceSolution solution : suite.referenceSolutions()) {
            if (solution.isAccepted()) {
                jobs.add(GradingJob.of(suite, Source.reference(solution, suite), null, reruns.of(suite, List.of())));
            }
        }
        if (jobs.isEmpty()) {
            findings.add(Finding.error(
                    FindingCode.NO_SOLUTION,
                    suite.name(),
                    null,
                    "it has no accepted solution, so it was not graded",
                    "name one with --solution, or put one in solutions/accepted/"));
        }
        return jobs;
    }
}
