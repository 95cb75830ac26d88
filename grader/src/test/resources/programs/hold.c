/* Uses memory or CPU time in ways that a process's own figures do not show. Its input is a verb and a number. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define MIB (1L << 20)
static char verb[32], block[MIB];
static long number;

static int is(const char *name) { return strcmp(verb, name) == 0; }

static char *map(long mib, int flags, int fd) { return mmap(NULL, mib * MIB, PROT_READ | PROT_WRITE, flags, fd, 0); }

static void touch(volatile char *memory, long mib) {
    for (long i = 0; i < mib * MIB; i += 4096) memory[i] = 1;
}

static void fill(int fd) {
    for (long i = 0; i < number; i++) if (write(fd, block, MIB) != MIB) exit(3);
}

static void *outlive_first_thread(void *unused) {
    usleep(30000);
    touch(map(number, MAP_PRIVATE | MAP_ANONYMOUS, -1), number);
    sleep(8);
    return unused;
}

static void start_children_that_burn_2ms(void) {
    for (long i = 0; i < number; i++) {
        if (fork() == 0) {
            while (clock() < CLOCKS_PER_SEC / 500) {}
            _exit(0);
        }
        wait(NULL);
    }
}

/* These hold their memory until they are stopped. */
static void hold(void) {
    if (is("memfd")) fill(memfd_create("held", 0));
    else if (is("shm")) fill(open("/dev/shm/held", O_RDWR | O_CREAT, 0600));
    else if (is("unmapped")) {
        char *memory = map(number, MAP_SHARED | MAP_ANONYMOUS, -1);
        for (long i = 0; i < number; i++) { touch(memory + i * MIB, 1); madvise(memory + i * MIB, MIB, MADV_DONTNEED); }
    } else if (is("thread")) {
        pthread_create(&(pthread_t){0}, NULL, outlive_first_thread, NULL);
        pthread_exit(NULL);
    } else return;
    sleep(8);
}

/* True if an earlier run left a trace. It leaves the same traces itself. */
static int finds_traces(void) {
    struct stat here;
    int found = (stat(".", &here) == 0 && here.st_mtime == 1234567) || access("/tmp/assay-test-trace", F_OK) == 0
        || access("/dev/shm/assay-test-trace", F_OK) == 0;
    return found || !tmpfile() || utimensat(AT_FDCWD, ".", (struct timespec[]){{1234567, 0}, {1234567, 0}}, 0) != 0
        || (number > 0 && (creat("/tmp/assay-test-trace", 0600) < 0 || creat("/dev/shm/assay-test-trace", 0600) < 0));
}

int main(void) {
    if (scanf("%31s %ld", verb, &number) != 2) return 9;
    hold();
    if (is("mapped-memfd")) {
        int fd = memfd_create("held", 0);
        fill(fd);
        touch(map(number, MAP_SHARED, fd), number);
        usleep(100000);
    }
    if (is("reserve-shared")) { touch(map(number, MAP_SHARED | MAP_ANONYMOUS, -1), 4); usleep(100000); }
    if (is("fork")) {
        touch(map(number, MAP_PRIVATE | MAP_ANONYMOUS, -1), number);
        for (int round = 0; round < 8; round++) {
            for (int i = 0; i < 6; i++) if (fork() == 0) { usleep(5000 + i * 4000); _exit(0); }
            while (wait(NULL) > 0) {}
        }
    }
    if (is("ask")) touch(malloc(number * MIB), 1);
    if (is("ask-politely") && map(number, MAP_PRIVATE | MAP_ANONYMOUS, -1) != MAP_FAILED) return 4;
    if (is("ignore")) { signal(SIGCHLD, SIG_IGN); start_children_that_burn_2ms(); }
    if (is("fill-tmp")) fill(open("/tmp", O_RDWR | O_TMPFILE, 0600));
    puts(is("trace") && finds_traces() ? "trace" : "ok");
    return 0;
}
