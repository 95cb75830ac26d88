/*
 * Measures what a run holds in memory: its processes' pages, with each shared page counted once, and its memory files.
 * A memory file comes from memfd_create, a shared anonymous mapping, or /dev/shm. It takes memory even where no process
 * has its pages mapped.
 */
#include "supervisor.h"

#include <sys/sysmacros.h>

#define SAMPLES_PER_FILE_SEARCH 3
#define COMPARE_MEMORY 1 /* KCMP_VM */

/* The files that one search has counted. */
struct counted {
    ino_t inodes[1024];
    size_t count;
};

/* A process's share of the pages that it maps. */
struct share {
    int64_t all, of_memory_files;
};

static dev_t memory_device; /* Of the kernel's own file system for memory files. */
static int64_t samples, file_bytes, previous_sum, system_bytes_at_first;

void memory_init(void) {
    struct stat file;
    int fd = (int) syscall(SYS_memfd_create, "probe", 0);
    memory_device = fd >= 0 && fstat(fd, &file) == 0 ? file.st_dev : 0;
    close(fd);
}

void memory_reset(void) {
    samples = file_bytes = previous_sum = 0;
    system_bytes_at_first = -1;
}

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static bool is_new(struct counted *counted, ino_t inode) {
    for (size_t i = 0; i < counted->count; i++) {
        if (counted->inodes[i] == inode) {
            return false;
        }
    }
    if (counted->count < COUNT(counted->inodes)) {
        counted->inodes[counted->count++] = inode;
    }
    return true;
}

/* The size of the open files that no directory shows: those in memory, or those on a disk. */
static int64_t unlinked_bytes(struct counted *counted, bool in_memory) {
    int64_t total = 0;
    EACH_DESCENDANT(p) {
        DIR *open_files = proc_list(p->live_thread, "fd");
        for (const struct dirent *entry; open_files && (entry = readdir(open_files));) {
            struct stat file;
            if (fstatat(dirfd(open_files), entry->d_name, &file, 0) == 0 && S_ISREG(file.st_mode) && file.st_nlink == 0
                && (file.st_dev == memory_device) == in_memory && !temporary_is_in_memory(&file)
                && !streams_is_input(&file) && is_new(counted, file.st_ino)) {
                total += file.st_blocks * 512;
            }
        }
        if (open_files) {
            closedir(open_files);
        }
    }
    return total;
}

int64_t memory_unlinked_disk_bytes(void) {
    struct counted counted = {.count = 0};
    return unlinked_bytes(&counted, false);
}

/*
 * Only root may ask how much of a mapped file exists. For others, this is the least of three upper bounds: the size of
 * the mappings, the pages that the run has asked for, and the growth of the whole machine's memory files.
 */
static int64_t estimate(int64_t mapped_bytes) {
    int64_t faults = 0, system_bytes = proc_bytes(proc_read(0, "meminfo"), "\nShmem:");
    EACH_DESCENDANT(p) {
        faults += p->page_faults;
    }
    if (system_bytes_at_first < 0 || system_bytes < system_bytes_at_first) {
        system_bytes_at_first = system_bytes;
    }
    return least(least(mapped_bytes, faults * sysconf(_SC_PAGESIZE)), system_bytes - system_bytes_at_first);
}

/* The size of the memory files that are mapped, and not yet counted. */
static int64_t mapped_file_bytes(struct counted *counted) {
    static char *line;
    static size_t capacity;
    int64_t known = 0, unknown = 0;
    EACH_DESCENDANT(p) {
        int fd = proc_open(p->live_thread, "maps", 0);
        FILE *maps = fd < 0 ? NULL : fdopen(fd, "r");
        while (maps && getline(&line, &capacity, maps) > 0) {
            unsigned long from, to, inode;
            unsigned major_number, minor_number;
            if (!strstr(line, "(deleted)")
                || sscanf(line, "%lx-%lx %*s %*s %x:%x %lu", &from, &to, &major_number, &minor_number, &inode) != 5) {
                continue;
            }
            struct stat file = {.st_dev = makedev(major_number, minor_number), .st_ino = inode};
            if (file.st_dev == memory_device && !streams_is_input(&file) && is_new(counted, inode)) {
                char path[80];
                snprintf(path, sizeof path, "%d/map_files/%lx-%lx", p->live_thread, from, to);
                if (fstatat(dirfd(proc), path, &file, 0) == 0) {
                    known += file.st_blocks * 512;
                } else if (errno != ENOENT) {
                    unknown += (int64_t) (to - from);
                }
            }
        }
        if (maps) {
            fclose(maps);
        }
    }
    return known + (unknown > 0 ? estimate(unknown) : 0);
}

static int64_t memory_file_bytes(void) {
    struct counted counted = {.count = 0};
    int64_t open_bytes = unlinked_bytes(&counted, true);
    return open_bytes + mapped_file_bytes(&counted) + temporary_memory_bytes();
}

/* Between vfork and exec, a child shows all of its parent's memory as its own. */
static bool borrows_memory(const struct process *process) {
    return syscall(SYS_kcmp, process->pid, process->parent, COMPARE_MEMORY, 0, 0) == 0;
}

static struct share read_share(const struct process *process) {
    if (borrows_memory(process)) {
        return (struct share){0, 0};
    }
    int fd = proc_open(process->live_thread, "smaps_rollup", 0);
    if (fd < 0) {
        /* An old kernel, or a process that hides from us, counts in full. One that has ended counts as nothing. */
        long long pages = 0;
        sscanf(proc_read(process->live_thread, "statm"), "%*s %lld", &pages);
        return (struct share){pages * sysconf(_SC_PAGESIZE), pages * sysconf(_SC_PAGESIZE)};
    }
    close(fd);
    const char *text = proc_read(process->live_thread, "smaps_rollup");
    int64_t all = proc_bytes(text, "\nPss:"), of_files = proc_bytes(text, "\nPss_Shmem:");
    return all < 0 ? (struct share){0, 0} : (struct share){all, of_files < 0 ? all : of_files};
}

/* The mapped pages of a memory file are in both figures, and count once. */
static int64_t total_of(int64_t shares, int64_t shares_of_files) {
    return shares + (file_bytes > shares_of_files ? file_bytes - shares_of_files : 0);
}

/*
 * When a process ends during the sum, the shares of those that are read later grow, and pages would count twice. So a
 * sum that would be a new peak is read again, and each process counts with the smaller of its two shares.
 */
static int64_t sum_of_shares(int64_t known_peak_bytes) {
    int64_t all = 0, of_files = 0;
    EACH_DESCENDANT(p) {
        struct share share = read_share(p);
        p->share_bytes = share.all;
        all += share.all;
        of_files += share.of_memory_files;
    }
    if (total_of(all, of_files) > known_peak_bytes) {
        file_bytes = file_bytes > 0 ? least(file_bytes, memory_file_bytes()) : 0;
        int64_t of_files_again = all = 0;
        EACH_DESCENDANT(p) {
            struct share share = read_share(p);
            all += least(p->share_bytes, share.all);
            of_files_again += share.of_memory_files;
        }
        raise_to(&of_files, of_files_again);
    }
    return total_of(all, of_files);
}

int64_t memory_sample(int64_t known_peak_bytes, bool with_files) {
    int64_t largest = 0, resident = 0, processes = 0;
    EACH_DESCENDANT(p) {
        processes++;
        resident += p->resident_bytes;
        raise_to(&largest, p->resident_bytes);
    }
    if (with_files && (samples++ % SAMPLES_PER_FILE_SEARCH == 0 || file_bytes > 0)) {
        file_bytes = memory_file_bytes();
    }
    bool needs_sum = (processes > 1 || file_bytes > 0) && resident + file_bytes > known_peak_bytes;
    int64_t sum = needs_sum ? sum_of_shares(known_peak_bytes) : 0;
    /* Not every kernel can tell a vfork child, so a sum over several processes counts once two samples have seen it. */
    raise_to(&largest, processes > 1 ? least(sum, previous_sum) : sum);
    previous_sum = sum;
    return largest;
}
