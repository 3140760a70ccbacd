// The win/lose preperiod and period of every set of K moves up to M (at most 63), one heap a step
// on one core, by Brent's cycle search on a state held in a register.
//   survey_cycles K M [--json]    prints what `lastmove survey --size K --max M [--json]` prints
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Bit i of the state says that the heap i places ahead is already known to be a win.
static inline uint64_t step(uint64_t state, uint64_t moves) {
    return (state | (moves & ((state & 1) - 1))) >> 1;
}

static void solve(uint64_t moves, uint64_t *preperiod, uint64_t *period) {
    uint64_t mark = 0, state = step(0, moves), length = 1;
    for (uint64_t limit = 64; state != mark; length++) {
        if (length == limit) mark = state, limit *= 2, length = 0;
        state = step(state, moves);
    }
    uint64_t behind = 0, ahead = 0, start = 0;
    for (uint64_t i = 0; i < length; i++) ahead = step(ahead, moves);
    for (uint64_t heap = 1; behind != ahead; heap++) {
        if ((behind ^ ahead) & 1) start = heap;
        behind = step(behind, moves), ahead = step(ahead, moves);
    }
    *preperiod = start, *period = length;
}

static char *text(char *out, const char *words) {
    return (char *)memcpy(out, words, strlen(words)) + strlen(words);
}

static char *number(char *out, uint64_t value) {
    char digits[20];
    int count = 0;
    do digits[count++] = '0' + value % 10; while (value /= 10);
    while (count) *out++ = digits[--count];
    return out;
}

int main(int argc, char **argv) {
    if (argc < 3) return 2;
    int json = argc > 3, size = atoi(argv[1]), max = atoi(argv[2]), set[64];
    if (size < 1 || size > max || max > 63) return 2;
    static char buffer[1 << 16];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    for (int i = 0; i < size; i++) set[i] = i + 1;
    while (set[size - 1] <= max) {
        char row[512], *out = json ? text(row, "{\"moves\":[\"") : row;
        uint64_t moves = 0, preperiod, period;
        for (int i = 0; i < size; i++) {
            moves |= 1ULL << set[i];
            out = number(!i ? out : json ? text(out, "\",\"") : text(out, ","), set[i]);
        }
        solve(moves, &preperiod, &period);
        if (json) {
            out = number(text(out, "\"],\"proved\":true,\"preperiod\":\""), preperiod);
            out = text(number(text(out, "\",\"period\":\""), period), "\"}\n");
        } else {
            out = number(text(out, " preperiod "), preperiod);
            out = text(number(text(out, " period "), period), "\n");
        }
        fwrite(row, 1, out - row, stdout);
        int i = size - 1;
        while (i > 0 && set[i] == max - (size - 1 - i)) i--;
        for (set[i++]++; i < size; i++) set[i] = set[i - 1] + 1;
    }
}
