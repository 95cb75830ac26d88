/*
 * A program's standard streams. Output comes through pipes, so its size is known at every moment, a full disk is our
 * failure and not the program's, and a small output never touches a file.
 *
 * In an interactive run, stdin and `forward` are named pipes to a second supervisor. Each relays its program's output.
 * So neither program can get SIGPIPE, and each sees the end of its input only after the other's exit time is recorded.
 */
#include "supervisor.h"

#include <sys/sendfile.h>
#include <sys/time.h>
#include <sys/uio.h>

/* Older C libraries lack these, and memfd_create. */
enum { CLOSE_ON_EXEC = 1, ALLOW_SEALING = 2, ADD_SEALS = 1033, SEAL_ALL_CHANGES = 15 };

#define KEPT_TRANSCRIPT 16384
#define OUTPUT_PIPE_BYTES (1 << 20)
#define READS_PER_MOVE 16
#define CONNECT_TIMEOUT_SECONDS 10

static const struct request *current;
static int output_pipe[2], error_pipe[2], spill, forward, transcript;
static char output[KEPT_OUTPUT], chunk[65536], error_head[KEPT_ERROR], error_tail[KEPT_ERROR];
static struct stat input_copy;
static size_t unsent_from, unsent_to; /* The part of `output` that the other side has not taken yet. */

/* Without the password, the call could wait for the listener, which is this process. */
static int create(const char *path, int flags) {
    return (int) syscall(SYS_openat, AT_FDCWD, path, flags | O_WRONLY | O_CREAT | O_CLOEXEC, 0600, 0, seccomp_password);
}

static void close_if_open(int *fd) {
    if (*fd >= 0) {
        close(*fd);
    }
    *fd = -1;
}

/* A sealed copy in memory: it can be mapped, or reopened as /dev/stdin, and gives no handle on the suite's file. */
static int private_copy(int file) {
    int copy = (int) syscall(SYS_memfd_create, "input", CLOSE_ON_EXEC | ALLOW_SEALING);
    ssize_t sent = copy < 0 ? -1 : 1;
    while (sent > 0) {
        sent = sendfile(copy, file, NULL, 1 << 30);
    }
    if (sent < 0 || lseek(copy, 0, SEEK_SET) != 0 || fstat(copy, &input_copy) != 0
        || fcntl(copy, ADD_SEALS, SEAL_ALL_CHANGES) != 0) {
        close_if_open(&copy);
    }
    close(file);
    return copy;
}

static void wake(int number) {
    (void) number;
}

/* Opening a named pipe waits for its other end, so the two sides open theirs in opposite orders. */
static int open_named_pipes(void) {
    /* A timer cuts the waits short if the other side never comes. */
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = wake}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_interval = {0, 1000}, .it_value = {CONNECT_TIMEOUT_SECONDS, 0}}, NULL);
    bool writes_first = *current->speaker == '>';
    int input = writes_first ? -1 : open(current->input, O_RDONLY | O_CLOEXEC);
    forward = open(current->forward, O_WRONLY | O_CLOEXEC);
    if (writes_first) {
        input = open(current->input, O_RDONLY | O_CLOEXEC);
    }
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    signal(SIGALRM, SIG_DFL);
    transcript = create(current->transcript, O_APPEND);
    if (forward < 0 || transcript < 0 || fcntl(forward, F_SETFL, O_NONBLOCK) != 0) {
        close_if_open(&input);
    }
    return input;
}

static int open_input(bool private_input) {
    if (current->forward) {
        return open_named_pipes();
    }
    if (!current->input) {
        int empty[2] = {-1, -1};
        if (pipe2(empty, O_CLOEXEC) == 0) {
            close(empty[1]);
        }
        return empty[0];
    }
    int file = open(current->input, O_RDONLY | O_CLOEXEC);
    return file >= 0 && private_input ? private_copy(file) : file;
}

/* We keep the writing end open too, so that the program's exit wakes us once, by its signal. */
static bool open_pipe(int ends[2]) {
    return pipe2(ends, O_CLOEXEC) == 0 && fcntl(ends[0], F_SETFL, O_NONBLOCK) == 0;
}

bool streams_open(const struct request *request, bool private_input, int standard[3]) {
    current = request;
    output_pipe[0] = output_pipe[1] = error_pipe[0] = error_pipe[1] = spill = forward = transcript = -1;
    unsent_from = unsent_to = 0;
    if (!open_pipe(output_pipe) || !open_pipe(error_pipe)) {
        return fail("make pipes for", request->argv[0]);
    }
    fcntl(output_pipe[0], F_SETPIPE_SZ, OUTPUT_PIPE_BYTES); /* If this is refused, a fast writer just waits more often. */
    standard[0] = open_input(private_input);
    standard[1] = output_pipe[1];
    standard[2] = error_pipe[1];
    return standard[0] >= 0 || fail("read", request->input ? request->input : "an empty input");
}

static void keep_output(size_t length) {
    if (reply.output_bytes + (int64_t) length <= KEPT_OUTPUT) {
        memcpy(output + reply.output_length, chunk, length);
        reply.output_length += (int64_t) length;
        return;
    }
    if (!current->spill || reply.stop == FAULT) {
        return;
    }
    bool saved = true;
    if (spill < 0) {
        unlink(current->spill); /* ext4 would flush a file that was truncated and written again. */
        spill = create(current->spill, O_EXCL);
        saved = spill >= 0 && write_all(spill, output, (size_t) reply.output_length);
    }
    if (!saved || !write_all(spill, chunk, length)) {
        fail("save the output in", current->spill);
    }
}

static void send_unsent(void) {
    if (unsent_from < unsent_to) {
        ssize_t sent = write(forward, output + unsent_from, unsent_to - unsent_from);
        if (sent >= 0) {
            unsent_from += (size_t) sent;
        } else if (errno != EAGAIN) {
            unsent_from = unsent_to; /* The other side has ended. */
        }
    }
}

/* A transcript's record is the speaker's letter, a 32-bit length and the bytes. */
static void relay_output(size_t length) {
    int64_t room = KEPT_TRANSCRIPT - reply.output_bytes;
    if (room > 0) {
        uint32_t kept = (uint32_t) ((int64_t) length < room ? (int64_t) length : room);
        struct iovec record[] = {{(void *) current->speaker, 1}, {&kept, sizeof kept}, {chunk, kept}};
        if (writev(transcript, record, COUNT(record)) < 0) {
            fail("save the transcript in", current->transcript);
        }
    }
    memcpy(output, chunk, length);
    unsent_from = 0;
    unsent_to = length;
    send_unsent();
}

static size_t move_output(void) {
    send_unsent();
    ssize_t length = streams_blocked() ? 0 : read(output_pipe[0], chunk, sizeof chunk);
    if (length <= 0) {
        return 0;
    }
    if (current->forward) {
        relay_output((size_t) length);
    } else {
        keep_output((size_t) length);
    }
    reply.output_bytes += length;
    if (current->output_bytes > 0 && reply.output_bytes > current->output_bytes && reply.stop == ENDED) {
        reply.stop = OUTPUT_LIMIT;
    }
    return (size_t) length;
}

static size_t move_error(void) {
    ssize_t length = read(error_pipe[0], chunk, sizeof chunk);
    if (length <= 0) {
        return 0;
    }
    reply.error_bytes += length;
    size_t room = KEPT_ERROR - (size_t) reply.error_head_length;
    size_t to_head = (size_t) length < room ? (size_t) length : room;
    memcpy(error_head + reply.error_head_length, chunk, to_head);
    reply.error_head_length += (int64_t) to_head;

    size_t fresh = (size_t) length - to_head < KEPT_ERROR ? (size_t) length - to_head : KEPT_ERROR;
    size_t old = (size_t) reply.error_tail_length;
    size_t staying = old < KEPT_ERROR - fresh ? old : KEPT_ERROR - fresh;
    memmove(error_tail, error_tail + old - staying, staying);
    memcpy(error_tail + staying, chunk + length - fresh, fresh);
    reply.error_tail_length = (int64_t) (staying + fresh);
    return (size_t) length;
}

/* Moves a bounded amount, so that endless output cannot keep us from the other limits. Returns how much. */
int64_t streams_move(void) {
    int64_t total = 0;
    for (int reads = 0; reads < READS_PER_MOVE; reads++) {
        size_t moved = move_output() + move_error();
        total += (int64_t) moved;
        if (moved < sizeof chunk) {
            break;
        }
    }
    return total;
}

bool streams_blocked(void) {
    return unsent_from < unsent_to;
}

bool streams_is_input(const struct stat *file) {
    return file->st_ino == input_copy.st_ino && file->st_dev == input_copy.st_dev;
}

void streams_wanted(struct pollfd wanted[2]) {
    wanted[0] = streams_blocked() ? (struct pollfd){forward, POLLOUT, 0} : (struct pollfd){output_pipe[0], POLLIN, 0};
    wanted[1] = (struct pollfd){error_pipe[0], POLLIN, 0};
}

void streams_close(void) {
    int *all[] = {&output_pipe[0], &output_pipe[1], &error_pipe[0], &error_pipe[1], &spill, &forward, &transcript};
    for (size_t i = 0; i < COUNT(all); i++) {
        close_if_open(all[i]);
    }
}

void streams_kept(const char *parts[3]) {
    parts[0] = output;
    parts[1] = error_head;
    parts[2] = error_tail;
}
