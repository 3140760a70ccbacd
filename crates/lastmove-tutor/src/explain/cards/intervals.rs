//! The textbook solution: a table with one value for every stretch of the row.

use std::ops::Range;

use lastmove::cards::{self, End};
use lastmove::{Budget, Player};

use super::game::{Turn, player_after, tone};
use crate::document::{Anchor, Block, Cell, Document, Picture, TILE, Table, Tone};
use crate::wording::{list, operand};
use crate::{Language, say};

/// A short row, its table, and the stretches that a perfect game passes through.
struct Intervals<'a> {
    cards: &'a [i64],
    table: cards::Table,
    path: &'a [Turn],
}

pub(super) fn explain(document: &mut Document, cards: &[i64], path: &[Turn], is_endgame: bool) {
    let table = cards::Table::new(cards, &Budget::default()).expect("a few cards fit any budget");
    let intervals = Intervals { cards, table, path };
    intervals.position(document);
    intervals.maximum_and_minimum(document);
    intervals.one_lead(document, is_endgame);
}

/// A stretch as people number it: from 1, with both ends included.
fn stretch(range: &Range<usize>) -> String {
    format!("({},{})", range.start + 1, range.end)
}

impl Intervals<'_> {
    fn position(&self, document: &mut Document) {
        let language = document.language;
        document.heading(say!(language, "Only the cards left matter", "남은 카드만 보면 된다"));
        document.paragraph(say!(
            language,
            "Number the cards from 1. Cards leave only at the ends, so what is left is always one \
             stretch, from card i to card j. Points already taken cannot be lost: they add the \
             same amount to every way of going on, so they never change which way is best.",
            "카드에 1번부터 번호를 붙입니다. 카드는 양 끝에서만 빠지므로, 남은 카드는 언제나 i번부터 \
             j번까지 이어진 구간입니다. 이미 얻은 점수는 앞으로 어떻게 두든 똑같이 더해질 뿐이어서, \
             어느 수가 최선인지에는 영향을 주지 않습니다.",
        ));
        if let [left, middle @ .., right] = self.cards
            && !middle.is_empty()
        {
            let more = self.table.solution(1..self.cards.len() - 1).scores.first;
            let middle = list(middle, " ", middle.len());
            document.paragraph(say!(
                language,
                "For example, the first player may take the {left} on the left and the second the \
                 {right} on the right, or the other way round. Both orders leave {middle}, and \
                 after either the first player collects exactly {more} more.",
                "예를 들어 선공이 왼쪽의 {left}, 후공이 오른쪽의 {right}을(를) 가져갈 수도 있고 그 \
                 반대일 수도 있습니다. 어느 경우든 {middle}이(가) 남고, 선공은 여기서 똑같이 \
                 {more}점을 더 얻습니다.",
            ));
        }
        document.key_idea(say!(
            language,
            "So each stretch (i,j) is solved once and remembered, however the game got there.",
            "그래서 구간 (i,j)마다 답을 한 번만 구해 두면, 어떤 순서로 그 구간에 왔든 다시 쓸 수 있습니다.",
        ));
    }

    /// What the first player still collects from `range`.
    fn score(&self, range: Range<usize>) -> i128 {
        let player = player_after(self.cards.len() - range.len());
        let scores = self.table.solution(range).scores;
        if player == Player::First { scores.first } else { scores.second }
    }

    fn maximum_and_minimum(&self, document: &mut Document) {
        let language = document.language;
        document.heading(say!(
            language,
            "Maximum on my turn, minimum on yours",
            "내 차례에는 최댓값, 상대 차례에는 최솟값",
        ));
        document.paragraph(say!(
            language,
            "Let score(i,j) be what the first player will still collect from cards i to j, and 0 \
             when none is left. The first player picks the larger outcome. The cards add up to a \
             fixed total, so the second player gains most by leaving the first the least: that is \
             why their turn is a minimum, and their card is not added.",
            "i번부터 j번까지 남았을 때 선공이 앞으로 얻을 점수를 score(i,j)라고 합시다. 남은 카드가 \
             없으면 0입니다. 선공은 결과가 큰 쪽을 고릅니다. 카드의 총합은 정해져 있으므로, 후공이 \
             자기 점수를 최대로 하는 것은 선공의 점수를 최소로 하는 것과 같습니다. 그래서 후공 \
             차례에는 최솟값을 고르고, 후공이 가져간 카드는 더하지 않습니다.",
        ));
        document.formula([
            say!(language, "on the first player's turn:", "선공 차례:"),
            "  score(i,j) = max(card[i] + score(i+1,j), card[j] + score(i,j-1))".into(),
            say!(language, "on the second player's turn:", "후공 차례:"),
            "  score(i,j) = min(score(i+1,j), score(i,j-1))".into(),
        ]);
        document.paragraph(say!(
            language,
            "Fill the table from short stretches to long ones. The marked cells are those that \
             the game above passes through, and they are worked out below the table.",
            "짧은 구간부터 긴 구간 순서로 표를 채웁니다. 표시한 칸은 위 게임이 지나가는 구간이고, 그 계산 과정은 표 아래에 있습니다.",
        ));
        document.table(self.grid("score", |range| self.score(range)));
        document.formula(self.along_path(
            "score",
            |range| self.score(range),
            |turn, cards, rests| match turn.player() {
                Player::First => {
                    format!("max({} + {}, {} + {})", cards[0], rests[0], cards[1], rests[1])
                }
                Player::Second => format!("min({}, {})", rests[0], rests[1]),
            },
        ));
        document.key_idea(say!(
            language,
            "Whose turn it is follows from the cards taken, not the cards left.",
            "누구 차례인지는 남은 카드 수가 아니라 가져간 카드 수로 정해집니다.",
        ));
        let count = self.cards.len();
        document.paragraph(say!(
            language,
            "The first player moves when {count} - (j - i + 1) is even. Counting the cards left \
             instead is a common slip: with 2 left, it is the first player's turn in a row of 4 \
             but the second player's in a row of 5.",
            "가져간 카드 수인 {count} - (j - i + 1)이 짝수이면 선공 차례입니다. 남은 카드 수로 \
             판단하는 실수가 흔한데, 똑같이 2장이 남아도 4장으로 시작했다면 선공 차례이고 5장으로 \
             시작했다면 후공 차례입니다.",
        ));
    }

    fn one_lead(&self, document: &mut Document, is_endgame: bool) {
        let language = document.language;
        let lead = |range| self.table.lead(range);
        document.heading(say!(language, "The same as one lead", "점수 차 하나로 합치기"));
        document.paragraph(say!(
            language,
            "Both players face the same question, so one formula can serve both. Let lead(i,j) be \
             how far the player to move will finish ahead on cards i to j. My lead is the card \
             that I take, less your lead on what I leave you. No turn needs tracking.",
            "두 사람이 푸는 문제는 사실 같으므로 점화식 하나로 쓸 수 있습니다. i번부터 j번까지 \
             남았을 때, 지금 둘 사람이 상대보다 더 얻는 점수를 lead(i,j)라고 합시다. 내가 가져간 \
             카드에서, 남은 구간에서 상대가 앞서는 만큼을 빼면 됩니다. 이제 차례를 따질 필요가 없습니다.",
        ));
        document.formula(["lead(i,j) = max(card[i] - lead(i+1,j), card[j] - lead(i,j-1))".into()]);
        let caption = say!(
            language,
            "lead(i,j) for every stretch, with the path of the game. Taking the left card moves \
             down, and taking the right card moves left. A thick outline is the first player's \
             turn, and a dashed one the second player's.",
            "모든 구간의 lead(i,j)와 게임이 지나가는 경로입니다. 왼쪽 카드를 가져가면 아래 칸으로, \
             오른쪽 카드를 가져가면 왼쪽 칸으로 갑니다. 굵은 테두리는 선공 차례, 점선은 후공 차례입니다.",
        );
        let count = self.cards.len();
        let caption = match is_endgame {
            true => say!(
                language,
                "The last {count} cards only: {caption}",
                "마지막 카드 {count}장만 그렸습니다. {caption}"
            ),
            false => caption,
        };
        document.figure(
            self.picture(language),
            caption,
            vec![Block::Table(self.grid("lead", lead))],
        );
        document.formula(self.along_path("lead", lead, |_, cards, rests| {
            format!("max({} - {}, {} - {})", cards[0], rests[0], cards[1], rests[1])
        }));

        let scores = self.table.solution(0..self.cards.len()).scores;
        let (first, second, ahead) = (scores.first, scores.second, scores.lead());
        let (total, term) = (first + second, operand(ahead));
        document.paragraph(say!(
            language,
            "The two scores add up to {total}, and first minus second is the lead, {ahead}:",
            "두 점수의 합이 {total}이고 선공에서 후공을 뺀 차가 {ahead}이므로 각자의 점수가 나옵니다.",
        ));
        document.formula([
            say!(
                language,
                "first  = ({total} + {term}) / 2 = {first}",
                "선공 = ({total} + {term}) / 2 = {first}"
            ),
            say!(
                language,
                "second = ({total} - {term}) / 2 = {second}",
                "후공 = ({total} - {term}) / 2 = {second}"
            ),
        ]);
    }

    /// The recurrence with numbers put in, from the last move back to the first. `choice` gets
    /// the two end cards and the values of what each leaves.
    fn along_path(
        &self,
        name: &str,
        value: impl Fn(Range<usize>) -> i128,
        choice: impl Fn(&Turn, [i64; 2], [String; 2]) -> String,
    ) -> Vec<String> {
        let line = |turn: &Turn| {
            let Range { start, end } = turn.before;
            let (cell, result) = (stretch(&turn.before), value(start..end));
            if turn.before.len() == 1 {
                return format!("{name}{cell} = {result}");
            }
            let (cards, rests) =
                ([self.cards[start], self.cards[end - 1]], [start + 1..end, start..end - 1]);
            let named = choice(
                turn,
                cards,
                rests.each_ref().map(|rest| format!("{name}{}", stretch(rest))),
            );
            let working = choice(turn, cards, rests.map(|rest| operand(value(rest))));
            format!("{name}{cell} = {named} = {working} = {result}")
        };
        self.path.iter().rev().map(line).collect()
    }

    fn turn_at(&self, range: &Range<usize>) -> Option<&Turn> {
        self.path.iter().find(|turn| turn.before == *range)
    }

    fn grid(&self, name: &str, value: impl Fn(Range<usize>) -> i128) -> Table {
        let count = self.cards.len();
        let mut grid =
            Table::new([name.into()].into_iter().chain((1..=count).map(|j| format!("j={j}"))));
        for start in 0..count {
            let cells = (1..=count).map(|end| match start..end {
                range if range.is_empty() => Cell::default(),
                range => Cell::from(value(range.clone())).marked(self.turn_at(&range).is_some()),
            });
            grid.row([format!("i={}", start + 1).into()].into_iter().chain(cells));
        }
        grid
    }

    fn picture(&self, language: Language) -> Picture {
        const GAP: i32 = 20;
        let count = self.cards.len();
        let ranges = || (0..count).flat_map(|start| (start + 1..=count).map(move |end| start..end));
        let width = Picture::tile_width(ranges().map(|range| self.table.lead(range))).max(40);
        let at =
            |row: usize, column: usize| (column as i32 * (width + GAP), row as i32 * (TILE + GAP));

        let mut picture = Picture::default();
        let margin = -width / 2 - 12;
        picture.note(
            (margin, -TILE - 34),
            Anchor::End,
            say!(language, "cards", "카드"),
            Tone::Plain,
        );
        for (place, card) in self.cards.iter().enumerate() {
            let (x, y) = at(place, place);
            picture.tile((x, -TILE - 34), width, card, Tone::Solid);
            picture.note((x, -TILE), Anchor::Middle, format!("j={}", place + 1), Tone::Plain);
            picture.note((x + margin, y), Anchor::End, format!("i={}", place + 1), Tone::Plain);
        }
        for range in ranges() {
            let ((x, y), turn) = (at(range.start, range.end - 1), self.turn_at(&range));
            let tone = turn.map_or(Tone::Plain, |turn| tone(turn.player()));
            picture.tile((x, y), width, self.table.lead(range.clone()), tone);
            let (from, to) = match turn.filter(|_| range.len() > 1).map(|turn| turn.end) {
                Some(End::Left) => ((x, y + TILE / 2), (x, y + TILE / 2 + GAP - 5)),
                Some(End::Right) => ((x - width / 2, y), (x - width / 2 - GAP + 5, y)),
                None => continue,
            };
            picture.arrow(from, to, (0, 0), tone);
        }
        picture
    }
}
