"""The operating system's own means of keeping an answer to its folder and the libraries.

The confined process imports this before anything of the student's, so it needs nothing of ours.
"""

import errno
import json
import os
import sys

MOST_MEMORY, LARGEST_FILE = 4 * 2**30, 64 * 2**20
#: Linux's calls that an answer may make. Landlock judges those that name a file. There is none
#: here that opens a socket, starts a program, reaches another process, or changes a file's mode.
CALLS = """
    access arch_prctl brk chdir clock_getres clock_gettime clock_nanosleep close dup dup2 dup3
    epoll_create1 epoll_ctl epoll_pwait epoll_wait exit exit_group faccessat faccessat2 fchdir
    fdatasync fstat fstatfs fsync ftruncate futex get_mempolicy getcpu getcwd getdents64 getegid
    geteuid getgid getitimer getpid getppid getrandom getrlimit getrusage gettid gettimeofday getuid
    lseek lstat madvise mbind membarrier mkdir mkdirat mmap mprotect mremap munmap nanosleep
    newfstatat pipe2 poll ppoll pread64 pselect6 pwrite64 read readlink readlinkat readv rename
    renameat renameat2 restart_syscall rmdir rseq rt_sigaction rt_sigprocmask rt_sigreturn
    sched_getaffinity sched_yield select set_robust_list setitimer sigaltstack stat statx sysinfo
    time times uname unlink unlinkat write writev
"""
CLONE_THREAD = 0x10000
#: For sandbox-exec, on macOS.
PROFILE = """(version 1)
(deny default)
(import "system.sb")
(allow process-exec file-read-metadata sysctl-read)
(allow signal (target self))
(allow file-read* file-map-executable (literal "/") {readable})
(allow file-read* file-write* (literal "/dev/null") {own})
"""


def launcher(readable: list[str], own: str) -> list[str]:
    """What to put before a command. macOS confines from outside, and Linux from within."""
    if sys.platform != "darwin":
        return []

    def beneath(*paths: str) -> str:
        return " ".join(f"(subpath {json.dumps(path, ensure_ascii=False)})" for path in paths)

    profile = PROFILE.format(readable=beneath(*readable, __file__), own=beneath(own))
    return ["/usr/bin/sandbox-exec", "-p", profile]


def enter(readable: list[str], own: str, seconds: int) -> None:
    """Confine this process for good. It must have one thread, so numpy is not yet imported."""
    import resource

    limits = {resource.RLIMIT_CPU: seconds, resource.RLIMIT_FSIZE: LARGEST_FILE}
    limits[resource.RLIMIT_CORE] = 0
    if sys.platform == "linux":
        limits[resource.RLIMIT_AS] = MOST_MEMORY
    for kind, most in limits.items():
        resource.setrlimit(kind, (most, most))
    if sys.platform == "linux":
        _restrict_linux(readable, own)


def _restrict_linux(readable: list[str], own: str) -> None:
    import fcntl

    from landlock import FSAccess, Ruleset
    from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, Arg, SyscallFilter

    files = Ruleset()
    for path in readable:
        files.allow(path, rules=FSAccess.READ_FILE | FSAccess.READ_DIR * os.path.isdir(path))
    files.allow(os.devnull, rules=FSAccess.all_file())
    files.allow(own)
    files.apply()

    calls = SyscallFilter(ERRNO(errno.EACCES))
    for name in CALLS.split():
        calls.add_rule(ALLOW, name)
    # Before Linux 6.2, Landlock lets a file be emptied by opening it to read, with O_TRUNC.
    calls.add_rule(ALLOW, "openat", Arg(2, MASKED_EQ, os.O_TRUNC, 0))
    for mode in (os.O_WRONLY, os.O_RDWR):
        calls.add_rule(ALLOW, "openat", Arg(2, MASKED_EQ, os.O_ACCMODE, mode))
    for request in ("F_GETFD", "F_SETFD", "F_GETFL", "F_DUPFD_CLOEXEC"):
        calls.add_rule(ALLOW, "fcntl", Arg(1, EQ, getattr(fcntl, request)))
    calls.add_rule(ALLOW, "prlimit64", Arg(2, EQ, 0))  # to read a limit
    # Threads, but no processes. The flags of clone3 are out of sight, and libc does without it.
    calls.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
    calls.add_rule(ERRNO(errno.ENOSYS), "clone3")
    calls.load()
