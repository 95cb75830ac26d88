/*
 * Finds the supervisor's live descendants in /proc, to measure and to end them. wait4 alone would miss a child whose
 * parent ignores SIGCHLD, and says nothing until a process has ended.
 */
#include "supervisor.h"

#include <dirent.h>
#include <time.h>

enum relation { UNKNOWN, UNRELATED, DESCENDANT, SELF };

struct process {
    pid_t pid, parent;
    ino_t inode; /* Of its /proc entry: a reused id gets a new one. */
    enum relation relation;
    int64_t own_cpu_ns, waited_cpu_ns, resident_bytes, threads, queued_ns;
};

struct table {
    struct process *rows; /* By ascending id, as /proc lists them. */
    size_t count, capacity;
};

static DIR *proc;
static struct table table, earlier;
static int64_t departed_cpu_ns; /* The last seen CPU time of descendants that are gone. */
static int64_t departed_queued_ns;
static int64_t previous_shared_bytes;
static bool scanned; /* In this run. */

#define EACH_DESCENDANT(p) \
    for (struct process *p = table.rows; p < table.rows + table.count; p++) \
        if (p->relation == DESCENDANT)

void tree_init(void) {
    proc = opendir("/proc");
    if (!proc) {
        perror("/proc");
        exit(1);
    }
}

void tree_reset(void) {
    if (scanned) {
        EACH_DESCENDANT(p) {
            p->relation = UNKNOWN;
        }
    }
    departed_cpu_ns = departed_queued_ns = previous_shared_bytes = 0;
    scanned = false;
}

static int open_entry(pid_t pid, const char *name, int flags) {
    char path[320];
    snprintf(path, sizeof path, "%d/%s", pid, name);
    return openat(dirfd(proc), path, O_RDONLY | O_CLOEXEC | flags);
}

/* The text stays valid until the next call. It is empty if the process is gone. */
static const char *read_entry(pid_t pid, const char *name) {
    static char text[2048];
    int fd = open_entry(pid, name, 0);
    ssize_t length = fd < 0 ? 0 : read(fd, text, sizeof text - 1);
    text[length < 0 ? 0 : length] = '\0';
    if (fd >= 0) {
        close(fd);
    }
    return text;
}

static DIR *list_entry(pid_t pid, const char *name) {
    int fd = open_entry(pid, name, O_DIRECTORY);
    return fd < 0 ? NULL : fdopendir(fd);
}

static bool read_status(struct process *process) {
    /* The command's name may hold anything, so the fields start after the last bracket. */
    const char *fields = strrchr(read_entry(process->pid, "stat"), ')');
    long long waited_user, waited_system, threads, pages;
    if (!fields
        || sscanf(fields, ") %*c %d %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %lld %lld %*s %*s %lld %*s %*s %*s %lld",
                  &process->parent, &waited_user, &waited_system, &threads, &pages) != 5) {
        return false;
    }
    process->waited_cpu_ns = (waited_user + waited_system) * (SECOND / sysconf(_SC_CLK_TCK));
    process->threads = threads;
    process->resident_bytes = pages * sysconf(_SC_PAGESIZE);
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
        if (process.pid == self) {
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

/* Counts a page that several processes share once. */
static int64_t shared_bytes(void) {
    int64_t total = 0;
    EACH_DESCENDANT(p) {
        const char *share = strstr(read_entry(p->pid, "smaps_rollup"), "\nPss:");
        total += share ? atoll(share + strlen("\nPss:")) * 1024 : p->resident_bytes;
    }
    return total;
}

struct usage tree_sample(int64_t reaped_cpu_ns, int64_t known_peak_bytes) {
    struct usage usage = {.cpu_ns = reaped_cpu_ns};
    int64_t resident_bytes = 0;
    scan();
    EACH_DESCENDANT(p) {
        usage.processes++;
        usage.threads += p->threads;
        usage.cpu_ns += p->own_cpu_ns + p->waited_cpu_ns;
        resident_bytes += p->resident_bytes;
        if (p->resident_bytes > usage.memory_bytes) {
            usage.memory_bytes = p->resident_bytes;
        }
    }
    if (tree_seen_cpu_ns() > usage.cpu_ns) {
        usage.cpu_ns = tree_seen_cpu_ns();
    }
    /* Between vfork and exec a child shows all its parent's memory, so a sum counts once two samples have seen it. */
    int64_t shared = usage.processes > 1 && resident_bytes > known_peak_bytes ? shared_bytes() : 0;
    int64_t lasting = shared < previous_shared_bytes ? shared : previous_shared_bytes;
    previous_shared_bytes = shared;
    if (lasting > usage.memory_bytes) {
        usage.memory_bytes = lasting;
    }
    return usage;
}

/* The CPU time of every descendant when it was last seen: a lower bound, even for those that no parent waits for. */
int64_t tree_seen_cpu_ns(void) {
    int64_t total = departed_cpu_ns;
    if (scanned) {
        EACH_DESCENDANT(p) {
            total += p->own_cpu_ns;
        }
    }
    return total;
}

/* Sums the time that the threads of a process were ready to run without a core, and raises *longest to that of each. */
static int64_t read_queued_ns(pid_t pid, int64_t *longest) {
    int64_t sum = 0;
    DIR *threads = list_entry(pid, "task");
    for (const struct dirent *thread; threads && (thread = readdir(threads));) {
        char name[280];
        long long queued;
        snprintf(name, sizeof name, "task/%s/schedstat", thread->d_name);
        if (*thread->d_name != '.' && sscanf(read_entry(pid, name), "%*s %lld", &queued) == 1) {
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
    if (scanned) {
        EACH_DESCENDANT(p) {
            total += p->queued_ns;
        }
    }
    return total;
}

/* Files that were deleted while open, or made with memfd_create, take up room that no directory shows. */
void tree_add_unlinked_files(struct files *files) {
    ino_t counted[256];
    size_t count = 0;
    EACH_DESCENDANT(p) {
        DIR *open_files = scanned ? list_entry(p->pid, "fd") : NULL;
        for (const struct dirent *entry; open_files && (entry = readdir(open_files));) {
            struct stat file;
            if (fstatat(dirfd(open_files), entry->d_name, &file, 0) != 0 || !S_ISREG(file.st_mode) || file.st_nlink > 0
                || streams_is_input(&file)) {
                continue;
            }
            size_t i = 0;
            while (i < count && counted[i] != file.st_ino) {
                i++;
            }
            if (i == count) {
                files->bytes += file.st_blocks * 512;
                if (count < COUNT(counted)) {
                    counted[count++] = file.st_ino;
                }
            }
        }
        if (open_files) {
            closedir(open_files);
        }
    }
}

void tree_kill(void) {
    scan();
    EACH_DESCENDANT(p) {
        kill(p->pid, SIGKILL);
    }
}
