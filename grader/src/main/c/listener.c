/* Answers the two system calls that the seccomp filter passes to the supervisor. */
#include "supervisor.h"

#include <sys/ioctl.h>

/* From linux/seccomp.h of Linux 5.9, which the build machine may lack. */
struct notice {
    uint64_t id;
    uint32_t pid, flags, call, architecture;
    uint64_t instruction, arguments[6];
};
struct response {
    uint64_t id;
    int64_t value;
    int32_t error;
    uint32_t flags;
};
struct new_file {
    uint64_t id;
    uint32_t flags, fd, new_fd, new_flags;
};
#define RECEIVE _IOWR('!', 0, struct notice)
#define RESPOND _IOWR('!', 1, struct response)
#define GIVE_FILE _IOW('!', 3, struct new_file)
#define LET_CALL_PROCEED 1

/* Without namespaces there is no /tmp, which tmpfile needs. Its file has no name, so one in the scratch directory will do. */
static int give_unnamed_file(const struct notice *notice, const char *scratch) {
    int flags = (int) notice->arguments[2] & (O_ACCMODE | O_APPEND | O_EXCL);
    errno = EACCES;
    int fd = scratch
        ? (int) syscall(SYS_openat, AT_FDCWD, scratch, flags | UNNAMED_FILE | O_DIRECTORY | O_CLOEXEC, 0600, 0, seccomp_password)
        : -1;
    if (fd < 0) {
        return -errno;
    }
    struct new_file file = {.id = notice->id, .fd = (uint32_t) fd, .new_flags = notice->arguments[2] & O_CLOEXEC};
    int given = ioctl(seccomp_listener, GIVE_FILE, &file), error = errno;
    close(fd);
    return given < 0 ? -error : given;
}

static bool is_directly_in(const char *path, const char *directory) {
    return strncmp(path, directory, strlen(directory)) == 0 && !strchr(path + strlen(directory), '/');
}

/*
 * Landlock is about to refuse a new file in /tmp or /dev/shm, which only namespaces can give to a run. If the run then
 * fails, that is not its fault. Mono asks for such a file at every start, and does well without it.
 */
static void note_closed_place(const struct notice *notice) {
    char path[256] = {0};
    int memory = proc_open((pid_t) notice->pid, "mem", 0);
    if (memory < 0) {
        return;
    }
    bool is_closed = pread(memory, path, sizeof path - 1, (off_t) notice->arguments[1]) > 0
        && (is_directly_in(path, "/tmp/") || (is_directly_in(path, "/dev/shm/") && !is_directly_in(path, "/dev/shm/mono.")));
    close(memory);
    if (is_closed && reply.fault_length == 0) {
        reply.fault_length = snprintf(fault_message, sizeof fault_message, "%s", path);
    }
}

void listener_answer(const char *scratch) {
    struct notice notice = {0};
    if (ioctl(seccomp_listener, RECEIVE, &notice) != 0) {
        return;
    }
    int result = -ENOMEM;
    uint32_t flags = 0;
    if (notice.call == SYS_mmap) {
        raise_to(&reply.refused_bytes, notice.arguments[1] > INT64_MAX ? INT64_MAX : (int64_t) notice.arguments[1]);
    } else if (notice.arguments[2] & O_CREAT) {
        note_closed_place(&notice);
        result = 0;
        flags = LET_CALL_PROCEED;
    } else {
        result = give_unnamed_file(&notice, scratch);
    }
    struct response response = {
        .id = notice.id, .value = result < 0 ? 0 : result, .error = result < 0 ? result : 0, .flags = flags,
    };
    ioctl(seccomp_listener, RESPOND, &response);
}
