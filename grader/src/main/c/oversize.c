/*
 * Notices a request for more memory than the machine has. The kernel refuses it before any page is used, and the program
 * then usually dies of SIGSEGV, which would look like any other crash.
 */
#include "supervisor.h"

#include <elf.h>
#include <sys/sysinfo.h>

uint64_t oversize_threshold(void) {
    struct sysinfo machine;
    if (*proc_read(0, "sys/vm/overcommit_memory") == '1' || sysinfo(&machine) != 0) {
        return 0;
    }
    return ((uint64_t) machine.totalram + machine.totalswap) * machine.mem_unit;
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
