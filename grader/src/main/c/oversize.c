/*
 * Notices a request for more memory than the machine has. The kernel refuses it before any page is used, and the program
 * then usually dies of SIGSEGV, which would look like any other crash.
 */
#include "supervisor.h"

#include <elf.h>
#include <sys/ioctl.h>
#include <sys/sysinfo.h>

/* From linux/seccomp.h of Linux 5.0, which the build machine may lack. */
struct notice {
    uint64_t id;
    uint32_t pid, flags, call, architecture;
    uint64_t instruction, arguments[6];
};
struct response {
    uint64_t id;
    int64_t value;
    int32_t error;
    uint32_t flags;
};
#define RECEIVE _IOWR('!', 0, struct notice)
#define RESPOND _IOWR('!', 1, struct response)

uint64_t oversize_threshold(void) {
    struct sysinfo machine;
    if (*proc_read(0, "sys/vm/overcommit_memory") == '1' || sysinfo(&machine) != 0) {
        return 0;
    }
    return ((uint64_t) machine.totalram + machine.totalswap) * machine.mem_unit;
}

void oversize_refuse(int listener) {
    struct notice notice = {0};
    if (ioctl(listener, RECEIVE, &notice) == 0) {
        raise_to(&reply.refused_bytes, notice.arguments[1] > INT64_MAX ? INT64_MAX : (int64_t) notice.arguments[1]);
        ioctl(listener, RESPOND, &(struct response){.id = notice.id, .error = -ENOMEM});
    }
}

void oversize_check_executable(const char *path) {
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0) {
        return;
    }
    Elf64_Ehdr file;
    Elf64_Phdr part;
    uint64_t threshold = oversize_threshold();
    bool is_program = threshold > 0 && read(fd, &file, sizeof file) == sizeof file
        && memcmp(file.e_ident, ELFMAG, SELFMAG) == 0 && file.e_ident[EI_CLASS] == ELFCLASS64;
    for (size_t i = 0; is_program && i < file.e_phnum; i++) {
        if (pread(fd, &part, sizeof part, (off_t) (file.e_phoff + i * sizeof part)) == sizeof part
            && part.p_type == PT_LOAD && part.p_memsz > threshold) {
            raise_to(&reply.refused_bytes, (int64_t) part.p_memsz);
        }
    }
    close(fd);
}
