/*
 * Starts a program. vfork copies no page tables, and the program's peak memory starts from the supervisor's few
 * hundred kilobytes instead of the JVM's. Until exec the child shares our memory, so it only makes system calls.
 */
#include "supervisor.h"

#include <linux/capability.h>
#include <sched.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

enum { BUSY_TRIES = 500, BUSY_PAUSE_NANOS = 2000000 };

bool confined;
static const char *volatile failed_action;
static volatile int failed_errno;
static const char START[] = "start";

/* The user's shell may have lowered these. Only its hard limits must stay. */
void spawn_init(void) {
    static const int INHERITED[] = {RLIMIT_AS, RLIMIT_CPU, RLIMIT_DATA, RLIMIT_FSIZE, RLIMIT_NPROC};
    for (size_t i = 0; i < COUNT(INHERITED); i++) {
        struct rlimit bounds;
        if (getrlimit(INHERITED[i], &bounds) == 0) {
            bounds.rlim_cur = bounds.rlim_max;
            setrlimit(INHERITED[i], &bounds);
        }
    }
}

/* Sets a limit that the program cannot raise, as near the value as our own hard limit allows. */
static bool limit(int resource, int64_t value) {
    struct rlimit bounds;
    if (getrlimit(resource, &bounds) != 0) {
        return false;
    }
    if ((rlim_t) value < bounds.rlim_max) {
        bounds.rlim_max = (rlim_t) value;
    }
    bounds.rlim_cur = bounds.rlim_max;
    return setrlimit(resource, &bounds) == 0;
}

static bool pin(int64_t core) {
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET((size_t) core, &cores);
    return sched_setaffinity(0, sizeof cores, &cores) == 0;
}

/* With no_new_privs, not even root gets its capabilities back at exec. */
static bool drop_privileges(uint32_t kept) {
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct sets[2] = {{kept, kept, kept}};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && syscall(SYS_capset, &header, sets) == 0;
}

/*
 * A fork server outlives the paths that the sandbox allows now. So each of its children enters the root directory and
 * the Landlock rules of its own run, and then drops the one capability that this takes.
 */
static bool confine_server(void) {
    return namespaces_root()
        ? drop_privileges(1 << CAP_SYS_CHROOT) && prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, CAP_SYS_CHROOT, 0, 0) == 0
        : drop_privileges(0);
}

/* Returns only on failure, with what failed. */
static const char *exec_program(const struct request *request, const int standard[3], int server_socket) {
    for (int fd = 0; fd < 3; fd++) {
        if (dup2(standard[fd], fd) < 0) {
            return "connect the streams of";
        }
    }
    if (server_socket >= 0 && dup2(server_socket, 3) < 0) {
        return "connect the socket of";
    }
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (!limit(RLIMIT_CORE, 0) || (request->stack_bytes && !limit(RLIMIT_STACK, request->stack_bytes))
        || (request->file_bytes && server_socket < 0 && !limit(RLIMIT_FSIZE, request->file_bytes + 1))) {
        return "set the limits of";
    }
    if (request->core >= 0 && !pin(request->core)) {
        return "choose a core for";
    }
    /* Addresses decide the order of many hash tables, and so the count. A container may refuse this, which is harmless. */
    if (request->count_instructions) {
        personality(ADDR_NO_RANDOMIZE);
    }
    if (!namespaces_enter() || chdir(request->directory) != 0) {
        return "enter the directory of";
    }
    if (confined && !(server_socket >= 0 ? confine_server() : drop_privileges(0) && landlock_enter() && seccomp_enter())) {
        return "confine";
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    /* A file that Assay has just written is busy while a child that it started meanwhile has not closed its copy. */
    for (int tries = 0; execve(request->argv[0], request->argv, request->envp) < 0 && errno == ETXTBSY && tries < BUSY_TRIES; tries++) {
        nanosleep(&(struct timespec) {.tv_nsec = BUSY_PAUSE_NANOS}, NULL);
    }
    return START;
}

pid_t spawn(const struct request *request, const int standard[3], int server_socket) {
    failed_action = NULL;
    pid_t pid = vfork();
    if (pid == 0) {
        failed_action = exec_program(request, standard, server_socket);
        failed_errno = errno;
        _exit(127);
    }
    if (pid < 0) {
        fail("make a process for", request->argv[0]);
    } else if (failed_action) {
        waitpid(pid, NULL, 0);
        errno = failed_errno;
        fail(failed_action, request->argv[0]);
        if (failed_action == START && (failed_errno == ENOEXEC || failed_errno == ENOENT)) {
            reply.stop = NOT_STARTED; /* The file is not a program for this machine. That is not our fault. */
        }
        return -1;
    }
    return pid;
}
