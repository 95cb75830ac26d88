/*
 * The first layer of the sandbox: namespaces, made once for each supervisor. Programs see no other process, no network,
 * and a file system that holds only the allowed paths. All of it is read-only except the scratch directory.
 */
#include "supervisor.h"

#include <limits.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/statvfs.h>
#include <sys/wait.h>

/* Newer than some C libraries' headers, and the same on every processor that we support. */
#define MOUNT_SETATTR_CALL 442
#define RECURSIVELY 0x8000
#define READ_ONLY_ATTRIBUTE 1

static const char *sandbox_root; /* Where the sandbox's file system is mounted; NULL while this layer is off. */

static bool write_file(const char *path, const char *text) {
    int fd = open(path, O_WRONLY | O_CLOEXEC);
    return fd >= 0 && write_all(fd, text, strlen(text)) && close(fd) == 0;
}

static bool map_id_to_itself(const char *map, unsigned id) {
    char line[64];
    snprintf(line, sizeof line, "%u %u 1", id, id);
    return write_file(map, line);
}

static bool mount_empty(const char *root) {
    return mount("sandbox", root, "tmpfs", MS_NOSUID, "mode=755") == 0;
}

static bool prepare_namespaces(const char *root, bool own_users, uid_t user, gid_t group) {
    if (own_users
        && !(write_file("/proc/self/setgroups", "deny") && map_id_to_itself("/proc/self/uid_map", user)
             && map_id_to_itself("/proc/self/gid_map", group))) {
        return false;
    }
    /* Private first, so that no mount of ours shows outside. */
    return mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0
        && mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, NULL) == 0 && mount_empty(root);
}

/*
 * Continues as the first process of new namespaces, and returns 0 there, while the original process waits for it.
 * The kernel may refuse any step, so the steps happen in a child, and a refusal leaves the caller as it was.
 */
static int continue_in_namespaces(const char *root, bool own_users) {
    uid_t user = geteuid();
    gid_t group = getegid();
    int report[2];
    if (pipe2(report, O_CLOEXEC) != 0) {
        return errno;
    }
    long flags = CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | (own_users ? CLONE_NEWUSER : 0);
    pid_t child = (pid_t) syscall(SYS_clone, flags | SIGCHLD, 0, 0, 0, 0);
    int error = child < 0 ? errno : 0;
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        error = prepare_namespaces(root, own_users, user, group) ? 0 : errno;
        if (!write_all(report[1], &error, sizeof error) || error) {
            _exit(1);
        }
        sandbox_root = root;
    }
    close(report[1]);
    if (child > 0) {
        if (read(report[0], &error, sizeof error) != sizeof error) {
            error = ECHILD;
        }
        waitpid(child, NULL, 0);
        if (!error) {
            _exit(0);
        }
    }
    close(report[0]);
    return error;
}

int namespaces_init(const char *root) {
    /* In a user namespace of its own, root could no longer read suites that belong to other users. */
    return geteuid() == 0 && continue_in_namespaces(root, false) == 0 ? 0 : continue_in_namespaces(root, true);
}

static bool make_read_only(const char *path) {
    uint64_t attributes[4] = {READ_ONLY_ATTRIBUTE};
    if (syscall(MOUNT_SETATTR_CALL, AT_FDCWD, path, RECURSIVELY, attributes, sizeof attributes) == 0) {
        return true;
    }
    /* Before Linux 5.12. A remount must repeat the flags that it may not change; ST_ and MS_ values agree for these. */
    struct statvfs mounted;
    return statvfs(path, &mounted) == 0
        && mount(NULL, path, NULL, MS_REMOUNT | MS_BIND | MS_RDONLY | (mounted.f_flag & (MS_NOSUID | MS_NODEV | MS_NOEXEC)), NULL) == 0;
}

static void make_parents(char *path) {
    for (char *slash = path + strlen(sandbox_root); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0755);
        *slash = '/';
    }
}

/* Mounts a path in the sandbox, under the name that it has outside. A link is copied, not followed. */
static bool expose(const char *path, bool writable) {
    char place[2 * PATH_MAX], target[PATH_MAX] = {0};
    struct stat file;
    if (lstat(path, &file) != 0) {
        return true;
    }
    snprintf(place, sizeof place, "%s%s", sandbox_root, path);
    make_parents(place);
    if (S_ISLNK(file.st_mode)) {
        return readlink(path, target, sizeof target - 1) > 0 && symlink(target, place) == 0;
    }
    bool directory = S_ISDIR(file.st_mode);
    /* A device takes writes on a read-only mount too, and there its mode cannot be changed. */
    return (directory ? mkdir(place, 0755) : mknod(place, S_IFREG | 0644, 0)) == 0
        && mount(path, place, NULL, MS_BIND | MS_REC, NULL) == 0 && ((writable && directory) || make_read_only(place));
}

bool namespaces_set_paths(const struct request *request) {
    if (!sandbox_root) {
        return true;
    }
    temporary_close();
    if (umount2(sandbox_root, MNT_DETACH) != 0 || !mount_empty(sandbox_root)) {
        return fail("renew the sandbox in", sandbox_root);
    }
    for (int writable = 0; writable <= 1; writable++) {
        for (char **path = writable ? request->writable : request->readable; *path; path++) {
            if (!expose(*path, writable)) {
                return fail("give the sandbox access to", *path);
            }
        }
    }
    for (const char *const *name = (const char *const[]){"/tmp/", "/dev/shm/", NULL}; *name; name++) {
        char place[2 * PATH_MAX];
        snprintf(place, sizeof place, "%s%s", sandbox_root, *name);
        make_parents(place);
    }
    if (mount(NULL, sandbox_root, NULL, MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID, NULL) != 0) {
        return fail("make a read-only mount of", sandbox_root);
    }
    return !request->temporary || temporary_mount(sandbox_root, request->temporary);
}

const char *namespaces_root(void) {
    return sandbox_root;
}

/* The program loses its capabilities next, so it can neither leave this root nor make a user namespace in it. */
bool namespaces_enter(void) {
    return !sandbox_root || chroot(sandbox_root) == 0;
}
