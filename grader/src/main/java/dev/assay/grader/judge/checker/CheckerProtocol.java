package dev.assay.grader.judge.checker;

import dev.assay.grader.process.Outcome;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.TestCase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A convention for calling a checker, an interactor or a validator, and for reading its reply. Implementations hold no
 * state. To add one, write its class, and name it in {@link JuryProgram.Protocol} and in {@link #of}.
 */
interface CheckerProtocol {
    /** How much is read of a message or a feedback file. */
    int KEPT_BYTES = 4096;

    String NO_REASON = "the checker gave no reason";

    static CheckerProtocol of(JuryProgram.Protocol name) {
        return switch (name) {
            case TESTLIB -> new TestlibProtocol();
            case KATTIS -> new KattisProtocol();
            case CMS -> new CmsProtocol();
            case DMOJ -> new DmojProtocol();
        };
    }

    /**
     * One call of a checker or an interactor.
     *
     * @param output the file that a checker judges, or that an interactor may write for the checker
     * @param feedback a directory for the program's own files, kept through all passes of the case
     * @param wanted texts that the package expects of the checker's messages, so that a shortened message must keep them
     */
    record Call(TestCase test, Path output, Path feedback, boolean isInteractor, List<String> wanted) {
        String input() {
            return test.input().toString();
        }

        String answer() {
            return test.hasAnswer() ? test.answer().toString() : "/dev/null";
        }
    }

    List<String> arguments(Call call);

    /** The file for a checker's standard input; null for an empty input. An interactor always reads the solution. */
    @Nullable
    Path stdin(Call call);

    /**
     * The program's decision; null if it crashed or ended in a way that this protocol does not define.
     *
     * @throws InvalidReplyException if the reply breaks the protocol or the problem's scoring rules
     */
    @Nullable
    CheckResult read(Call call, Outcome outcome, ScoreRules rules) throws IOException, InvalidReplyException;

    /** Text to append to the message when {@link #read} gave null, starting with "; ". Empty if there is no advice. */
    String advice(Outcome outcome);

    /** Whether the exit status alone shows that an interactor did not accept, so that the solution can be stopped. */
    boolean surelyRejects(Outcome outcome);

    /** The exit code with which a validator accepts an input. */
    int successCode();
}
