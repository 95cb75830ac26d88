package dev.assay.grader.process;

/** Why a run ended. The order is that of {@code enum stop} in the supervisor. */
public enum StopReason {
    /** By itself, with an exit code or a signal. It may still have used more than its limits. */
    ENDED,
    CPU_LIMIT,
    WALL_LIMIT,
    MEMORY_LIMIT,
    OUTPUT_LIMIT,
    /** Too many processes or threads. */
    TASK_LIMIT,
    /** Too much in its scratch directory. */
    FILE_LIMIT,
    CANCELLED,
    /** The file is not a program that this machine can start. */
    NOT_STARTED,
    /** Our failure, such as a full disk or a lost supervisor. */
    FAULT,
    /** The program ended, and processes that it started went on. Only under {@link Launch#awaitingBackground}. */
    LEFT_RUNNING
}
