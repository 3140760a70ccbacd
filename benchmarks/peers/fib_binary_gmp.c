// Prints the seconds that mpz_fib_ui takes for F(N), and F(N) modulo 10^9+7 (Debian: libgmp-dev).
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <gmp.h>

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    mpz_t term;
    mpz_init(term);
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    mpz_fib_ui(term, atol(argv[1]));
    clock_gettime(CLOCK_MONOTONIC, &end);
    double seconds = (end.tv_sec - start.tv_sec) + (end.tv_nsec - start.tv_nsec) / 1e9;
    printf("%f %lu\n", seconds, mpz_fdiv_ui(term, 1000000007));
}
