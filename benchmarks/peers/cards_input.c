// Writes an input for the card benchmarks. Usage: cards_input SHAPE COUNT SEPARATOR
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long below(long bound) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (long)((unsigned __int128)state * bound >> 64);
}

static long card(const char *shape, long index, long count) {
    if (!strcmp(shape, "random")) return 1 + below(10000);
    if (!strcmp(shape, "negative")) return below(20001) - 10000;
    if (!strcmp(shape, "nine-digit")) return 100000000 + below(900000000);
    if (!strcmp(shape, "zigzag")) return 1 + below(100) + index % 2 * 9900;
    if (!strcmp(shape, "sorted")) return index + 1;
    if (!strcmp(shape, "sorted-with-ties")) return index + below(2);
    if (!strcmp(shape, "valley")) return labs(2 * index - count) * 8 + below(16);
    exit(2);
}

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    long count = atol(argv[2]);
    for (long index = 0; index < count; index++)
        printf("%ld%s", card(argv[1], index, count), index + 1 < count ? argv[3] : "\n");
}
