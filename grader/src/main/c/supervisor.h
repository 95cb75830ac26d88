/*
 * The supervisor starts one program at a time for the grader, watches it and reports how it ended.
 * It holds no policy: every limit and path comes in a request. SupervisorProtocol.java is the other end.
 *
 * The files form no dependency cycle: main.c calls the others, and util.c and reply.c call none.
 */
#ifndef ASSAY_SUPERVISOR_H
#define ASSAY_SUPERVISOR_H

#define _GNU_SOURCE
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
#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Why a run ended. The order is that of StopReason.java. */
enum stop { ENDED, CPU_LIMIT, WALL_LIMIT, MEMORY_LIMIT, OUTPUT_LIMIT, TASK_LIMIT, FILE_LIMIT, CANCELLED, NOT_STARTED, FAULT };

/* A limit of 0 is no limit. Strings point into the request's buffer. */
struct request {
    char **argv, **envp, **inputs, **readable, **writable;
    const char *operation, *directory, *input, *spill, *scratch;
    const char *forward, *transcript, *speaker; /* Set in an interactive run: see streams.c. */
    int64_t cpu_ns, wall_ns, memory_bytes, output_bytes, stack_bytes;
    int64_t processes, threads, file_bytes, files;
    int64_t core; /* The core to pin the program to, or -1. */
    bool measure_queueing; /* Whether queued_ns is wanted of a run that ends by itself. */
};

/*
 * Sent as raw bytes, followed by the fault message, the output, and the head and tail of stderr.
 * SupervisorProtocol.Field lists the fields in the same order.
 */
struct reply {
    int64_t stop, exit_code, signal;
    int64_t cpu_ns, wall_ns, peak_bytes, queued_ns, ended_at_ns;
    int64_t output_bytes, error_bytes, scratch_used;
    int64_t fault_length, output_length, error_head_length, error_tail_length;
    int64_t more; /* Whether the reply to the next run of a series follows. */
};

/* What the processes of a run use at one moment. */
struct usage {
    int64_t cpu_ns, memory_bytes, processes, threads;
};

struct files {
    int64_t bytes, count;
};

/* util.c */
bool write_all(int fd, const void *data, size_t length);
void *resize(void *array, size_t count, size_t size); /* Exits if there is no memory. */
int64_t now_ns(void);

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
pid_t spawn(const struct request *request, const int standard[3]);

/* streams.c */
bool streams_open(const struct request *request, bool private_input, int standard[3]);
void streams_wanted(struct pollfd wanted[2]);
int64_t streams_move(void);
bool streams_blocked(void);
bool streams_is_input(const struct stat *file);
void streams_close(void);
void streams_kept(const char *parts[3]);

/* tree.c */
void tree_init(void);
void tree_reset(void);
struct usage tree_sample(int64_t reaped_cpu_ns, int64_t known_peak_bytes);
int64_t tree_seen_cpu_ns(void);
int64_t tree_queued_ns(void);
void tree_note_queueing(bool rescan);
int64_t tree_total_queued_ns(void);
void tree_add_unlinked_files(struct files *files);
void tree_kill(void);

/* scratch.c */
void scratch_measure(const char *path, int64_t max_files, struct files *files);
bool scratch_is_fresh(const char *path);

/* The sandbox's layers. Each *_init returns 0 or an errno. Each *_enter runs between vfork and exec. */
int namespaces_init(const char *root);
bool namespaces_set_paths(const struct request *request);
bool namespaces_enter(void);
int landlock_init(void);
int landlock_version(void);
bool landlock_set_paths(const struct request *request);
bool landlock_enter(void);
int seccomp_init(bool guard_metadata, bool guard_signals);
bool seccomp_enter(void);

#endif
