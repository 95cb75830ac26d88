/*
 * A noisy neighbour: it spins over 8 MiB for 50 to 500 ms, rests as long, and so on. It ends when its parent does.
 */
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static volatile char memory[8 << 20];

static long now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static long spell_ms(void) {
    return 50 + rand() % 451;
}

int main(void) {
    pid_t parent = getppid();
    srand((unsigned) getpid());
    while (getppid() == parent) {
        for (long end = now_ms() + spell_ms(); now_ms() < end;) {
            for (size_t at = 0; at < sizeof memory; at += 64) {
                memory[at]++;
            }
        }
        nanosleep(&(struct timespec){0, spell_ms() * 1000000}, NULL);
    }
    return 0;
}
