"""boj-11062, right but for Python's limit on recursion."""


def lead(i, j):
    if i > j:
        return 0
    if known[i][j] is None:
        known[i][j] = max(cards[i] - lead(i + 1, j), cards[j] - lead(i, j - 1))
    return known[i][j]


for _ in range(int(input())):
    n = int(input())
    cards = list(map(int, input().split()))
    known = [[None] * n for _ in range(n)]
    print((sum(cards) + lead(0, n - 1)) // 2)
