/*
 * The third layer of the sandbox: system calls that no solution needs fail with an error. Loading a filter costs about
 * as much as starting a tiny program, so the supervisor loads it on itself once, and every run inherits it.
 */
#include "supervisor.h"

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/fs.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stddef.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#if defined(__x86_64__)
#define NATIVE_ARCHITECTURE AUDIT_ARCH_X86_64
#define OLD_METADATA_CALLS SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat,
#elif defined(__aarch64__)
#define NATIVE_ARCHITECTURE AUDIT_ARCH_AARCH64
#define OLD_METADATA_CALLS
#else
#error "The supervisor knows the system calls of x86-64 and AArch64 only."
#endif

/* From 424 on, a call has the same number on both. Calls after fchmodat2 look absent, as on an older kernel. */
enum { PIDFD_SEND_SIGNAL = 424, IO_URING_SETUP = 425, CLONE3 = 435, PIDFD_GETFD = 438, FCHMODAT2 = 452 };

/* From Linux 5.0, which the build machine's headers may lack. */
enum { NEW_LISTENER = 1 << 3, NOTIFY_LISTENER = 0x7fc00000 };

static const int FORBIDDEN[] = {
    SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, PIDFD_GETFD, SYS_bpf,
    SYS_userfaultfd, SYS_keyctl, SYS_add_key, SYS_request_key, SYS_unshare, SYS_setns, SYS_syslog, SYS_setpriority,
    SYS_ioprio_set,
    /* These outlive a run, or reach what does. */
    SYS_shmget, SYS_shmat, SYS_shmctl, SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl, SYS_msgget, SYS_msgsnd,
    SYS_msgrcv, SYS_msgctl, SYS_mq_open, SYS_mq_unlink,
};
/* Libraries fall back from these. clone3 and io_uring hide their arguments from a filter. */
static const int ABSENT[] = {CLONE3, IO_URING_SETUP};
/* fallocate could fill a disk between two samples, and attributes could carry data from one case to the next. */
static const int UNSUPPORTED[] = {
    SYS_fallocate, SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr,
};
static const int ON_ITSELF_ONLY[] = {SYS_prlimit64, SYS_sched_setaffinity, SYS_sched_setattr};
/* These succeed and do nothing. Runtimes such as Mono set their threads' priorities, and complain on stdout if refused. */
static const int IGNORED[] = {SYS_sched_setscheduler, SYS_sched_setparam};
/* Landlock does not cover these, so without read-only mounts they are refused everywhere. */
static const int METADATA[] = {
    OLD_METADATA_CALLS SYS_fchmod, SYS_fchmodat, FCHMODAT2, SYS_fchown, SYS_fchownat, SYS_utimensat, SYS_truncate,
};
static const int SIGNALLING[] = {SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo};

uint64_t seccomp_password;
int seccomp_listener = -1;
static struct sock_filter program[384];
static unsigned short length;
static bool guards_signals;

static void emit(unsigned short code, uint32_t value, unsigned char if_true, unsigned char if_false) {
    program[length++] = (struct sock_filter){code, if_true, if_false, value};
}

static void load(size_t offset) {
    emit(BPF_LD | BPF_W | BPF_ABS, (uint32_t) offset, 0, 0);
}

static void refuse(int error) {
    emit(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | (uint32_t) error, 0, 0);
}

static void refuse_all(const int *calls, size_t count, int error) {
    for (size_t i = 0; i < count; i++) {
        emit(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t) calls[i], 0, 1);
        refuse(error);
    }
}

static size_t low_half(size_t argument) {
    return offsetof(struct seccomp_data, args) + 8 * argument;
}

static size_t high_half(size_t argument) {
    return low_half(argument) + 4;
}

/* Refuses a call when a test on the 32 bits at an offset comes out as `outcome`. */
static void refuse_at(int call, size_t offset, unsigned short test, uint32_t value, bool outcome) {
    emit(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t) call, 0, 4);
    load(offset);
    emit(BPF_JMP | test | BPF_K, value, !outcome, outcome);
    refuse(EPERM);
    load(offsetof(struct seccomp_data, nr));
}

static void refuse_when(int call, size_t argument, unsigned short test, uint32_t value, bool outcome) {
    refuse_at(call, low_half(argument), test, value, outcome);
}

/* Decides every mmap. The listener hears of one that asks for more than `largest` bytes of new, writable memory. */
static void report_mappings_over(uint64_t largest) {
    emit(BPF_JMP | BPF_JEQ | BPF_K, SYS_mmap, 0, 12);
    load(high_half(1));
    emit(BPF_JMP | BPF_JGT | BPF_K, (uint32_t) (largest >> 32), 3, 0);
    emit(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t) (largest >> 32), 0, 8);
    load(low_half(1));
    emit(BPF_JMP | BPF_JGT | BPF_K, (uint32_t) largest, 0, 6);
    load(low_half(2));
    emit(BPF_JMP | BPF_JSET | BPF_K, PROT_WRITE, 0, 4);
    load(low_half(3));
    emit(BPF_JMP | BPF_JSET | BPF_K, MAP_NORESERVE, 2, 0);
    emit(BPF_JMP | BPF_JSET | BPF_K, MAP_ANONYMOUS, 0, 1);
    emit(BPF_RET | BPF_K, NOTIFY_LISTENER, 0, 0);
    emit(BPF_RET | BPF_K, SECCOMP_RET_ALLOW, 0, 0);
}

/* Decides every openat. The listener hears of one that may make a file, unless it is the supervisor's. */
static void report_new_files(void) {
    emit(BPF_JMP | BPF_JEQ | BPF_K, SYS_openat, 0, 6);
    load(low_half(2));
    emit(BPF_JMP | BPF_JSET | BPF_K, UNNAMED_FILE | O_CREAT, 0, 3);
    load(high_half(5));
    emit(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t) (seccomp_password >> 32), 1, 0);
    emit(BPF_RET | BPF_K, NOTIFY_LISTENER, 0, 0);
    emit(BPF_RET | BPF_K, SECCOMP_RET_ALLOW, 0, 0);
}

static void begin(void) {
    length = 0;
    load(offsetof(struct seccomp_data, arch));
    emit(BPF_JMP | BPF_JEQ | BPF_K, NATIVE_ARCHITECTURE, 1, 0);
    refuse(ENOSYS);
    load(offsetof(struct seccomp_data, nr));
}

/* Negative on failure. With NEW_LISTENER, it returns the listener. */
static int install(unsigned flags) {
    emit(BPF_RET | BPF_K, SECCOMP_RET_ALLOW, 0, 0);
    struct sock_fprog filter = {length, program};
    /* Without the flag, some kernels slow a filtered program down with a guard against speculation. */
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0
        ? (int) syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW | flags, &filter)
        : -1;
}

static void write_filter(struct filter filter, bool has_listener) {
    begin();
    if (has_listener && filter.largest_mapping > 0) {
        report_mappings_over(filter.largest_mapping);
    }
    if (has_listener && filter.report_new_files) {
        report_new_files();
    }
    emit(BPF_JMP | BPF_JGT | BPF_K, FCHMODAT2, 0, 1);
    refuse(ENOSYS);
    refuse_all(FORBIDDEN, COUNT(FORBIDDEN), EPERM);
    refuse_all(ABSENT, COUNT(ABSENT), ENOSYS);
    refuse_all(UNSUPPORTED, COUNT(UNSUPPORTED), EOPNOTSUPP);
    refuse_all(IGNORED, COUNT(IGNORED), 0);
    for (size_t i = 0; i < COUNT(ON_ITSELF_ONLY); i++) {
        refuse_when(ON_ITSELF_ONLY[i], 0, BPF_JEQ, 0, false);
    }
    refuse_when(SYS_clone, 0, BPF_JSET, CLONE_NEWUSER, true);
    /* A datagram pair could send to any named socket. Stream (1) and packet (5) pairs lack that type's bit. */
    refuse_when(SYS_socketpair, 1, BPF_JSET, SOCK_DGRAM, true);
    if (filter.allow_unix_sockets) {
        refuse_when(SYS_socket, 0, BPF_JEQ, AF_UNIX, false);
        refuse_when(SYS_socket, 1, BPF_JSET, SOCK_DGRAM, true);
    } else {
        refuse_all((const int[]){SYS_socket}, 1, EPERM);
    }
    if (seccomp_password != 0) {
        refuse_at(SYS_perf_event_open, low_half(5), BPF_JEQ, (uint32_t) seccomp_password, false);
        refuse_at(SYS_perf_event_open, high_half(5), BPF_JEQ, (uint32_t) (seccomp_password >> 32), false);
    } else {
        refuse_all((const int[]){SYS_perf_event_open}, 1, EPERM);
    }
    /* A directory's flags could carry data from one case to the next. */
    refuse_when(SYS_ioctl, 1, BPF_JEQ, (uint32_t) FS_IOC_SETFLAGS, true);
    if (filter.guard_metadata) {
        refuse_all(METADATA, COUNT(METADATA), EPERM);
    }
}

int seccomp_init(struct filter filter) {
    if (syscall(SYS_getrandom, &seccomp_password, sizeof seccomp_password, 0) != sizeof seccomp_password) {
        seccomp_password = 0;
    }
    write_filter(filter, true);
    seccomp_listener = install(NEW_LISTENER);
    /* An old kernel has no listeners, and a container may hold the only one. */
    if (seccomp_listener < 0) {
        write_filter(filter, false);
        if (install(0) < 0) {
            return errno;
        }
    }
    guards_signals = filter.guard_signals;
    return 0;
}

bool seccomp_guards_signals(void) {
    return guards_signals;
}

/* Where no other layer keeps signals inside the run, a second filter lets them go to the run's first process alone. */
bool seccomp_enter(void) {
    if (!guards_signals) {
        return true;
    }
    uint32_t self = (uint32_t) syscall(SYS_getpid);
    begin();
    for (size_t i = 0; i < COUNT(SIGNALLING); i++) {
        refuse_when(SIGNALLING[i], 0, BPF_JEQ, self, false);
    }
    refuse_all((const int[]){PIDFD_SEND_SIGNAL}, 1, EPERM);
    /* A file's owner gets SIGIO. */
    refuse_when(SYS_fcntl, 1, BPF_JEQ, F_SETOWN, true);
    refuse_when(SYS_fcntl, 1, BPF_JEQ, F_SETOWN_EX, true);
    refuse_when(SYS_ioctl, 1, BPF_JEQ, FIOASYNC, true);
    return install(0) == 0;
}
