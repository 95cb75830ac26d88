/* The connection to the grader: requests arrive on stdin, and replies wait in a buffer until they are sent on stdout. */
#include "supervisor.h"

static char buffer[SERIES_BYTES + 2 * sizeof reply + FAULT_BYTES + KEPT_OUTPUT + 2 * KEPT_ERROR];
static size_t buffered;

bool read_request_bytes(void *data, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t n = read(STDIN_FILENO, (char *) data + done, length - done);
        if (n <= 0) {
            return false;
        }
        done += (size_t) n;
    }
    return true;
}

bool read_cancellation(void) {
    uint32_t length;
    return read_request_bytes(&length, sizeof length) && length == 0;
}

static void append(const void *data, int64_t length) {
    memcpy(buffer + buffered, data, (size_t) length);
    buffered += (size_t) length;
}

void queue_reply(void) {
    const char *kept[3];
    streams_kept(kept);
    append(&reply, sizeof reply);
    append(fault_message, reply.fault_length);
    append(kept[0], reply.output_length);
    append(kept[1], reply.error_head_length);
    append(kept[2], reply.error_tail_length);
}

int64_t queued_reply_bytes(void) {
    return (int64_t) buffered;
}

bool send_replies(void) {
    size_t length = buffered;
    buffered = 0;
    return write_all(STDOUT_FILENO, buffer, length);
}
