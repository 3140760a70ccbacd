// Prints a term of a linear recurrence in decimal with GMP (Debian: libgmp-dev).
// Usage: term_gmp N C1 ... Cd A0 ... A(d-1), with small coefficients and starting terms.
//
// It doubles x^n modulo the characteristic polynomial with squarings alone, which GMP does faster
// than products, and its last step needs only d products. Below, 2d - 1 squarings give a square:
// Toom's evaluation at 0, 1, ..., 2d - 2, and Newton's interpolation.
#include <stdio.h>
#include <stdlib.h>

#include <gmp.h>

#define MOST 8

static int order;
static long coefficients[MOST], terms[2 * MOST];
static mpz_t weights[MOST], square[2 * MOST];

static void add_multiple(mpz_t sum, const mpz_t value, long factor) {
    if (factor > 0) mpz_addmul_ui(sum, value, factor);
    if (factor < 0) mpz_submul_ui(sum, value, -factor);
}

static void square_weights(void) {
    int top = 2 * order - 2;
    for (int point = 0; point <= top; point++) {
        mpz_set(square[point], weights[order - 1]);
        for (int i = order - 2; i >= 0; i--) {
            mpz_mul_ui(square[point], square[point], point);
            mpz_add(square[point], square[point], weights[i]);
        }
        mpz_mul(square[point], square[point], square[point]);
    }
    for (int level = 1; level <= top; level++)
        for (int i = top; i >= level; i--) {
            mpz_sub(square[i], square[i], square[i - 1]);
            if (level > 1) mpz_divexact_ui(square[i], square[i], level);
        }
    for (int point = top - 1; point > 0; point--)
        for (int i = point; i < top; i++) add_multiple(square[i], square[i + 1], -point);
}

static void double_index(int odd) {
    square_weights();
    mpz_set_ui(square[2 * order - 1], 0);
    for (int i = 2 * order - 1; odd && i > 0; i--) mpz_swap(square[i], square[i - 1]);
    for (int top = 2 * order - 1; top >= order; top--)
        for (int lag = 1; lag <= order; lag++)
            add_multiple(square[top - lag], square[top], coefficients[lag - 1]);
    for (int i = 0; i < order; i++) mpz_swap(weights[i], square[i]);
}

int main(int argc, char **argv) {
    order = (argc - 2) / 2;
    if (order < 1 || order > MOST || argc % 2) return 2;
    long index = atol(argv[1]);
    for (int i = 0; i < order; i++) {
        coefficients[i] = atol(argv[2 + i]);
        terms[i] = atol(argv[2 + order + i]);
        mpz_inits(weights[i], square[2 * i], square[2 * i + 1], NULL);
    }
    for (int n = order; n < 2 * order; n++)
        for (int lag = 1; lag <= order; lag++) terms[n] += coefficients[lag - 1] * terms[n - lag];

    mpz_set_ui(weights[0], 1);
    for (int bit = 62; bit > 0; bit--) double_index(index >> bit & 1);
    mpz_t term, later;
    mpz_inits(term, later, NULL);
    for (int i = 0; i < order; i++) {
        mpz_set_ui(later, 0);
        for (int j = 0; j < order; j++) add_multiple(later, weights[j], terms[i + j + index % 2]);
        mpz_addmul(term, weights[i], later);
    }
    mpz_out_str(stdout, 10, term);
    puts("");
}
