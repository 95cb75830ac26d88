/* The reply that is being filled in for the current request. Any file may record a fault in it. */
#include "supervisor.h"

struct reply reply;
char fault_message[FAULT_BYTES];

bool fail(const char *action, const char *subject) {
    if (reply.stop != FAULT) {
        snprintf(fault_message, sizeof fault_message, "cannot %s %.800s: %s", action, subject, strerror(errno));
        reply.stop = FAULT;
        reply.fault_length = (int64_t) strlen(fault_message);
    }
    return false;
}
