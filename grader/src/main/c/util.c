/* Small helpers that depend on no other file of the supervisor. */
#include "supervisor.h"

#include <time.h>

int64_t now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * SECOND + now.tv_nsec;
}

void raise_to(int64_t *value, int64_t seen) {
    if (seen > *value) {
        *value = seen;
    }
}

bool same_time(struct timespec a, struct timespec b) {
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

void *resize(void *array, size_t count, size_t size) {
    void *resized = realloc(array, count * size);
    if (!resized) {
        exit(1);
    }
    return resized;
}

bool write_all(int fd, const void *data, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t n = write(fd, (const char *) data + done, length - done);
        if (n < 0) {
            return false;
        }
        done += (size_t) n;
    }
    return true;
}
