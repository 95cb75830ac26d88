/*
 * "supervisor --trace LOG COMMAND..." runs a trusted command, and lists the files that it and its descendants read or
 * execute. A seccomp filter stops them at those calls alone. FileTrace.java reads the list.
 *
 * An entry is a letter, an absolute path and a NUL. T: tracing has started. R: it read this file. M: it tried to read
 * this path, which is missing. D: it did something that cannot work under a tracer. P: it took input that the list
 * does not show, from a server, a named pipe or a file that it also writes. T, D and P have no path.
 */
#include "supervisor.h"

#include <limits.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <search.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <sys/xattr.h>

#if defined(__x86_64__)
#define NATIVE_ARCHITECTURE AUDIT_ARCH_X86_64
#define PLAIN_OPEN SYS_open
#else
#define NATIVE_ARCHITECTURE AUDIT_ARCH_AARCH64
#define PLAIN_OPEN SYS_openat
#endif

/* The headers of older systems lack these. */
enum { OPENAT2 = 437, GET_SYSCALL_INFO = 0x420e };
struct call {
    uint64_t unused[3];
    uint64_t number;
    uint64_t arguments[6];
};

static int log_file;
static void *logged;

static int compare_entries(const void *a, const void *b) {
    return strcmp(a, b);
}

static void log_once(char kind, const char *path) {
    char *entry;
    if (asprintf(&entry, "%c%s", kind, path) < 0) {
        return;
    }
    char **found = tsearch(entry, &logged, compare_entries);
    if (found && *found == entry) {
        write_all(log_file, entry, strlen(entry) + 1);
    } else {
        free(entry);
    }
}

/* In two pieces, because the text may end just before a page that is not mapped. */
static bool read_text(pid_t task, uint64_t address, char text[PATH_MAX]) {
    size_t first = PATH_MAX - address % PATH_MAX;
    struct iovec local = {text, PATH_MAX};
    struct iovec remote[] = {{(void *)address, first}, {(void *)(address + first), PATH_MAX - first}};
    ssize_t length = process_vm_readv(task, &local, 1, remote, 2, 0);
    return length > 0 && memchr(text, 0, (size_t)length);
}

static bool absolute_path(pid_t task, int directory, uint64_t address, char path[2 * PATH_MAX]) {
    char given[PATH_MAX];
    if (!read_text(task, address, given)) {
        return false;
    }
    ssize_t length = 0;
    if (given[0] != '/') {
        char link[64];
        snprintf(link, sizeof link, directory == AT_FDCWD ? "/proc/%d/cwd" : "/proc/%d/fd/%d", task, directory);
        length = readlink(link, path, PATH_MAX - 1);
        if (length <= 0 || path[0] != '/') {
            return false;
        }
        if (given[0]) {
            path[length++] = '/';
        }
    }
    strcpy(path + length, given);
    return strncmp(path, "/proc/", 6) != 0 && strncmp(path, "/dev/fd/", 8) != 0 && strncmp(path, "/dev/std", 8) != 0;
}

/* The C library asks for a name service's socket, which is mostly not there. */
static bool may_connect(pid_t task, uint64_t address, size_t length) {
    struct sockaddr_un peer = {0};
    struct iovec local = {&peer, length < sizeof peer ? length : sizeof peer - 1};
    struct iovec remote = {(void *)address, local.iov_len};
    return process_vm_readv(task, &local, 1, &remote, 1, 0) <= 0 || peer.sun_family != AF_UNIX ||
           peer.sun_path[0] != '/' || access(peer.sun_path, F_OK) == 0;
}

static void log_call(pid_t task) {
    struct call call;
    if (syscall(SYS_ptrace, GET_SYSCALL_INFO, task, sizeof call, &call) <= 0) {
        return;
    }
    if (call.number == SYS_ptrace || call.number == SYS_clone) {
        /* A sanitizer's leak check starts a task that evades the tracer, and whose opens then fail. */
        if (call.number == SYS_ptrace || (call.arguments[0] & CLONE_UNTRACED)) {
            log_once('D', "");
        }
        return;
    }
    if (call.number == SYS_connect) {
        if (may_connect(task, call.arguments[1], call.arguments[2])) {
            log_once('P', "");
        }
        return;
    }
    bool executes = call.number == SYS_execve || call.number == SYS_execveat;
    bool has_directory = call.number == SYS_openat || call.number == OPENAT2 || call.number == SYS_execveat;
    uint64_t *rest = call.arguments + has_directory;
    bool writes = !executes && call.number != OPENAT2 && (rest[1] & (O_WRONLY | O_CREAT | O_TRUNC));
    char path[2 * PATH_MAX];
    struct stat file;
    bool updates = writes && !(rest[1] & (O_WRONLY | O_TRUNC));
    if ((writes && !updates) || !absolute_path(task, has_directory ? (int)call.arguments[0] : AT_FDCWD, rest[0], path)) {
        return;
    }
    bool exists = stat(path, &file) == 0;
    if (exists && (S_ISFIFO(file.st_mode) || (updates && file.st_size > 0))) {
        log_once('P', "");
    }
    if (updates) {
        return;
    }
    if (!exists) {
        log_once('M', path);
    } else if (S_ISREG(file.st_mode)) {
        log_once('R', path);
        if (executes && ((file.st_mode & (S_ISUID | S_ISGID)) || getxattr(path, "security.capability", NULL, 0) > 0)) {
            log_once('D', "");
        }
    }
}

#define TRACED(number)                                                                                                 \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 1), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRACE)

static void stop_at_opens(void) {
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, arch)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, NATIVE_ARCHITECTURE, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        TRACED(PLAIN_OPEN),
        TRACED(SYS_openat),
        TRACED(OPENAT2),
        TRACED(SYS_execve),
        TRACED(SYS_execveat),
        TRACED(SYS_ptrace),
        TRACED(SYS_clone),
        TRACED(SYS_connect),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog program = {sizeof rules / sizeof *rules, rules};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0) {
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
    }
}

/* Returns the command's status. Where tracing is refused, it simply waits. */
static int follow(pid_t command) {
    bool started = false;
    for (;;) {
        int status;
        pid_t task = waitpid(-1, &status, __WALL);
        if (task < 0 && errno != EINTR) {
            exit(126);
        }
        if (task == command && !WIFSTOPPED(status)) {
            return status;
        }
        if (task < 0 || !WIFSTOPPED(status)) {
            continue;
        }
        int event = status >> 16;
        if (event == PTRACE_EVENT_SECCOMP) {
            log_call(task);
            if (!started && logged) {
                started = true;
                log_once('T', "");
            }
        }
        bool suspended = event == PTRACE_EVENT_STOP && WSTOPSIG(status) != SIGTRAP;
        ptrace(suspended ? PTRACE_LISTEN : PTRACE_CONT, task, 0, (long)(event ? 0 : WSTOPSIG(status)));
    }
}

int trace_main(const char *log, char **command) {
    int go[2];
    log_file = open(log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    pid_t child = pipe2(go, O_CLOEXEC) == 0 ? fork() : -1;
    bool attached = false;
    if (child == 0) {
        close(go[1]);
        if (read(go[0], &attached, 1) == 1 && attached) {
            stop_at_opens();
        }
        execv(command[0], command);
    }
    if (child <= 0) {
        perror(command[0]);
        return 126;
    }
    long options = PTRACE_O_TRACESECCOMP | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE;
    attached = ptrace(PTRACE_SEIZE, child, 0, options | PTRACE_O_TRACEEXEC) == 0;
    write_all(go[1], &attached, 1);
    int status = follow(child);
    if (WIFSIGNALED(status)) {
        prctl(PR_SET_DUMPABLE, 0);
        signal(WTERMSIG(status), SIG_DFL);
        raise(WTERMSIG(status));
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
