package dev.assay.grader.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MachineFaultsTest {
    private static final Limits LIMITS = Limits.of(Duration.ofSeconds(5), 64 * Units.MIB, Units.MIB);

    private static Outcome failure(int signal, String stderr, long refusedBytes) {
        Outcome none = Outcome.without(StopReason.ENDED, "");
        byte[] bytes = stderr.getBytes(UTF_8);
        return new Outcome(
                none.stop(), 1, signal, none.usage(), none.output(), new Stderr(bytes, bytes.length), "", refusedBytes);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            Max stack size     1024  8388608   bytes,     11, '',                     ulimit -s limits the stack to 8 MiB
            Max stack size     1024  8388608   bytes,     8,  '',
            Max stack size     1024  134217728 bytes,     11, '',
            Max stack size     1024  unlimited bytes,     11, '',
            Max address space  1024  1048576   bytes,     0,  MemoryError,            ulimit -v
            Max address space  1024  1048576   bytes,     0,  ValueError,
            Max file size      1024  1024      bytes,     25, '',                     ulimit -f
            Max cpu time       1     2         seconds,   9,  '',                     ulimit -t limits CPU time to 2 s
            Max cpu time       1     60        seconds,   9,  '',
            Max processes      50    50        processes, 0,  can't start new thread, ulimit -u
            """)
    void aFailureThatAnInheritedLimitWouldCauseIsOurs(String table, int signal, String stderr, String message) {
        var check = assertThatCode(
                () -> MachineFaults.checkLimits(failure(signal, stderr, 0), LIMITS, new SystemLimits(table)));
        if (message == null) {
            check.doesNotThrowAnyException();
        } else {
            check.hasMessageContaining(message);
        }
    }

    @Test
    void memoryThatTheLimitAllowsAndTheMachineLacksIsOurs() throws Exception {
        SystemLimits none = new SystemLimits("");
        assertThatIOException().isThrownBy(() -> MachineFaults.checkLimits(failure(11, "", Units.MIB), LIMITS, none));
        MachineFaults.checkLimits(failure(11, "", Units.GIB), LIMITS, none);
    }

    @Test
    void aPoolThatTheSandboxCannotServeIsOurs() throws Exception {
        Outcome pool = failure(0, "    sl = _multiprocessing.SemLock(\nPermissionError: [Errno 13]", 0);
        assertThatIOException().isThrownBy(() -> MachineFaults.checkSandbox(pool, true, false));
        MachineFaults.checkSandbox(pool, false, true);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            PermissionError: [Errno 13] Permission denied: '/tmp/work'               | true
            os.chmod(name, 0o600) PermissionError: [Errno 1] Operation not permitted | true
            PermissionError: [Errno 13] Permission denied: '/tmp/suite/1.ans'        | false
            ValueError: '/tmp/work'                                                  | false
            """)
    void whatOnlyNamespacesAllowIsOurs(String stderr, boolean isOurs) throws Exception {
        Outcome outcome = failure(0, stderr, 0);
        assertThat(catchThrowable(() -> MachineFaults.checkSandbox(outcome, true, false)) != null)
                .isEqualTo(isOurs);
        MachineFaults.checkSandbox(outcome, false, false);
    }

    @Test
    void aFolderThatPytestCannotListIsOurs() throws Exception {
        Outcome failed = failure(0, "", 0);
        ByteSource report = ByteSource.of("ERROR collecting test session\nE   PermissionError".getBytes(UTF_8));
        Outcome outcome = new Outcome(failed.stop(), 2, 0, failed.usage(), report, Stderr.EMPTY, "", 0);
        assertThatIOException().isThrownBy(() -> MachineFaults.checkSandbox(outcome, true, false));
        MachineFaults.checkSandbox(outcome, false, false);
    }

    @Test
    void stderrGivesTheErrorAndNotTheSourceThatItQuotes() {
        Stderr python = failure(0, "    except (MemoryError, Typo): pass\nNameError: Typo\n", 0)
                .stderr();
        assertThat(python.withoutQuotedSource().text()).isEqualTo("\nNameError: Typo\n");
        Stderr node = failure(0, "a.js:1\nthrow new Error(x)\n^\n\nReferenceError: no x\n    at f (a.js:1)\n", 0)
                .stderr();
        assertThat(node.lineAboveStack()).contains("ReferenceError: no x");
    }
}
