// boj-9657, right.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<bool> wins(n + 1);
    for (int heap = 1; heap <= n; heap++)
        for (int take : {1, 3, 4})
            if (take <= heap && !wins[heap - take]) wins[heap] = true;
    cout << (wins[n] ? "SK" : "CY") << '\n';
}
