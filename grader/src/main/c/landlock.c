/*
 * The second layer of the sandbox: Landlock, which allows the same paths as the first but needs no namespace. Later
 * versions also stop TCP, and signals to processes outside the run. The constants are defined here because the build
 * machine's headers may be older than the kernel that this runs on.
 */
#include "supervisor.h"

#include <limits.h>

enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446 };
enum { ASK_VERSION = 1, PATH_BENEATH = 1 };
enum {
    EXECUTE = 1 << 0,
    WRITE_FILE = 1 << 1,
    READ_FILE = 1 << 2,
    READ_DIRECTORY = 1 << 3,
    ALL_OF_VERSION_1 = (1 << 13) - 1,
    REFER = 1 << 13,
    TRUNCATE = 1 << 14,
    REACH_OUTSIDE_SOCKET = 1 << 16, /* A named Unix socket that the run did not make. No rule allows it. */
};
enum { BIND_AND_CONNECT_TCP = 3, ABSTRACT_SOCKETS_AND_SIGNALS = 3 };

static int version; /* 0 while this layer is off. */
static int ruleset = -1;

static uint64_t all_rights(void) {
    return ALL_OF_VERSION_1 | (version >= 2 ? REFER : 0) | (version >= 3 ? TRUNCATE : 0);
}

int landlock_init(void) {
    long answer = syscall(CREATE_RULESET, NULL, 0, ASK_VERSION);
    version = answer < 0 ? 0 : (int) answer;
    return answer < 0 ? errno : 0;
}

int landlock_version(void) {
    return version;
}

bool landlock_guards_unix_sockets(void) {
    return version >= 9;
}

/* A link gets no rule of its own: it leads somewhere only if its target is allowed. */
static bool allow(const char *path, uint64_t rights) {
    struct __attribute__((packed)) {
        uint64_t rights;
        int32_t fd;
    } rule = {rights, open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC)};
    struct stat file;
    if (rule.fd < 0) {
        return true;
    }
    bool allowed = fstat(rule.fd, &file) == 0;
    if (allowed && !S_ISLNK(file.st_mode)) {
        if (!S_ISDIR(file.st_mode)) {
            rule.rights &= EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE;
        }
        allowed = syscall(ADD_RULE, ruleset, PATH_BENEATH, &rule, 0) == 0;
    }
    close(rule.fd);
    return allowed || fail("allow", path);
}

/* The sandbox's own root shows only what is allowed, so all of it may be listed. Tools such as pytest do that. */
static bool allow_in_root(const char *root) {
    char temporary[PATH_MAX], shared[PATH_MAX];
    snprintf(temporary, sizeof temporary, "%s/tmp", root);
    snprintf(shared, sizeof shared, "%s/dev/shm", root);
    return allow(root, READ_DIRECTORY) && allow(temporary, all_rights()) && allow(shared, all_rights());
}

bool landlock_set_paths(const struct request *request, const char *root) {
    if (version == 0) {
        return true;
    }
    if (ruleset >= 0) {
        close(ruleset);
    }
    /* A kernel accepts fields that it does not know as long as they are 0. */
    uint64_t handled[3] = {all_rights(), version >= 4 ? BIND_AND_CONNECT_TCP : 0, version >= 6 ? ABSTRACT_SOCKETS_AND_SIGNALS : 0};
    handled[0] |= landlock_guards_unix_sockets() ? REACH_OUTSIDE_SOCKET : 0;
    ruleset = (int) syscall(CREATE_RULESET, handled, sizeof handled, 0);
    bool allowed = ruleset >= 0 || fail("make", "a Landlock ruleset");
    for (char **path = request->readable; allowed && *path; path++) {
        allowed = allow(*path, EXECUTE | READ_FILE | READ_DIRECTORY);
    }
    for (char **path = request->writable; allowed && *path; path++) {
        allowed = allow(*path, all_rights());
    }
    return allowed && (!root || allow_in_root(root));
}

int landlock_ruleset(void) {
    return ruleset;
}

bool landlock_enter(void) {
    return version == 0 || syscall(RESTRICT_SELF, ruleset, 0) == 0;
}
