"""boj-11062, right."""

for _ in range(int(input())):
    n = int(input())
    cards = list(map(int, input().split()))
    lead = [0] * (n + 1)
    for left in range(1, n + 1):
        for i in range(n - left + 1):
            lead[i] = max(cards[i] - lead[i + 1], cards[i + left - 1] - lead[i])
    print((sum(cards) + lead[0]) // 2)
