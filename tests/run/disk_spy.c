/* Preloaded, it prints the calls that decide what a power cut would leave, with their files. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))

static void report(const char* call, const char* path) {
  fprintf(stderr, "%s %s\n", call, basename(path));
}

EXPORTED int fsync(int fd) {
  char link[64];
  char path[PATH_MAX] = {0};
  snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
  if (readlink(link, path, sizeof path - 1) > 0) report("fsync", path);
  return (int)syscall(SYS_fsync, fd);
}

EXPORTED int rename(const char* old, const char* new) {
  report("rename", new);
  return renameat(AT_FDCWD, old, AT_FDCWD, new);
}

EXPORTED int remove(const char* filename) {
  report("remove", filename);
  return unlink(filename) == 0 ? 0 : rmdir(filename);
}
