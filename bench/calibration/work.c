/*
 * The calibration's subject. It reads a number of batches, fills and heap-sorts an array for each, and prints a
 * checksum. Each planted change is a macro, and leaves the output as it is.
 */
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifndef EXTRA_PERCENT
#define EXTRA_PERCENT 0 /* batches whose result is thrown away */
#endif
#ifndef SLEEP_MS
#define SLEEP_MS 0
#endif
#ifndef THREADS
#define THREADS 1
#endif
#ifndef MEMORY_KIB
#define MEMORY_KIB 0
#endif

#define LENGTH 512

struct share {
    long first, end, step;
    uint64_t sum;
};

static void sift(uint32_t *heap, int at, int size) {
    for (int child; (child = 2 * at + 1) < size; at = child) {
        if (child + 1 < size && heap[child + 1] > heap[child]) {
            child++;
        }
        if (heap[at] >= heap[child]) {
            return;
        }
        uint32_t held = heap[at];
        heap[at] = heap[child];
        heap[child] = held;
    }
}

/* Aligned and never inlined, so that a planted change does not also move the hot code. */
__attribute__((noinline, aligned(4096))) static void *sort_batches(void *argument) {
    struct share *share = argument;
    _Alignas(64) uint32_t heap[LENGTH];
    for (long batch = share->first; batch < share->end; batch += share->step) {
        uint64_t state = (uint64_t) batch;
        for (int i = 0; i < LENGTH; i++) {
            state = state * 6364136223846793005u + 1442695040888963407u;
            heap[i] = (uint32_t) (state >> 32);
        }
        for (int i = LENGTH / 2; i >= 0; i--) {
            sift(heap, i, LENGTH);
        }
        uint64_t sum = 0;
        for (int size = LENGTH; size > 0; size--) {
            sum = 31 * sum + heap[0];
            heap[0] = heap[size - 1];
            sift(heap, 0, size - 1);
        }
        share->sum += sum;
    }
    return NULL;
}

int main(void) {
    long batches;
    if (scanf("%ld", &batches) != 1) {
        return 1;
    }
    volatile char *memory = malloc(MEMORY_KIB * 1024L + 1);
    for (long at = 0; memory && at < MEMORY_KIB * 1024L; at += 4096) {
        memory[at] = 1;
    }
    if (SLEEP_MS > 0) {
        nanosleep(&(struct timespec){0, SLEEP_MS * 1000000L}, NULL);
    }
    struct share shares[THREADS];
    pthread_t threads[THREADS];
    for (int i = THREADS - 1; i >= 0; i--) {
        shares[i] = (struct share){i, batches, THREADS, 0};
        if (i > 0 && pthread_create(&threads[i], NULL, sort_batches, &shares[i]) != 0) {
            return 1;
        }
    }
    sort_batches(&shares[0]);
    for (int i = 1; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        shares[0].sum += shares[i].sum;
    }
    static struct share extra;
    extra = (struct share){batches, batches + batches * EXTRA_PERCENT / 100, 1, 0};
    sort_batches(&extra);
    printf("%llu\n", (unsigned long long) shares[0].sum);
    return 0;
}
