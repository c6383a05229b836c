/* Makes the accesses that a file lists, for Cachegrind. Each is 32 bits: a line's number, doubled, and 1 for a store. */
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define LINE 64
/* Larger than any cache, so that the block starts in the first set of each. */
#define ALIGNMENT (1UL << 26)

/* The list lies at the start of the block that it refers to. */
__attribute__((noinline)) int walk(volatile char *block, long count) {
  int sum = 0;
  for (long at = 0; at < count; at++) {
    uint32_t access = ((volatile uint32_t *)block)[at];
    volatile char *target = block + (size_t)(access >> 1) * LINE;
    if (access & 1) *target = 0;
    else sum += *target;
  }
  return sum;
}

/* Takes the file, and the number of lines in the block. */
int main(int count, char **arguments) {
  if (count != 3) return 2;
  size_t size = (size_t)atol(arguments[2]) * LINE;
  char *mapped = mmap(0, size + ALIGNMENT, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  int file = open(arguments[1], O_RDONLY);
  if (mapped == MAP_FAILED || file < 0) return 1;
  char *block = (char *)(((uintptr_t)mapped + ALIGNMENT - 1) & -ALIGNMENT);
  /* Cachegrind doesn't see what the kernel writes, so the list is in no cache yet. */
  long length = 0;
  for (long got; (got = read(file, block + length, size - length)) > 0;) length += got;
  return walk(block, length / sizeof(uint32_t));
}
