package dev.assay.grader.run;

import dev.assay.grader.judge.UnitListing;
import dev.assay.grader.program.language.Language;
import dev.assay.grader.program.language.Languages;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.UnitTestLister;
import dev.assay.grader.suite.UnitTests;
import dev.assay.grader.suite.discovery.SuiteFinder;
import dev.assay.grader.support.Buildable;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The suites of a request.
 *
 * @param paths suites, zips, or trees that hold many suites
 * @param settings these override each suite's own
 */
@Buildable
public record SuiteSelection(List<Path> paths, Settings settings) implements SuiteSelectionBuilder.With {
    public SuiteSelection {
        paths = List.copyOf(paths);
    }

    public static SuiteSelection of(Path... paths) {
        return new SuiteSelection(List.of(paths), Settings.NONE);
    }

    public <T> SuiteSelection with(Setting<T> setting, T value) {
        return new SuiteSelection(paths, settings.with(setting, value));
    }

    /** Finds the suites to run, and skips the programs' files. Relative paths start at {@code directory}. */
    public SuiteFinder.Found find(Path directory, ProgramSelection programs, Session session) {
        return SuiteFinder.findWithRest(
                directory, paths, settings, programs.paths(), session.work()::newDirectory, lister(session));
    }

    /** Like {@link #find}, for a command that makes inputs of its own. */
    public List<Suite> findForNewInputs(Path directory, ProgramSelection programs, Session session) {
        return SuiteFinder.findForNewInputs(directory, paths, settings, programs.paths(), session.work()::newDirectory);
    }

    /** Finds the suites to validate. One that cannot be read has no cases, and an error finding. */
    public List<Suite> findIncludingBroken(Path directory, Session session) {
        return SuiteFinder.findAll(
                directory, paths, settings, List.of(), session.work()::newDirectory, lister(session));
    }

    private static UnitTestLister lister(Session session) {
        return new UnitTestLister() {
            @Override
            public List<Listed> list(Suite suite, UnitTests tests, Map<String, Path> starter) throws IOException {
                return new UnitListing(
                                session.builder(List.of(suite), List.of()),
                                session.work(),
                                session.worker(0),
                                suite,
                                tests)
                        .list(starter);
            }

            @Override
            public Map<String, String> environment() {
                return session.variables();
            }
        };
    }

    /** Refuses a time factor for a language that does not exist, which would silently have no effect. */
    public static void checkTimeFactors(List<Suite> suites, Languages languages) {
        for (Suite suite : suites) {
            for (String name : suite.settings().timeFactors().keySet()) {
                if (languages.named(name).isEmpty()) {
                    List<String> known =
                            languages.all().stream().map(Language::id).toList();
                    throw new InputException(
                            "time-factor",
                            "there is no language " + Text.quote(name),
                            "use one of " + String.join(", ", known));
                }
            }
        }
    }
}
