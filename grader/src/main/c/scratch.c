/* Looks at what a program keeps in its scratch directory. */
#include "supervisor.h"

#define MAX_DEPTH 64

static bool is_dot(const char *name) {
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

static void measure(int parent, const char *name, int depth, int64_t max_files, struct files *files) {
    int flags = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;
    int fd = depth > MAX_DEPTH ? -1 : openat(parent, name, flags | O_NOATIME);
    if (fd < 0 && depth <= MAX_DEPTH && errno == EPERM) {
        fd = openat(parent, name, flags); /* Only a directory's owner may keep its time. */
    }
    DIR *directory = fd < 0 ? NULL : fdopendir(fd);
    if (!directory) {
        /* A directory that is too deep, or that the program has locked, could hide any amount. */
        if (depth > MAX_DEPTH || errno == EACCES) {
            files->count = max_files + 1;
        }
        return;
    }
    for (const struct dirent *entry; files->count <= max_files && (entry = readdir(directory));) {
        struct stat file;
        if (!is_dot(entry->d_name) && fstatat(fd, entry->d_name, &file, AT_SYMLINK_NOFOLLOW) == 0) {
            files->count++;
            files->bytes += file.st_size;
            if (S_ISDIR(file.st_mode)) {
                measure(fd, entry->d_name, depth + 1, max_files, files);
            }
        }
    }
    closedir(directory);
}

void scratch_measure(const char *path, int64_t max_files, struct files *files) {
    measure(AT_FDCWD, path, 0, max_files, files);
}

/* Whether the next run can have the directory as it is, which spares most runs a mkdir and an rmdir. */
bool scratch_is_fresh(const char *path) {
    static struct stat last;
    struct stat directory;
    struct files files = {0};
    if (stat(path, &directory) != 0) {
        return false;
    }
    /* Times could carry data to the next run. Where seccomp refuses this call, it refuses the program too. */
    if (!same_time(directory.st_mtim, last.st_mtim) || !same_time(directory.st_atim, last.st_atim)) {
        utimensat(AT_FDCWD, path, NULL, 0);
        stat(path, &last);
    }
    scratch_measure(path, 0, &files);
    return files.count == 0 && (directory.st_mode & 07777) == 0700;
}
