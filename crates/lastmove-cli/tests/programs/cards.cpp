// boj-11062, right.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int cases, n;
    cin >> cases;
    while (cases-- && cin >> n) {
        vector<int> cards(n), lead(n + 1);
        for (int &card : cards) cin >> card;
        for (int left = 1; left <= n; left++)
            for (int i = 0; i + left <= n; i++)
                lead[i] = max(cards[i] - lead[i + 1], cards[i + left - 1] - lead[i]);
        cout << (accumulate(cards.begin(), cards.end(), 0) + lead[0]) / 2 << '\n';
    }
}
