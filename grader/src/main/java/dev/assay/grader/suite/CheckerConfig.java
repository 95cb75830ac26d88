package dev.assay.grader.suite;

import dev.assay.grader.support.Buildable;
import dev.assay.grader.support.files.FileNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What decides whether an output is right.
 *
 * @param builtIn the comparison that applies if there is no checker: {@link #KATTIS}, {@link #DMOJ}, the name of a stock testlib
 *     checker, or null for what the settings say
 * @param checkers all of which must accept
 * @param passes how many times a solution may be run on one case
 * @param grader decides the custom groups of the suite's scoring; null if it has none
 */
@Buildable
public record CheckerConfig(
        @Nullable String builtIn,
        List<JuryProgram> checkers,
        @Nullable JuryProgram interactor,
        int passes,
        Points points,
        @Nullable JuryProgram grader)
        implements CheckerConfigBuilder.With {
    public static final CheckerConfig PLAIN = new CheckerConfig(null, List.of(), null, 1, Points.SHARE, null);

    /** The Kattis default output validator, whose flags are each case's checker arguments. */
    public static final String KATTIS = "kattis";

    /**
     * The standard checkers of DMOJ. Each case's checker arguments are a checker's name, and then for {@code floats} its
     * precision and error mode, and for {@code rstripped} perhaps {@code filter_new_line}.
     */
    public static final String DMOJ = "dmoj";

    /** The arguments of a solution that talks to a CMS manager over named pipes, which it finds under these names. */
    public static final List<String> MANAGER_PIPES = List.of("to-solution", "from-solution");

    /** What a checker's score for a case means. */
    public enum Points {
        /** It may give none. */
        FORBIDDEN,
        /** It must give one for an accepted case. */
        REQUIRED,
        /** It may give points up to the case's maximum. */
        ABSOLUTE,
        /** It may give a percentage of the case's maximum. */
        PERCENT,
        /** Cases have no points of their own. A score is a fraction of the case. */
        SHARE
    }

    /** The interactor, if there is one, and then the checkers. */
    public List<JuryProgram> juryPrograms() {
        List<JuryProgram> programs = new ArrayList<>(checkers);
        if (interactor != null) {
            programs.add(0, interactor);
        }
        return programs;
    }

    /** This configuration, with the settings overriding it. A comparison flag leaves an interactor in place. */
    CheckerConfig under(Settings settings) {
        JuryProgram.Protocol protocol = settings.get(Setting.CHECKER_PROTOCOL).orElse(JuryProgram.Protocol.TESTLIB);
        Path checker = settings.get(Setting.CHECKER).orElse(null);
        Path interactorPath = settings.get(Setting.INTERACTOR).orElse(null);
        if (checker != null || interactorPath != null) {
            return new CheckerConfig(
                    null,
                    checker == null ? List.of() : List.of(JuryProgram.at(FileNames.name(checker), checker, protocol)),
                    interactorPath == null
                            ? interactor
                            : JuryProgram.at(FileNames.name(interactorPath), interactorPath, protocol),
                    passes,
                    points,
                    null);
        }
        return isReplacedBy(settings) && interactor == null && passes == 1
                ? new CheckerConfig(null, List.of(), null, 1, points, null)
                : this;
    }

    /** Whether settings say how outputs are judged, so that a package's own checker is not used. */
    public static boolean isReplacedBy(Settings settings) {
        return settings.get(Setting.CHECKER).isPresent()
                || settings.get(Setting.INTERACTOR).isPresent()
                || settings.get(Setting.COMPARE).isPresent()
                || settings.get(Setting.FLOAT_TOLERANCE).isPresent()
                || settings.get(Setting.IGNORE_CASE).isPresent();
    }

    /** Whether its interactor is a CMS manager. */
    public boolean hasManager() {
        return interactor != null && interactor.protocol() == JuryProgram.Protocol.CMS;
    }

    /** Whether a program of the suite's own takes part. */
    public boolean hasJuryPrograms() {
        return interactor != null || !checkers.isEmpty();
    }
}
