/* Reads the files of /proc. */
#include "supervisor.h"

DIR *proc;

void proc_init(void) {
    proc = opendir("/proc");
    if (!proc) {
        perror("/proc");
        exit(1);
    }
}

int proc_open(pid_t pid, const char *name, int flags) {
    char path[320];
    snprintf(path, sizeof path, "%d/%s", pid, name);
    return openat(dirfd(proc), pid ? path : name, O_RDONLY | O_CLOEXEC | flags);
}

const char *proc_read(pid_t pid, const char *name) {
    static char text[2048];
    int fd = proc_open(pid, name, 0);
    ssize_t length = fd < 0 ? 0 : read(fd, text, sizeof text - 1);
    text[length < 0 ? 0 : length] = '\0';
    if (fd >= 0) {
        close(fd);
    }
    return text;
}

DIR *proc_list(pid_t pid, const char *name) {
    int fd = proc_open(pid, name, O_DIRECTORY);
    return fd < 0 ? NULL : fdopendir(fd);
}

int64_t proc_bytes(const char *text, const char *label) {
    const char *line = strstr(text, label);
    return line ? atoll(line + strlen(label)) * 1024 : -1;
}
