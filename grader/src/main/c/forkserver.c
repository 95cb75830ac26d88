/*
 * Fork servers: started interpreters that fork a process for each run, which spares the run their start-up.
 * fork_server.py is the other end. A server stays between runs, and is no part of any.
 *
 * Each has a packet socket as descriptor 3. It says "ready" once. For a run it gets "f", and forks. The child takes the
 * next packet, so the server never holds a run's streams or arguments. That packet has NUL-terminated fields (the
 * largest file size, the directory, the command) and descriptors (the standard streams, then the Landlock ruleset and
 * the root directory if those layers are on). A child that cannot act as a new interpreter would says "declined".
 * When the child has ended, the server says "ended STATUS CPU_NS PEAK_BYTES".
 */
#include "supervisor.h"

#include <sys/socket.h>
#include <sys/wait.h>

#define START_TIMEOUT_MILLISECONDS 20000
#define REQUEST_BYTES 32768

static struct server {
    pid_t pid; /* 0 in an empty slot. */
    int socket;
} servers[FORK_SERVERS], *current;

static struct server *find(pid_t pid) {
    for (struct server *server = servers; pid > 0 && server < servers + COUNT(servers); server++) {
        if (server->pid == pid) {
            return server;
        }
    }
    return NULL;
}

bool forkserver_is(pid_t pid) {
    return find(pid) != NULL;
}

bool forkserver_forget(pid_t pid) {
    struct server *server = find(pid);
    if (server) {
        close(server->socket);
        server->pid = 0;
        current = current == server ? NULL : current;
    }
    return server != NULL;
}

static void end(struct server *server) {
    if (server->pid > 0) {
        kill(server->pid, SIGKILL);
        waitpid(server->pid, NULL, 0);
        forkserver_forget(server->pid);
    }
}

static const char *list_children(void) {
    char name[40];
    snprintf(name, sizeof name, "task/%d/children", getpid());
    return proc_read(getpid(), name);
}

bool forkserver_has_other_children(void) {
    bool any = false;
    for (size_t i = 0; i < COUNT(servers); i++) {
        any |= servers[i].pid > 0;
    }
    if (!any) {
        return true;
    }
    char *next;
    for (const char *at = list_children();; at = next) {
        pid_t child = (pid_t) strtol(at, &next, 10);
        if (!find(child)) {
            return child > 0;
        }
    }
}

/* A cancellation also ends the wait. The request loop reads it. */
static bool becomes_ready(const struct server *server) {
    char text[8];
    struct pollfd wanted[] = {{server->socket, POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}, {seccomp_listener, POLLIN, 0}};
    while (poll(wanted, COUNT(wanted), START_TIMEOUT_MILLISECONDS) == 1 && (wanted[2].revents & POLLIN)) {
        listener_answer(NULL);
    }
    return recv(server->socket, text, sizeof text, MSG_DONTWAIT) == 5 && memcmp(text, "ready", 5) == 0;
}

void forkserver_start(const struct request *request) {
    struct server *server = &servers[request->server];
    int standard[3], ends[2];
    end(server);
    /* Landlock keeps a run out of its server's memory. The filter on signals would name the server, and not the run. */
    if (confined && (landlock_version() == 0 || seccomp_guards_signals())) {
        reply.stop = NOT_STARTED;
        return;
    }
    if (streams_open(request, confined, standard)) {
        int64_t start = now_ns();
        if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0) {
            pid_t pid = spawn(request, standard, ends[1]);
            *server = (struct server){pid > 0 ? pid : 0, ends[0]};
            close(ends[1]);
            if (pid <= 0) {
                close(ends[0]);
            }
        }
        close(standard[0]);
        /* Not every kernel lists a process's children. */
        if (server->pid == 0 || !becomes_ready(server) || !*list_children()) {
            end(server);
            reply.stop = NOT_STARTED;
        }
        reply.wall_ns = now_ns() - start;
        streams_move();
    }
    streams_close();
}

static size_t describe(const struct request *request, char text[REQUEST_BYTES]) {
    size_t length = (size_t) snprintf(text, REQUEST_BYTES, "%lld%c%s", (long long) request->file_bytes, 0, request->directory) + 1;
    for (char **word = request->argv; *word && length < REQUEST_BYTES; word++) {
        length += (size_t) snprintf(text + length, REQUEST_BYTES - length, "%s", *word) + 1;
    }
    return length;
}

static bool send_run(int socket, const struct request *request, const int *descriptors, size_t count) {
    static char text[REQUEST_BYTES];
    union {
        struct cmsghdr header;
        char space[CMSG_SPACE(5 * sizeof(int))];
    } control = {.header = {.cmsg_len = CMSG_LEN(count * sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS}};
    memcpy(CMSG_DATA(&control.header), descriptors, count * sizeof(int));
    struct iovec part = {text, describe(request, text)};
    struct msghdr message = {
        .msg_iov = &part, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = CMSG_SPACE(count * sizeof(int)),
    };
    return part.iov_len < REQUEST_BYTES && send(socket, "f", 1, 0) == 1 && sendmsg(socket, &message, 0) > 0;
}

pid_t forkserver_fork(const struct request *request, const int standard[3]) {
    struct server *server = &servers[request->server];
    const char *root = namespaces_root();
    int root_fd = root ? open(root, O_PATH | O_DIRECTORY | O_CLOEXEC) : -1;
    int descriptors[] = {standard[0], standard[1], standard[2], landlock_ruleset(), root_fd};
    /* A descriptor of -1 makes the sending fail, so no layer is ever left out. */
    bool sent = server->pid > 0 && send_run(server->socket, request, descriptors, root ? 5 : confined ? 4 : 3);
    if (root_fd >= 0) {
        close(root_fd);
    }
    if (!sent) {
        end(server);
        reply.stop = NOT_STARTED;
        return -1;
    }
    current = server;
    return server->pid;
}

int forkserver_socket(void) {
    return current ? current->socket : -1;
}

bool forkserver_collect(struct ending *ending) {
    char text[96];
    ssize_t length;
    while (current && (length = recv(current->socket, text, sizeof text - 1, MSG_DONTWAIT)) > 0) {
        long long cpu_ns, peak_bytes;
        text[length] = '\0';
        if (sscanf(text, "ended %d %lld %lld", &ending->status, &cpu_ns, &peak_bytes) == 3) {
            ending->cpu_ns = cpu_ns;
            ending->peak_bytes = peak_bytes;
            current = NULL;
            return true;
        }
        reply.stop = reply.stop == ENDED ? NOT_STARTED : reply.stop;
    }
    return false;
}
