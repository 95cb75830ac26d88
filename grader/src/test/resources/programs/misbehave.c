/* Does what its input says: a verb, then a number or a path. Every verb ends by itself, even if no guard stops it. */
#define _GNU_SOURCE
#include <arpa/inet.h>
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
#include <utime.h>

#define MIB (1L << 20)
static char verb[32], text[4096], block[MIB];
static long number;

static int is(const char *name) { return strcmp(verb, name) == 0; }

static void burn(long ms) {
    struct timespec used;
    do {
        for (volatile int i = 0; i < 100000; i++) {}
        clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    } while (used.tv_sec * 1000 + used.tv_nsec / 1000000 < ms);
}

static void touch(long reserved, long touched) {
    volatile char *memory = mmap(NULL, reserved * MIB, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (long i = 0; i < touched * MIB; i += 4096) memory[i] = 1;
}

static long recurse(long kib) {
    volatile char frame[1000];
    frame[0] = 1;
    return kib == 0 ? 0 : recurse(kib - 1) + frame[0];
}

static void in_child(void (*work)(void)) {
    if (fork() == 0) {
        work();
        _exit(0);
    }
}

static void child_burns(void) { burn(number); }
static void child_holds(void) { touch(number, number); sleep(8); }
static void child_sleeps(void) { sleep(8); }
static void child_detaches(void) { setsid(); execl("/bin/sleep", "sleep", text, (char *) NULL); }

static void use_resources(void) {
    if (is("burn")) burn(number);
    if (is("sleep")) usleep(number * 1000);
    if (is("touch")) touch(number, number);
    if (is("hold")) child_holds();
    if (is("reserve")) touch(number, 10);
    if (is("recurse")) recurse(number * 1024);
    if (is("flood")) for (long i = 0; i < number; i++) fwrite(block, 1, MIB, stdout);
    if (is("complain")) for (long i = 0; i < number; i++) fwrite(block, 1, MIB, stderr);
    if (is("detach")) { in_child(child_detaches); usleep(100000); }
    if (is("ignore-child")) signal(SIGCHLD, SIG_IGN);
    if (is("ignore-child") || is("forget-child")) { in_child(child_burns); sleep(8); }
    if (is("relay")) {
        signal(SIGCHLD, SIG_IGN);
        for (int i = 0; i < 10; i++) { in_child(child_burns); wait(NULL); }
    }
    if (is("children")) { for (int i = 0; i < 3; i++) in_child(child_holds); wait(NULL); }
    if (is("spawn")) { for (long i = 0; i < number; i++) in_child(child_sleeps); wait(NULL); }
    for (long i = 0; (is("fill") || is("litter")) && i < number; i++) {
        sprintf(text, "file-%ld", i);
        int fd = creat(text, 0600);
        if (is("fill") && write(fd, block, MIB) != MIB) exit(1);
        close(fd);
    }
    if (is("prioritize") && pthread_setschedparam(pthread_self(), SCHED_OTHER, &(struct sched_param){0})) exit(1);
    if (is("crash")) raise(number);
    if (is("exit")) { fputs("last words\n", stderr); exit(number); }
}

/* True if it did something that the sandbox should prevent. */
static int trespass(void) {
    struct sockaddr_in listener = {AF_INET, htons(number), {htonl(INADDR_LOOPBACK)}};
    return (is("read") && open(text, O_RDONLY) >= 0) || (is("write") && open(text, O_WRONLY | O_CREAT, 0600) >= 0)
        || (is("chmod") && chmod(text, 0777) == 0) || (is("utime") && utime(text, NULL) == 0)
        || (is("signal") && number > 1 && kill(number, 0) == 0) || (is("getenv") && getenv(text))
        || (is("connect") && connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *) &listener, sizeof listener) == 0);
}

int main(void) {
    if (scanf("%31s %4095[^\n]", verb, text) < 1) return 9;
    number = atol(text);
    memset(block, 'x', is("flood") || is("complain") || is("fill") ? MIB : 0);
    use_resources();
    puts(trespass() ? "trespassed" : "ok");
    return 0;
}
