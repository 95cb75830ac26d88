package dev.assay.grader.process;

import java.util.Locale;

/** A part of the sandbox. Each works without the others. The order is that of the supervisor's first message. */
public enum SandboxLayer {
    NAMESPACES(
            "hides other files, processes and the network",
            "allow unprivileged user namespaces (sysctl user.max_user_namespaces, AppArmor, or the container's options)"),
    LANDLOCK("allows only the listed files", "use Linux 5.13 or later, with landlock in the kernel's lsm= list"),
    SECCOMP(
            "refuses sockets and other system calls that no solution needs",
            "use a kernel built with CONFIG_SECCOMP_FILTER");

    /** The state of a layer that works. Any other state says why it does not. */
    public static final String ON = "on";

    private final String purpose;
    private final String fix;

    SandboxLayer(String purpose, String fix) {
        this.purpose = purpose;
        this.fix = fix;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String purpose() {
        return purpose;
    }

    /** How to get it on a machine that refuses it. */
    public String fix() {
        return fix;
    }

    /** The state for a number in the supervisor's first message. */
    public static String state(long errno) {
        return switch ((int) errno) {
            case 0 -> ON;
            case -1 -> "turned off";
            case 1, 13 -> "not permitted here";
            case 22, 38 -> "not in this kernel";
            case 28 -> "limited to none by the system";
            case 95 -> "disabled in this kernel";
            default -> "refused with error " + errno;
        };
    }
}
