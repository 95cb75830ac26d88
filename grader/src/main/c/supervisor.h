/*
 * The supervisor starts one program at a time for the grader, watches it and reports how it ended.
 * It holds no policy: every limit and path comes in a request. SupervisorProtocol.java is the other end.
 *
 * The files form no dependency cycle: main.c calls the others, and util.c and reply.c call none.
 */
#ifndef ASSAY_SUPERVISOR_H
#define ASSAY_SUPERVISOR_H

#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/types.h>
#include <unistd.h>

#define MILLISECOND 1000000LL
#define SECOND 1000000000LL
#define SAMPLE_INTERVAL (10 * MILLISECOND)
#define KEPT_OUTPUT 65536
#define KEPT_ERROR 4096 /* Kept from the start of stderr, and again from its end. */
#define FAULT_BYTES 1024
#define SERIES_BYTES 16384 /* A series of runs ends when its queued replies reach this size. */
#define UNNAMED_FILE 020000000 /* With O_DIRECTORY, this is O_TMPFILE. */
#define COUNTER_CLOSE_ON_EXEC 8 /* PERF_FLAG_FD_CLOEXEC */
#define FORK_SERVERS 4
#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Why a run ended. The order is that of StopReason.java. */
enum stop { ENDED, CPU_LIMIT, WALL_LIMIT, MEMORY_LIMIT, OUTPUT_LIMIT, TASK_LIMIT, FILE_LIMIT, CANCELLED, NOT_STARTED, FAULT,
            LEFT_RUNNING };

/* A limit of 0 is no limit. Strings point into the request's buffer. */
struct request {
    char **argv, **envp, **inputs, **readable, **writable;
    const char *operation, *directory, *input, *spill, *scratch;
    const char *temporary; /* The directory that the sandbox shows as /tmp. */
    const char *forward, *transcript, *speaker; /* Set in an interactive run: see streams.c. */
    int64_t cpu_ns, wall_ns, memory_bytes, output_bytes, stack_bytes;
    int64_t processes, threads, file_bytes, files;
    int64_t core; /* The core to pin the program to, or -1. */
    int64_t server; /* The slot of the fork server to start, or to fork the program from, or -1. */
    bool ignores_peak; /* Whether memory matters only once it passes the limit. */
    bool await_background; /* Whether the processes that outlive the program are part of its run. */
    bool measure_queueing; /* Whether queued_ns is wanted of a run that ends by itself. */
    bool count_instructions;
};

/*
 * Sent as raw bytes, followed by the fault message, the output, and the head and tail of stderr.
 * SupervisorProtocol.Field lists the fields in the same order.
 */
struct reply {
    int64_t stop, exit_code, signal;
    int64_t cpu_ns, wall_ns, peak_bytes, queued_ns, ended_at_ns;
    int64_t instructions; /* 0 if they were not counted. */
    int64_t output_bytes, error_bytes, refused_bytes, scratch_used, temporary_used;
    int64_t fault_length, output_length, error_head_length, error_tail_length;
    int64_t more; /* Whether the reply to the next run of a series follows. */
};

/* What the processes of a run use at one moment. */
struct usage {
    int64_t cpu_ns, processes, threads;
    bool loses_children; /* Whether children end without their CPU time going to a parent. */
};

/* How a process ended, and what it used together with the children that it waited for. */
struct ending {
    int status;
    int64_t cpu_ns, peak_bytes;
};

enum relation { UNKNOWN, UNRELATED, DESCENDANT, SELF }; /* A fork server counts as SELF. */

struct process {
    pid_t pid, parent;
    pid_t live_thread; /* Where /proc shows its memory and files. This is `pid` until the first thread ends. */
    ino_t inode; /* Of its /proc entry: a reused id gets a new one. */
    enum relation relation;
    bool ignores_children;
    int64_t own_cpu_ns, waited_cpu_ns, queued_ns, resident_bytes, share_bytes, page_faults, threads;
};

/* Goes through the descendants that the last scan of this run found. */
#define EACH_DESCENDANT(p) for (struct process *p = tree_next(NULL); p; p = tree_next(p))

/* What the seccomp filter must do, given the other layers. */
struct filter {
    bool guard_metadata, guard_signals, allow_unix_sockets;
    bool report_new_files; /* To the listener. */
    uint64_t largest_mapping; /* A larger one is reported to the listener. 0 reports none. */
};

struct files {
    int64_t bytes, count;
};

/* util.c */
bool write_all(int fd, const void *data, size_t length);
void *resize(void *array, size_t count, size_t size); /* Exits if there is no memory. */
int64_t now_ns(void);
void raise_to(int64_t *value, int64_t seen);
bool same_time(struct timespec a, struct timespec b);

/* proc.c. A pid of 0 means /proc itself. */
extern DIR *proc;
void proc_init(void);
int proc_open(pid_t pid, const char *name, int flags);
const char *proc_read(pid_t pid, const char *name); /* Valid until the next call. Empty if the process is gone. */
DIR *proc_list(pid_t pid, const char *name);
int64_t proc_bytes(const char *text, const char *label); /* The size after a label, or -1. */

/* reply.c */
extern struct reply reply;
extern char fault_message[FAULT_BYTES];
bool fail(const char *action, const char *subject); /* Records the first fault, with errno. Returns false. */

/* channel.c. A function that returns false has found that the grader is gone. */
bool read_request_bytes(void *data, size_t length);
bool read_cancellation(void);
void queue_reply(void);
int64_t queued_reply_bytes(void);
bool send_replies(void); /* Sends all that are queued. */

/* run.c */
void run_init(void);
bool run(const struct request *request); /* False when the supervisor must exit. */

/* spawn.c */
extern bool confined; /* Whether any layer of the sandbox was asked for. */
void spawn_init(void);
pid_t spawn(const struct request *request, const int standard[3], int server_socket); /* -1 unless it is a fork server. */

/* forkserver.c. Where a server fails, the reply says NOT_STARTED. */
void forkserver_start(const struct request *request);
pid_t forkserver_fork(const struct request *request, const int standard[3]); /* Returns the server's id. */
int forkserver_socket(void); /* Readable when forkserver_collect has work; -1 unless a forked program runs. */
bool forkserver_collect(struct ending *ending); /* Whether the forked program has ended. */
bool forkserver_is(pid_t pid);
bool forkserver_forget(pid_t pid); /* Call it for each reaped child. Whether that was a server. */
bool forkserver_has_other_children(void); /* Given that the supervisor has children: whether one is not a server. */

/* streams.c */
bool streams_open(const struct request *request, bool private_input, int standard[3]);
void streams_wanted(struct pollfd wanted[2]);
int64_t streams_move(void);
bool streams_blocked(void);
bool streams_is_input(const struct stat *file);
void streams_close(void);
void streams_kept(const char *parts[3]);

/* tree.c */
struct process *tree_next(struct process *after);
void tree_reset(void);
struct usage tree_sample(int64_t reaped_cpu_ns);
int64_t tree_seen_cpu_ns(void);
int64_t tree_queued_ns(void);
void tree_note_queueing(bool rescan);
int64_t tree_total_queued_ns(void);
void tree_kill(void);

/* memory.c. It looks at the processes that tree_sample found. */
void memory_init(void);
void memory_reset(void);
int64_t memory_sample(int64_t known_peak_bytes, bool with_files);
int64_t memory_unlinked_disk_bytes(void);

/* unwaited.c */
void unwaited_start(int64_t cpu_ns); /* `cpu_ns` is what the run has used so far. */
int64_t unwaited_cpu_ns(void); /* All of the run's CPU time, or 0 before unwaited_start. */
void unwaited_end(void);

/* instructions.c */
void instructions_start(void); /* Call it before spawn. */
int64_t instructions_end(void); /* 0 if the counter was not started, cannot be read, or missed a part of the run. */

/* oversize.c. What it finds goes into reply.refused_bytes. */
uint64_t oversize_threshold(void); /* The kernel refuses any larger request. 0 if it refuses none. */
void oversize_check_executable(const char *path); /* Looks at the size of its static data. */

/* listener.c */
void listener_answer(const char *scratch);

/* temporary.c */
bool temporary_mount(const char *root, const char *source);
void temporary_close(void);
bool temporary_is_fresh(void);
bool temporary_is_in_memory(const struct stat *file);
int64_t temporary_memory_bytes(void);

/* trace.c */
int trace_main(const char *log, char **command);

/* scratch.c */
void scratch_measure(const char *path, int64_t max_files, struct files *files);
bool scratch_is_fresh(const char *path); /* It also resets the times that a program has set. */

/* The sandbox's layers. Each *_init returns 0 or an errno. Each *_enter runs between vfork and exec. */
int namespaces_init(const char *root);
bool namespaces_set_paths(const struct request *request);
bool namespaces_enter(void);
const char *namespaces_root(void); /* NULL while this layer is off. */
int landlock_init(void);
int landlock_version(void);
bool landlock_guards_unix_sockets(void);
bool landlock_set_paths(const struct request *request, const char *root);
int landlock_ruleset(void);
bool landlock_enter(void);
extern uint64_t seccomp_password; /* As a sixth argument, it lets the supervisor make two calls that programs may not. */
extern int seccomp_listener; /* Readable when a program waits for listener_answer; -1 if there is none. */
int seccomp_init(struct filter filter);
bool seccomp_guards_signals(void);
bool seccomp_enter(void);

#endif
