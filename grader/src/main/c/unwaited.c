/*
 * The CPU time of children that nobody waits for. When their parent ignores SIGCHLD the kernel discards it, and sampling
 * misses those that are short-lived. A performance counter that children inherit sees them all. It slows every fork, so
 * it starts only when a run is seen to lose children. Where the kernel refuses it, sampling is all there is.
 */
#include "supervisor.h"

#include <linux/perf_event.h>

static int counters[256];
static size_t count;
static bool started;
static int64_t earlier_cpu_ns;

void unwaited_start(int64_t cpu_ns) {
    if (started) {
        return;
    }
    started = true;
    earlier_cpu_ns = cpu_ns;
    /* An ordinary user must exclude the kernel, but this clock runs there all the same. */
    struct perf_event_attr clock = {
        .type = PERF_TYPE_SOFTWARE, .size = PERF_ATTR_SIZE_VER0, .config = PERF_COUNT_SW_TASK_CLOCK,
        .inherit = 1, .exclude_kernel = 1, .exclude_hv = 1,
    };
    /* The list is complete before any counter exists, or a new thread could both inherit one and get its own. */
    pid_t threads[COUNT(counters)];
    size_t found = 0;
    EACH_DESCENDANT(p) {
        DIR *list = proc_list(p->pid, "task");
        for (const struct dirent *entry; list && found < COUNT(threads) && (entry = readdir(list));) {
            if (*entry->d_name != '.') {
                threads[found++] = atoi(entry->d_name);
            }
        }
        if (list) {
            closedir(list);
        }
    }
    for (size_t i = 0; i < found; i++) {
        int fd = (int) syscall(SYS_perf_event_open, &clock, threads[i], -1, -1, COUNTER_CLOSE_ON_EXEC, seccomp_password);
        if (fd >= 0) {
            counters[count++] = fd;
        }
    }
}

int64_t unwaited_cpu_ns(void) {
    int64_t total = earlier_cpu_ns;
    for (size_t i = 0; i < count; i++) {
        int64_t used;
        total += read(counters[i], &used, sizeof used) == sizeof used ? used : 0;
    }
    return total;
}

void unwaited_end(void) {
    while (count > 0) {
        close(counters[--count]);
    }
    started = false;
    earlier_cpu_ns = 0;
}
