/*
 * Finds the supervisor's live descendants in /proc, to measure and to end them. wait4 alone would miss a child whose
 * parent ignores SIGCHLD, and says nothing until a process has ended.
 */
#include "supervisor.h"

#include <time.h>

struct table {
    struct process *rows; /* By ascending id, as /proc lists them. */
    size_t count, capacity;
};

static struct table table, earlier;
static int64_t departed_cpu_ns; /* The last seen CPU time of descendants that are gone. */
static int64_t departed_queued_ns;
static bool scanned; /* In this run. */

struct process *tree_next(struct process *after) {
    for (size_t i = after ? (size_t) (after - table.rows) + 1 : 0; scanned && i < table.count; i++) {
        if (table.rows[i].relation == DESCENDANT) {
            return &table.rows[i];
        }
    }
    return NULL;
}

void tree_reset(void) {
    EACH_DESCENDANT(p) {
        p->relation = UNKNOWN;
    }
    departed_cpu_ns = departed_queued_ns = 0;
    scanned = false;
}

/* Once the first thread has ended, /proc shows a process's memory only under the id of another thread. */
static void follow_live_thread(struct process *process) {
    DIR *threads = proc_list(process->pid, "task");
    for (const struct dirent *thread; threads && process->resident_bytes == 0 && (thread = readdir(threads));) {
        long long pages;
        pid_t id = atoi(thread->d_name);
        if (id > 0 && sscanf(proc_read(id, "statm"), "%*s %lld", &pages) == 1 && pages > 0) {
            process->live_thread = id;
            process->resident_bytes = pages * sysconf(_SC_PAGESIZE);
        }
    }
    if (threads) {
        closedir(threads);
    }
}

static bool read_status(struct process *process) {
    /* The numbers that proc(5) gives to the fields. */
    enum { PARENT = 4, FAULTS = 10, WAITED_FAULTS = 11, WAITED_USER = 16, WAITED_SYSTEM = 17, THREADS = 20, PAGES = 24, IGNORED = 33 };
    int64_t field[IGNORED + 1];
    /* The command's name may hold anything, so the fields start after the last bracket. */
    const char *at = strrchr(proc_read(process->pid, "stat"), ')');
    for (int number = 3; number <= IGNORED; number++) {
        if (!at || !(at = strchr(at, ' '))) {
            return false;
        }
        field[number] = atoll(++at);
    }
    process->parent = (pid_t) field[PARENT];
    process->live_thread = process->pid;
    process->page_faults = field[FAULTS] + field[WAITED_FAULTS];
    process->waited_cpu_ns = (field[WAITED_USER] + field[WAITED_SYSTEM]) * (SECOND / sysconf(_SC_CLK_TCK));
    process->threads = field[THREADS];
    process->resident_bytes = field[PAGES] * sysconf(_SC_PAGESIZE);
    process->ignores_children = field[IGNORED] >> (SIGCHLD - 1) & 1;
    if (process->resident_bytes == 0 && process->threads > 1) {
        follow_live_thread(process);
    }
    return true;
}

static struct process *find(const struct table *in, pid_t pid) {
    size_t low = 0, high = in->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (in->rows[middle].pid < pid) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < in->count && in->rows[low].pid == pid ? &in->rows[low] : NULL;
}

/* A process whose parent ended during the scan stays unknown until the next one. */
static void resolve_relations(void) {
    for (bool changed = true; changed;) {
        changed = false;
        for (struct process *p = table.rows; p < table.rows + table.count; p++) {
            const struct process *parent = p->relation == UNKNOWN ? find(&table, p->parent) : NULL;
            if (p->relation == UNKNOWN && (p->parent == 0 || (parent && parent->relation != UNKNOWN))) {
                p->relation = !parent || parent->relation == UNRELATED ? UNRELATED : DESCENDANT;
                changed = true;
            }
        }
    }
}

static void update_cpu_times(void) {
    EACH_DESCENDANT(p) {
        clockid_t clock;
        struct timespec used;
        if (clock_getcpuclockid(p->pid, &clock) == 0 && clock_gettime(clock, &used) == 0) {
            p->own_cpu_ns = used.tv_sec * SECOND + used.tv_nsec;
        }
    }
    for (const struct process *p = earlier.rows; p < earlier.rows + earlier.count; p++) {
        if (p->relation == DESCENDANT && !find(&table, p->pid)) {
            departed_cpu_ns += p->own_cpu_ns;
            departed_queued_ns += p->queued_ns;
        }
    }
}

/* An unrelated process never becomes a descendant, so each is read once, and a scan costs little on a busy machine. */
static void scan(void) {
    struct table spare = earlier;
    earlier = table;
    table = spare;
    table.count = 0;
    scanned = true;
    pid_t self = getpid();
    rewinddir(proc);
    for (const struct dirent *entry; (entry = readdir(proc));) {
        struct process process = {.pid = atoi(entry->d_name), .inode = entry->d_ino};
        const struct process *known = find(&earlier, process.pid);
        if (process.pid == self || forkserver_is(process.pid)) {
            process.relation = SELF;
        } else if (known && known->inode == process.inode && known->relation != UNKNOWN) {
            process = *known;
        }
        bool needs_reading = process.relation == UNKNOWN || process.relation == DESCENDANT;
        if (process.pid == 0 || (needs_reading && !read_status(&process))) {
            continue;
        }
        if (table.count == table.capacity) {
            table.capacity = 2 * table.capacity + 64;
            table.rows = resize(table.rows, table.capacity, sizeof *table.rows);
        }
        table.rows[table.count++] = process;
    }
    resolve_relations();
    update_cpu_times();
}

struct usage tree_sample(int64_t reaped_cpu_ns) {
    struct usage usage = {.cpu_ns = reaped_cpu_ns};
    scan();
    EACH_DESCENDANT(p) {
        usage.processes++;
        usage.threads += p->threads;
        usage.cpu_ns += p->own_cpu_ns + p->waited_cpu_ns;
        usage.loses_children |= p->ignores_children;
    }
    /* SA_NOCLDWAIT does not show in /proc, but the time that it loses does. Each parent's figure may lack two ticks. */
    int64_t rounding_ns = (2 * usage.processes + 1) * (SECOND / sysconf(_SC_CLK_TCK));
    usage.loses_children |= tree_seen_cpu_ns() > usage.cpu_ns + rounding_ns;
    raise_to(&usage.cpu_ns, tree_seen_cpu_ns());
    return usage;
}

/* The CPU time of every descendant when it was last seen: a lower bound, even for those that no parent waits for. */
int64_t tree_seen_cpu_ns(void) {
    int64_t total = departed_cpu_ns;
    EACH_DESCENDANT(p) {
        total += p->own_cpu_ns;
    }
    return total;
}

/* Sums the time that the threads of a process were ready to run without a core, and raises *longest to that of each. */
static int64_t read_queued_ns(pid_t pid, int64_t *longest) {
    int64_t sum = 0;
    DIR *threads = proc_list(pid, "task");
    for (const struct dirent *thread; threads && (thread = readdir(threads));) {
        char name[280];
        long long queued;
        snprintf(name, sizeof name, "task/%s/schedstat", thread->d_name);
        if (*thread->d_name != '.' && sscanf(proc_read(pid, name), "%*s %lld", &queued) == 1) {
            sum += queued;
            *longest = queued > *longest ? queued : *longest;
        }
    }
    if (threads) {
        closedir(threads);
    }
    return sum;
}

/* The longest that a live thread has been ready to run without a core, or -1 if the kernel does not say. */
int64_t tree_queued_ns(void) {
    int64_t longest = -1;
    EACH_DESCENDANT(p) {
        read_queued_ns(p->pid, &longest);
    }
    return longest;
}

/* The kernel forgets a thread's figure when the thread is reaped, so each process keeps the most that was seen. */
void tree_note_queueing(bool rescan) {
    if (rescan) {
        scan();
    }
    EACH_DESCENDANT(p) {
        int64_t longest = -1, sum = read_queued_ns(p->pid, &longest);
        p->queued_ns = sum > p->queued_ns ? sum : p->queued_ns;
    }
}

/* The sum over all that tree_note_queueing has seen in this run: a lower bound. */
int64_t tree_total_queued_ns(void) {
    int64_t total = departed_queued_ns;
    EACH_DESCENDANT(p) {
        total += p->queued_ns;
    }
    return total;
}

void tree_kill(void) {
    scan();
    EACH_DESCENDANT(p) {
        kill(p->pid, SIGKILL);
    }
}
