/*
 * The sandbox's /tmp and /dev/shm. /tmp is a directory beside the scratch directory, and /dev/shm is in memory. They
 * cannot be the scratch directory itself, because allowed paths may lie below them, and must keep their names.
 */
#include "supervisor.h"

#include <limits.h>
#include <sys/mount.h>
#include <sys/statfs.h>

/* Longer than a tick of the clock that stamps files. */
#define STAMP_PRECISION (20 * MILLISECOND)

static struct place {
    const char *name;
    DIR *directory; /* NULL while it is not mounted. */
    struct stat fresh;
    int entries;
    int64_t made_at;
    bool stamps_suffice; /* Whether any later change must alter the directory's times. */
} places[] = {{.name = "/tmp"}, {.name = "/dev/shm"}};
static struct place *const on_disk = &places[0], *const in_memory = &places[1];

static bool is_entry(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

/* Shows an entry of the directory that a new mount has covered. It stays as read-only as it was. */
static bool show_again(DIR *covered, const char *name, const char *directory) {
    char from[PATH_MAX], to[2 * PATH_MAX], target[PATH_MAX] = {0};
    struct stat file;
    snprintf(from, sizeof from, "/proc/self/fd/%d/%s", dirfd(covered), name);
    snprintf(to, sizeof to, "%s/%s", directory, name);
    if (lstat(from, &file) != 0) {
        return false;
    }
    if (S_ISLNK(file.st_mode)) {
        return readlink(from, target, sizeof target - 1) > 0 && symlink(target, to) == 0;
    }
    return (S_ISDIR(file.st_mode) ? mkdir(to, 0755) : mknod(to, S_IFREG | 0644, 0)) == 0
        && mount(from, to, NULL, MS_BIND | MS_REC, NULL) == 0;
}

static bool mount_place(struct place *place, const char *root, const char *source) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%s", root, place->name);
    DIR *covered = opendir(path);
    bool done = covered
        && (source ? mount(source, path, NULL, MS_BIND, NULL)
                   : mount("shm", path, "tmpfs", MS_NOSUID | MS_NODEV, "mode=700,nr_inodes=10000")) == 0;
    place->entries = 0;
    for (const struct dirent *entry; done && (entry = readdir(covered));) {
        if (is_entry(entry)) {
            done = show_again(covered, entry->d_name, path);
            place->entries++;
        }
    }
    /* Times in the past show any use, and say nothing of earlier runs. */
    int fd = done ? open(path, O_RDONLY | O_DIRECTORY | O_NOATIME | O_CLOEXEC) : -1;
    done = (fd >= 0 && futimens(fd, (struct timespec[]){{1, 0}, {1, 0}}) == 0 && fstat(fd, &place->fresh) == 0
            && (place->directory = fdopendir(fd)))
        || fail("give the sandbox its", place->name);
    place->made_at = now_ns();
    place->stamps_suffice = false;
    if (covered) {
        closedir(covered);
    }
    return done;
}

void temporary_close(void) {
    for (struct place *place = places; place < places + COUNT(places); place++) {
        if (place->directory) {
            closedir(place->directory);
        }
        place->directory = NULL;
    }
}

bool temporary_mount(const char *root, const char *source) {
    return mount_place(on_disk, root, source) && mount_place(in_memory, root, NULL);
}

static bool is_fresh(struct place *place) {
    struct stat now;
    if (fstat(dirfd(place->directory), &now) != 0 || now.st_mode != place->fresh.st_mode
        || !same_time(now.st_ctim, place->fresh.st_ctim) || !same_time(now.st_mtim, place->fresh.st_mtim)
        || !same_time(now.st_atim, place->fresh.st_atim)) {
        return false;
    }
    if (place->stamps_suffice) {
        return true;
    }
    place->stamps_suffice = now_ns() - place->made_at > STAMP_PRECISION;
    int entries = 0;
    rewinddir(place->directory);
    for (const struct dirent *entry; (entry = readdir(place->directory));) {
        entries += is_entry(entry);
    }
    return entries == place->entries;
}

bool temporary_is_fresh(void) {
    return !in_memory->directory || (is_fresh(on_disk) && is_fresh(in_memory));
}

bool temporary_is_in_memory(const struct stat *file) {
    return in_memory->directory && file->st_dev == in_memory->fresh.st_dev;
}

int64_t temporary_memory_bytes(void) {
    struct statfs used;
    return in_memory->directory && fstatfs(dirfd(in_memory->directory), &used) == 0
        ? (int64_t) (used.f_blocks - used.f_bfree) * used.f_bsize
        : 0;
}
