// boj-9657. It prints the right answer, but writes past its array at N = 1000.
#include <stdio.h>

int wins[1000] = {0, 1, 0, 1, 1};

int main(void) {
    int n;
    scanf("%d", &n);
    for (int i = 5; i <= n; i++) wins[i] = !(wins[i - 1] && wins[i - 3] && wins[i - 4]);
    puts(wins[n] ? "SK" : "CY");
}
