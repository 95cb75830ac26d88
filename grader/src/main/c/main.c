/*
 * The request loop.
 *
 * usage: supervisor [--namespaces EMPTY_DIRECTORY] [--landlock] [--seccomp]
 *
 * It first writes four 64-bit numbers: an errno for each layer (0 if it is on, -1 if not asked for), and whether
 * Landlock makes Unix sockets safe to allow.
 *
 * A request is a 32-bit length and then NUL-terminated fields, each starting with a tag letter. It sets the paths
 * that the sandbox allows, starts a fork server, or asks for a series of runs, each of which gets a `struct reply`. An
 * empty request cancels the current run and gets no reply. When stdin closes, the run is ended and the supervisor
 * exits.
 */
#include "supervisor.h"

#include <sys/prctl.h>

#define LANDLOCK_SCOPES_SIGNALS 6

/* The values of all fields with one tag, as a NULL-terminated array that the caller frees. */
static char **collect(char *fields, size_t length, char tag) {
    size_t count = 0;
    for (char *field = fields; field < fields + length; field += strlen(field) + 1) {
        count += *field == tag;
    }
    char **values = resize(NULL, count + 1, sizeof *values), **next = values;
    for (char *field = fields; field < fields + length; field += strlen(field) + 1) {
        if (*field == tag) {
            *next++ = field + 1;
        }
    }
    *next = NULL;
    return values;
}

static struct request parse(char *fields, size_t length) {
    struct request request = {
        .argv = collect(fields, length, 'a'),
        .envp = collect(fields, length, 'e'),
        .inputs = collect(fields, length, 'i'),
        .readable = collect(fields, length, 'r'),
        .writable = collect(fields, length, 'w'),
        .operation = "",
        .core = -1,
        .server = -1,
    };
    for (char *field = fields; field < fields + length; field += strlen(field) + 1) {
        const char *value = field + 1;
        switch (*field) {
        case '!': request.operation = value; break;
        case 'd': request.directory = value; break;
        case 'o': request.spill = value; break;
        case 's': request.scratch = value; break;
        case 'm': request.temporary = value; break;
        case 'f': request.forward = value; break;
        case 't': request.transcript = value; break;
        case 'k': request.speaker = value; break;
        case 'C': request.cpu_ns = atoll(value); break;
        case 'W': request.wall_ns = atoll(value); break;
        case 'M': request.memory_bytes = atoll(value); break;
        case 'O': request.output_bytes = atoll(value); break;
        case 'S': request.stack_bytes = atoll(value); break;
        case 'P': request.processes = atoll(value); break;
        case 'T': request.threads = atoll(value); break;
        case 'B': request.file_bytes = atoll(value); break;
        case 'F': request.files = atoll(value); break;
        case 'A': request.core = atoll(value); break;
        case 'V': request.server = atoll(value); break;
        case 'L': request.ignores_peak = true; break;
        case 'G': request.await_background = true; break;
        case 'Q': request.measure_queueing = true; break;
        case 'I': request.count_instructions = true; break;
        default: break;
        }
    }
    return request;
}

/*
 * Runs the program on each input in turn, for as long as the runs are tiny and leave nothing for the grader to look at.
 * Their replies are queued, so that the grader wakes only once. The queue is sent early if a run lasts until its first
 * sample. It is kept small enough for the pipe to take it without blocking.
 */
static bool run_series(struct request *request) {
    char **input = request->inputs;
    do {
        memset(&reply, 0, sizeof reply);
        request->input = *input;
        if (!run(request)) {
            return false;
        }
        reply.more = *input && *++input && reply.stop == ENDED && reply.wall_ns < SAMPLE_INTERVAL && !reply.scratch_used
            && queued_reply_bytes() + reply.output_bytes + reply.error_bytes < SERIES_BYTES;
        queue_reply();
    } while (reply.more);
    return true;
}

static bool serve(struct request *request) {
    if (strcmp(request->operation, "run") == 0) {
        return run_series(request) && send_replies();
    }
    memset(&reply, 0, sizeof reply);
    if (strcmp(request->operation, "server") == 0) {
        forkserver_start(request);
    } else if (namespaces_set_paths(request)) {
        landlock_set_paths(request, namespaces_root());
    }
    queue_reply();
    return send_replies();
}

static bool set_up(int argc, char **argv) {
    const char *root = NULL;
    bool want_landlock = false, want_seccomp = false;
    for (int i = 1; i < argc; i++) {
        want_landlock |= strcmp(argv[i], "--landlock") == 0;
        want_seccomp |= strcmp(argv[i], "--seccomp") == 0;
        if (strcmp(argv[i], "--namespaces") == 0) {
            root = argv[++i];
        }
    }
    confined = argc > 1;
    /* Leave the terminal's session: Ctrl-C must reach the grader alone, or it would look like a crash of the program. */
    setsid();
    for (int number = 1; number < NSIG; number++) {
        signal(number, SIG_DFL);
    }
    int64_t namespaces = root ? namespaces_init(root) : -1;
    int64_t landlock = want_landlock ? landlock_init() : -1;
    bool signals_open = namespaces != 0 && landlock_version() < LANDLOCK_SCOPES_SIGNALS;
    proc_init();
    struct filter filter = {
        .guard_metadata = namespaces != 0,
        .guard_signals = signals_open,
        .allow_unix_sockets = landlock_guards_unix_sockets(),
        .report_new_files = namespaces != 0 && landlock == 0,
        .largest_mapping = oversize_threshold(),
    };
    int64_t seccomp = want_seccomp ? seccomp_init(filter) : -1;
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    run_init();
    spawn_init();
    memory_init();
    int64_t greeting[] = {namespaces, landlock, seccomp, landlock_guards_unix_sockets()};
    return write_all(STDOUT_FILENO, greeting, sizeof greeting);
}

int main(int argc, char **argv) {
    if (argc > 3 && strcmp(argv[1], "--trace") == 0) {
        return trace_main(argv[2], argv + 3);
    }
    bool alive = set_up(argc, argv);
    uint32_t length;
    while (alive && read_request_bytes(&length, sizeof length)) {
        if (length == 0) {
            continue; /* A cancellation that came after its run had ended. */
        }
        char *fields = resize(NULL, length, 1);
        if (!read_request_bytes(fields, length)) {
            return 0;
        }
        struct request request = parse(fields, length);
        alive = serve(&request);
        free(request.argv);
        free(request.envp);
        free(request.inputs);
        free(request.readable);
        free(request.writable);
        free(fields);
    }
    return 0;
}
