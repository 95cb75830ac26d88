/* One run: start the program, hold it to its limits, and leave nothing of it behind. */
#include "supervisor.h"

#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#define LONGEST_SAMPLE_INTERVAL (50 * MILLISECOND)
#define SAMPLES_PER_FILE_CHECK 3
/* After a small read, polling pauses this long. Otherwise each line that a program flushes would cost a wake-up. */
#define PIPE_PAUSE MILLISECOND
#define BUSY_PIPE_BYTES 32768
#define SHORTEST_BACKGROUND (10 * MILLISECOND)
#define LONGEST_BACKGROUND SECOND

static int signals;
static const char *scratch;
static int64_t reaped_cpu_ns;

void run_init(void) {
    sigset_t wanted, blocked;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGCHLD);
    /* The first process of a PID namespace is safe from signals sent inside it only if it does not handle or block them. */
    if (getpid() != 1) {
        sigaddset(&wanted, SIGTERM);
        sigaddset(&wanted, SIGINT);
        sigaddset(&wanted, SIGHUP);
    }
    blocked = wanted;
    sigaddset(&blocked, SIGPIPE);
    sigaddset(&blocked, SIGXFSZ);
    sigprocmask(SIG_BLOCK, &blocked, NULL);
    signals = signalfd(-1, &wanted, SFD_NONBLOCK | SFD_CLOEXEC);
}

static void stop(enum stop reason) {
    if (reply.stop == ENDED) {
        reply.stop = reason;
    }
}

static bool over(int64_t used, int64_t limit) {
    return limit > 0 && used > limit;
}

static void count_ending(struct ending ending, bool of_program) {
    reaped_cpu_ns += ending.cpu_ns;
    raise_to(&reply.peak_bytes, ending.peak_bytes);
    if (of_program) {
        reply.exit_code = WIFEXITED(ending.status) ? WEXITSTATUS(ending.status) : 0;
        reply.signal = WIFSIGNALED(ending.status) ? WTERMSIG(ending.status) : 0;
    }
}

/*
 * Collects every child that has ended, and forgets the program's id once it is among them. False when none is left.
 * A forked program goes by the id of its server.
 */
static bool reap(pid_t *program) {
    struct ending ending;
    if (forkserver_collect(&ending)) {
        count_ending(ending, true);
        *program = 0;
    }
    for (;;) {
        struct rusage used;
        pid_t pid = wait4(-1, &ending.status, WNOHANG | __WALL, &used);
        if (pid <= 0) {
            return pid == 0 && (*program != 0 || forkserver_has_other_children());
        }
        if (!forkserver_forget(pid)) {
            ending.cpu_ns = (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * SECOND;
            ending.cpu_ns += (used.ru_utime.tv_usec + used.ru_stime.tv_usec) * 1000LL;
            ending.peak_bytes = used.ru_maxrss * 1024LL;
            count_ending(ending, pid == *program);
        } else if (pid == *program) {
            stop(NOT_STARTED);
        }
        *program = pid == *program ? 0 : *program;
    }
}

/* False if the supervisor was told to end. */
static bool read_signals(void) {
    struct signalfd_siginfo received[4];
    ssize_t length = read(signals, received, sizeof received);
    for (ssize_t i = 0; i < length / (ssize_t) sizeof *received; i++) {
        if (received[i].ssi_signo != SIGCHLD) {
            return false;
        }
    }
    return true;
}

static void check_files(const struct request *request) {
    if (request->scratch && request->file_bytes > 0) {
        struct files files = {0};
        scratch_measure(request->scratch, request->files, &files);
        if (request->temporary) {
            scratch_measure(request->temporary, request->files, &files);
        }
        files.bytes += memory_unlinked_disk_bytes();
        if (over(files.bytes, request->file_bytes) || over(files.count, request->files)) {
            stop(FILE_LIMIT);
        }
    }
}

static void check_usage(const struct request *request, int64_t elapsed_ns) {
    struct usage usage = tree_sample(reaped_cpu_ns);
    if (usage.loses_children) {
        unwaited_start(usage.cpu_ns);
    }
    if (request->measure_queueing) {
        tree_note_queueing(false);
    }
    raise_to(&reply.cpu_ns, usage.cpu_ns);
    raise_to(&reply.cpu_ns, unwaited_cpu_ns());
    int64_t settled_bytes = request->ignores_peak ? request->memory_bytes : 0;
    raise_to(&settled_bytes, reply.peak_bytes);
    raise_to(&reply.peak_bytes, memory_sample(settled_bytes, request->memory_bytes > 0));
    if (over(usage.processes, request->processes) || over(usage.threads, request->threads)) {
        stop(TASK_LIMIT);
    } else if (over(reply.peak_bytes, request->memory_bytes)) {
        stop(MEMORY_LIMIT);
    } else if (over(reply.cpu_ns, request->cpu_ns)) {
        stop(CPU_LIMIT);
    } else if (over(elapsed_ns, request->wall_ns)) {
        stop(WALL_LIMIT);
        reply.queued_ns = tree_queued_ns();
    }
}

/* Sleeps until something happens or the deadline comes. False if the supervisor must exit. */
static bool await(int64_t deadline, bool on_streams, bool *child_changed) {
    struct pollfd wanted[6] = {
        {STDIN_FILENO, POLLIN, 0}, {signals, POLLIN, 0}, {seccomp_listener, POLLIN, 0}, {forkserver_socket(), POLLIN, 0},
    };
    streams_wanted(wanted + 4);
    int64_t wait_ns = deadline - now_ns();
    raise_to(&wait_ns, 0);
    struct timespec timeout = {wait_ns / SECOND, wait_ns % SECOND};
    ppoll(wanted, on_streams ? 6 : 4, &timeout, NULL);
    if (wanted[2].revents & POLLIN) {
        listener_answer(scratch);
    }
    *child_changed = wanted[1].revents || wanted[3].revents;
    if (wanted[0].revents) {
        stop(CANCELLED);
        return read_cancellation();
    }
    return !wanted[1].revents || read_signals();
}

/* Returns when the program has ended or must be stopped. False if the supervisor must exit. */
static bool watch(const struct request *request, pid_t *program, int64_t start, bool *children_left) {
    int64_t next_sample = start + SAMPLE_INTERVAL;
    int64_t pause_until = request->forward ? 0 : start + SAMPLE_INTERVAL / 2; /* Tiny runs end without a wake-up. */
    for (int samples = 0; reply.stop == ENDED;) {
        bool paused = now_ns() < pause_until, child_changed;
        if (!await(paused && pause_until < next_sample ? pause_until : next_sample, !paused, &child_changed)) {
            return false;
        }
        if (child_changed) {
            int64_t woke_at = now_ns();
            if (request->measure_queueing) {
                tree_note_queueing(true);
            }
            *children_left = reap(program);
            if (*program == 0) {
                if (request->measure_queueing) {
                    reply.queued_ns = tree_total_queued_ns();
                    reply.ended_at_ns = woke_at; /* Reading /proc is not part of the run. */
                }
                break;
            }
        }
        int64_t moved = streams_move(), now = now_ns();
        if (moved > 0 && moved < BUSY_PIPE_BYTES && !request->forward) {
            pause_until = now + PIPE_PAUSE;
        }
        if (now >= next_sample) {
            if (!send_replies()) {
                return false;
            }
            check_usage(request, now - start);
            if (++samples % SAMPLES_PER_FILE_CHECK == 0) {
                check_files(request);
            }
            /* A sample of a large tree takes a while: spend about a tenth of the time on them. */
            int64_t interval = 10 * (now_ns() - now);
            raise_to(&interval, SAMPLE_INTERVAL);
            next_sample = now_ns() + (interval < LONGEST_SAMPLE_INTERVAL ? interval : LONGEST_SAMPLE_INTERVAL);
        }
    }
    return true;
}

/*
 * Lets the processes that outlive the program finish, as part of its run. A helper that tidies up needs only a moment. If they
 * need longer than the program took, the work is in the background. False if the supervisor must exit.
 */
static bool await_background(int64_t start, bool *children_left) {
    int64_t grace = now_ns() - start;
    raise_to(&grace, SHORTEST_BACKGROUND);
    int64_t deadline = now_ns() + (grace < LONGEST_BACKGROUND ? grace : LONGEST_BACKGROUND);
    pid_t ended = 0;
    while (*children_left && reply.stop == ENDED) {
        bool child_changed;
        if (!await(deadline, true, &child_changed)) {
            return false;
        }
        streams_move();
        *children_left = reap(&ended);
        if (*children_left && now_ns() >= deadline) {
            stop(LEFT_RUNNING);
        }
    }
    reply.ended_at_ns = now_ns();
    return true;
}

/* As a subreaper, the supervisor has no descendant left once it has no child. */
static void end_descendants(pid_t *program) {
    do {
        if (forkserver_is(*program)) {
            kill(*program, SIGCONT); /* Before Linux 6.12, a run can stop its server, which must report the end. */
        } else if (*program != 0) {
            kill(-*program, SIGKILL); /* The group that spawn() made; its id is ours until the program is reaped. */
        }
        tree_kill();
        sigset_t child;
        sigemptyset(&child);
        sigaddset(&child, SIGCHLD);
        sigtimedwait(&child, NULL, &(struct timespec){0, 2 * MILLISECOND});
    } while (reap(program));
}

/* Takes what is still in the pipes. An interactive run waits here for the other side, which has its own limits. */
static bool drain(void) {
    while (streams_move() > 0 || streams_blocked()) {
        bool child_changed;
        if (streams_blocked() && reply.stop != ENDED) {
            break;
        }
        if (streams_blocked() && !await(now_ns() + SECOND, true, &child_changed)) {
            return false;
        }
    }
    return true;
}

bool run(const struct request *request) {
    int standard[3];
    bool alive = true;
    reaped_cpu_ns = 0;
    scratch = request->scratch;
    tree_reset();
    memory_reset();
    if (streams_open(request, confined, standard)) {
        if (request->count_instructions) {
            instructions_start();
        }
        int64_t start = now_ns();
        pid_t program = request->server < 0 ? spawn(request, standard, -1) : forkserver_fork(request, standard);
        /* Whoever closes a file last pays for freeing it, so we hold the input. A pipe's writer must see it close. */
        if (request->forward) {
            close(standard[0]);
        }
        bool children_left = program > 0;
        if (program > 0) {
            alive = watch(request, &program, start, &children_left);
        }
        bool passed = reply.stop == ENDED && reply.exit_code == 0 && reply.signal == 0;
        if (alive && passed && children_left && request->await_background) {
            alive = await_background(start, &children_left);
        }
        if (reply.ended_at_ns == 0) {
            reply.ended_at_ns = now_ns();
        }
        reply.wall_ns = reply.ended_at_ns - start;
        if (children_left) {
            end_descendants(&program);
        }
        raise_to(&reply.cpu_ns, reaped_cpu_ns);
        raise_to(&reply.cpu_ns, tree_seen_cpu_ns());
        raise_to(&reply.cpu_ns, unwaited_cpu_ns());
        unwaited_end();
        reply.instructions = instructions_end();
        if (!request->forward) {
            close(standard[0]);
        }
        if (reply.signal == SIGSEGV) {
            oversize_check_executable(request->argv[0]);
        }
        alive = alive && drain();
    }
    streams_close();
    if (!temporary_is_fresh()) {
        reply.temporary_used = true;
        raise_to(&reply.peak_bytes, temporary_memory_bytes());
    }
    if ((request->scratch && !scratch_is_fresh(request->scratch)) || reply.temporary_used) {
        reply.scratch_used = true;
        check_files(request);
    }
    return alive;
}
