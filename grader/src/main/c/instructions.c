/*
 * The instructions of a run, from the processor's counter. The supervisor opens the counter on itself, switched off. A
 * program inherits it, exec switches that copy on, and the program's threads and children inherit it in turn.
 */
#include "supervisor.h"

#include <linux/perf_event.h>

static int counter = -1;

void instructions_start(void) {
    /* An ordinary user must exclude the kernel, whose work also varies with the machine's load. */
    struct perf_event_attr event = {
        .type = PERF_TYPE_HARDWARE, .size = PERF_ATTR_SIZE_VER0, .config = PERF_COUNT_HW_INSTRUCTIONS,
        .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
        .disabled = 1, .inherit = 1, .enable_on_exec = 1, .exclude_kernel = 1, .exclude_hv = 1,
    };
    counter = (int) syscall(SYS_perf_event_open, &event, 0, -1, -1, COUNTER_CLOSE_ON_EXEC, seccomp_password);
}

int64_t instructions_end(void) {
    if (counter < 0) {
        return 0;
    }
    struct {
        int64_t count, enabled_ns, running_ns;
    } value;
    /* The counter misses some of the run if it was shared with other users, or if one kind of core lacks it. */
    bool whole = read(counter, &value, sizeof value) == sizeof value && value.running_ns == value.enabled_ns;
    close(counter);
    counter = -1;
    return whole ? value.count : 0;
}
