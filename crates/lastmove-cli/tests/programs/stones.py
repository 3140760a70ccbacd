"""boj-9657, right."""

wins = [False]
for heap in range(1, int(input()) + 1):
    wins.append(any(take <= heap and not wins[heap - take] for take in (1, 3, 4)))
print("SK" if wins[-1] else "CY")
