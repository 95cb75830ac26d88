package dev.assay.grader.contest.generate;

import dev.assay.grader.model.Scoring;
import dev.assay.grader.run.Session;
import dev.assay.grader.suite.CasePlace;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.discovery.SuiteFinder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds out, on a staged copy, whether a suite would read a further case and stay valid. */
public final class NewCaseCheck {
    private NewCaseCheck() {}

    /**
     * Why a case cannot be added there; empty if it can.
     *
     * @param place relative to the suite's root
     */
    public static Optional<String> obstacle(Suite suite, CasePlace place, Session session) throws IOException {
        Staging staging = new Staging(suite.root(), session.work().newDirectory());
        List<TestCase> before = cases(read(suite, staging, session));
        Files.writeString(staging.vacate(place.input()), "1\n");
        Files.writeString(staging.vacate(place.answer()), "1\n");
        List<Suite> read = read(suite, staging, session);
        List<TestCase> after = cases(read);
        TestCase added = after.stream()
                .filter(test -> test.input().equals(staging.staged(place.input())))
                .findFirst()
                .orElse(null);
        if (added == null) {
            return Optional.of("the suite would not read a case there");
        }
        Scoring scoring = read.get(0).config().scoring();
        String group = added.caseConfig().group();
        boolean overflows = scoring != null
                && scoring.scored()
                && scoring.groups().stream()
                        .anyMatch(one -> one.name().equals(group)
                                && one.aggregation() == Scoring.Aggregation.SUM
                                && !one.ignored())
                && points(after, group) > points(before, group) + 1e-6;
        return overflows ? Optional.of("a further case would raise the total points of its group") : Optional.empty();
    }

    private static List<Suite> read(Suite suite, Staging staging, Session session) {
        return SuiteFinder.findAll(
                staging.root(),
                List.of(Path.of("")),
                staging.allowingLinks(suite.settings().without(Setting.CASES)),
                List.of(),
                session.work()::newDirectory);
    }

    private static List<TestCase> cases(List<Suite> suites) {
        return suites.stream().flatMap(suite -> suite.cases().stream()).toList();
    }

    private static double points(List<TestCase> cases, @Nullable String group) {
        return cases.stream()
                .map(TestCase::caseConfig)
                .filter(config -> Objects.equals(config.group(), group))
                .mapToDouble(config -> Objects.requireNonNullElse(config.points(), 0.0))
                .sum();
    }
}
