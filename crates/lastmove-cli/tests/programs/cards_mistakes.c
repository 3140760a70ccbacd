// boj-11062, or cses-1097 with ONE_CASE. Each other macro switches on one mistake.
#include <stdio.h>
#include <string.h>

#ifdef NARROW
typedef int score;
#else
typedef long long score;
#endif
#ifdef ONE_CASE
#define MOST 5000
#else
#define MOST 1000
#endif

static int n, cards[MOST];
static score memo[MOST][MOST];
static char known[MOST][MOST];

// The first player's score from the cards i to j.
static score best(int i, int j) {
    if (i > j) return 0;
#ifdef ZERO_IS_UNKNOWN
    if (memo[i][j]) return memo[i][j];
#else
    if (known[i][j]) return memo[i][j];
#endif
#ifdef TURN_FROM_CARDS_LEFT
    int mine = (j - i + 1) % 2;
#else
    int mine = (n - (j - i + 1)) % 2 == 0;
#endif
    score left = best(i + 1, j) + mine * cards[i], right = best(i, j - 1) + mine * cards[j];
    score result = (left > right) == mine ? left : right;
#if defined LARGER_END
    result = cards[i] >= cards[j] ? left : right;
#elif defined LARGER_END_TIES_RIGHT
    result = cards[i] > cards[j] ? left : right;
#elif defined GREEDY_OPPONENT
    if (!mine) result = cards[i] >= cards[j] ? left : right;
#elif defined HELPFUL_OPPONENT
    result = left > right ? left : right;
#endif
    known[i][j] = 1;
    return memo[i][j] = result;
}

int main(void) {
    int cases = 1;
#ifndef ONE_CASE
    scanf("%d", &cases);
#endif
#ifdef IGNORES_T
    cases = 1;
#endif
    while (cases-- && scanf("%d", &n) == 1) {
        score sums[2] = {0, 0};
        for (int i = 0; i < n; i++) {
            scanf("%d", &cards[i]);
            sums[i % 2] += cards[i];
#ifndef KEEPS_STATE
            memset(known[i], 0, n);
#endif
        }
#ifdef ODD_OR_EVEN
        printf("%lld\n", sums[sums[1] > sums[0]]);
#else
        printf("%lld\n", (long long)best(0, n - 1));
#endif
    }
}
