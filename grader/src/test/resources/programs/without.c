/* usage: without WHAT COMMAND...   Runs a command on a machine that lacks the things that WHAT names. */
#define _GNU_SOURCE
#include <errno.h>
#include <grp.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stddef.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { NOBODY = 65534, LANDLOCK_CREATE_RULESET = 444, NO_CALL = 9999 };

int main(int argc, char **argv) {
    if (argc < 3 || (strstr(argv[1], "root") && getuid() == 0 && (setgroups(0, NULL) || setgid(NOBODY) || setuid(NOBODY)))) return 99;
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, strstr(argv[1], "landlock") ? LANDLOCK_CREATE_RULESET : NO_CALL, 4, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, strstr(argv[1], "seccomp") ? SYS_seccomp : NO_CALL, 3, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, strstr(argv[1], "namespaces") ? SYS_clone : NO_CALL, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args)),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, CLONE_NEWNS, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter)) return 99;
    execv(argv[2], argv + 2);
    return 99;
}
