package dev.assay.grader.process;

/** Names signals for messages. The numbers are Linux's. */
public final class Signals {
    private Signals() {}

    /** Such as {@code SIGSEGV (an invalid memory access)}. */
    public static String describe(int number) {
        return switch (number) {
            case 1 -> "SIGHUP";
            case 2 -> "SIGINT";
            case 3 -> "SIGQUIT";
            case 4 -> "SIGILL (an illegal instruction, often from a missing return)";
            case 5 -> "SIGTRAP";
            case 6 -> "SIGABRT (a failed assertion or an uncaught exception)";
            case 7 -> "SIGBUS (an invalid memory access)";
            case 8 -> "SIGFPE (an arithmetic error, such as division by zero)";
            case 9 -> "SIGKILL";
            case 10 -> "SIGUSR1";
            case 11 -> "SIGSEGV (an invalid memory access)";
            case 12 -> "SIGUSR2";
            case 13 -> "SIGPIPE (a write to a closed pipe)";
            case 14 -> "SIGALRM";
            case 15 -> "SIGTERM";
            case 24 -> "SIGXCPU";
            case 25 -> "SIGXFSZ (a file grew too large)";
            case 31 -> "SIGSYS (a bad system call)";
            default -> "signal " + number;
        };
    }
}
