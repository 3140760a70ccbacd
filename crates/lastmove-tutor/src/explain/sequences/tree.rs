//! The tree of a naive recursion's calls, beside the graph that a memo leaves.

use std::collections::BTreeSet;

use lastmove::IBig;
use lastmove::sequences::Rule;

use crate::document::{Anchor, Block, Document, Picture, TILE, Tone};
use crate::wording::{counted, list};
use crate::{Language, say};

const MOST_CALLS: usize = 25;
const DEEPEST: usize = 7;
const LEVEL: i32 = TILE + 26;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Base,
    First,
    Repeat,
}

struct Call {
    /// Its index, counted from the first base case.
    offset: usize,
    depth: usize,
    parent: Option<usize>,
    kind: Kind,
}

pub(super) struct Tree<'a> {
    rule: &'a Rule,
    lags: Vec<usize>,
    first_base: i128,
    /// In the order in which they are made.
    calls: Vec<Call>,
}

impl<'a> Tree<'a> {
    /// The tree of the largest index up to `index` that is small enough to draw.
    pub(super) fn largest(rule: &'a Rule, index: &IBig, first_base: i128) -> Option<Self> {
        let asked = usize::try_from(index - first_base).unwrap_or(usize::MAX);
        let offsets = rule.order().min(asked)..=asked.min(rule.order() + MOST_CALLS);
        offsets.map_while(|offset| Self::grow(rule, offset, first_base)).last()
    }

    fn grow(rule: &'a Rule, offset: usize, first_base: i128) -> Option<Self> {
        let (lags, mut calls) = (rule.lags(), Vec::<Call>::new());
        let mut waiting = vec![(offset, 0, None)];
        while let Some((offset, depth, parent)) = waiting.pop() {
            if calls.len() + waiting.len() >= MOST_CALLS || depth > DEEPEST {
                return None;
            }
            let kind = match offset {
                _ if offset < rule.order() => Kind::Base,
                _ if calls.iter().any(|call| call.offset == offset) => Kind::Repeat,
                _ => Kind::First,
            };
            if kind != Kind::Base {
                waiting.extend(
                    lags.iter().rev().map(|lag| (offset - lag, depth + 1, Some(calls.len()))),
                );
            }
            calls.push(Call { offset, depth, parent, kind });
        }
        Some(Self { rule, lags, first_base, calls })
    }

    /// The index at the root.
    pub(super) fn root(&self) -> i128 {
        self.index(self.calls[0].offset)
    }

    fn index(&self, offset: usize) -> i128 {
        self.first_base + offset as i128
    }

    fn name(&self, offset: usize) -> String {
        format!("{}({})", self.rule.name(), self.index(offset))
    }

    pub(super) fn show(&self, document: &mut Document) {
        let language = document.language;
        let (root, total) = (self.name(self.calls[0].offset), self.calls.len());
        let repeats = self.calls.iter().filter(|call| call.kind == Kind::Repeat).count();
        let calls = counted(total, "call");
        document.paragraph(match repeats {
            0 => say!(
                language,
                "Written as a plain recursion, {root} makes {calls}, counting itself.",
                "재귀 함수로 그대로 옮기면 {root}은(는) 자기 자신을 포함해 {total}번 호출됩니다.",
            ),
            _ => say!(
                language,
                "Written as a plain recursion, {root} makes {calls}, counting itself. A call knows \
                 nothing of earlier ones, so {repeats} of them redo work that is already done.",
                "재귀 함수로 그대로 옮기면 {root}을(를) 구하는 데 자기 자신을 포함해 호출이 {total}번 \
                 일어납니다. 각 호출은 앞에서 한 계산을 기억하지 못하므로, 그중 {repeats}번은 이미 구한 \
                 값을 다시 구합니다.",
            ),
        });
        let caption = say!(
            language,
            "The calls of {root}, each shown by its index. Thick: computed for the first time. \
             Dashed: computed again. Filled: a base case. A memo merges equal calls into one.",
            "{root}의 호출이며 칸 안의 수는 인덱스입니다. 굵은 테두리는 처음 하는 계산, 점선은 중복 계산, \
             칠한 칸은 기저 사례입니다. 메모이제이션을 하면 같은 호출이 하나로 합쳐집니다.",
        );
        let in_text = vec![
            Block::Formula(self.outline(language)),
            Block::Paragraph(say!(
                language,
                "With a memo, equal calls merge and each index is computed once:",
                "메모이제이션을 하면 같은 호출이 합쳐져 인덱스마다 한 번만 계산합니다.",
            )),
            Block::Formula(self.memo_lines()),
        ];
        document.figure(self.picture(language), caption, in_text);
    }

    fn outline(&self, language: Language) -> Vec<String> {
        // For each call on the way down, whether it has siblings still to come.
        let mut open: Vec<bool> = Vec::new();
        let line = |(at, call): (usize, &Call)| {
            open.truncate(call.depth);
            open.push(self.calls[at + 1..].iter().any(|later| later.parent == call.parent));
            let branch = |depth: usize| match (depth == call.depth, open[depth]) {
                (true, true) => "├─ ",
                (true, false) => "└─ ",
                (false, true) => "│  ",
                (false, false) => "   ",
            };
            let line = (1..=call.depth).map(branch).collect::<String>() + &self.name(call.offset);
            if call.kind == Kind::Repeat {
                say!(language, "{line}  <- again", "{line}  <- 중복")
            } else {
                line
            }
        };
        self.calls.iter().enumerate().map(line).collect()
    }

    fn memo_lines(&self) -> Vec<String> {
        let computed = self.distinct().into_iter().filter(|&offset| offset >= self.rule.order());
        let callees =
            |offset: usize| list(self.lags.iter().map(|lag| self.name(offset - lag)), ", ", 6);
        let lines: Vec<_> = computed
            .map(|offset| format!("{} -> {}", self.name(offset), callees(offset)))
            .collect();
        if lines.is_empty() { vec![self.name(self.calls[0].offset)] } else { lines }
    }

    /// Each offset that is reached, from the root down.
    fn distinct(&self) -> Vec<usize> {
        self.calls
            .iter()
            .map(|call| call.offset)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .rev()
            .collect()
    }

    fn picture(&self, language: Language) -> Picture {
        let mut picture = Picture::default();
        let width = Picture::tile_width(self.calls.iter().map(|call| self.index(call.offset)));
        let right = self.draw_tree(&mut picture, width);
        let memo_x = right.max(100) + width + 90;
        self.draw_memo(&mut picture, width, memo_x);
        let (plain, memo) = (
            say!(language, "plain recursion", "단순 재귀"),
            say!(language, "with a memo", "메모이제이션"),
        );
        picture.note((right / 2, -TILE - 4), Anchor::Middle, plain, Tone::Solid);
        picture.note((memo_x, -TILE - 4), Anchor::Middle, memo, Tone::Solid);
        picture
    }

    /// Leaves stand side by side, and a call above the middle of its callees. Returns the last x.
    fn draw_tree(&self, picture: &mut Picture, width: i32) -> i32 {
        let callees = |at: usize| {
            (at..self.calls.len()).filter(move |&callee| self.calls[callee].parent == Some(at))
        };
        let mut xs = vec![0; self.calls.len()];
        let leaves = (0..xs.len()).filter(|&at| callees(at).next().is_none());
        leaves.zip(0..).for_each(|(at, rank)| xs[at] = rank * (width + 6));
        for at in (0..xs.len()).rev() {
            if let Some((first, last)) = callees(at).next().zip(callees(at).next_back()) {
                xs[at] = (xs[first] + xs[last]) / 2;
            }
        }
        for (call, &x) in self.calls.iter().zip(&xs) {
            let y = call.depth as i32 * LEVEL;
            if let Some(parent) = call.parent {
                picture.line(
                    &[(xs[parent], y - LEVEL + TILE / 2 + 1), (x, y - TILE / 2)],
                    Tone::Plain,
                );
            }
            let tone = match call.kind {
                Kind::Base => Tone::Solid,
                Kind::First => Tone::Accent,
                Kind::Repeat => Tone::Contrast,
            };
            picture.tile((x, y), width, self.index(call.offset), tone);
        }
        xs.into_iter().max().unwrap_or(0)
    }

    fn draw_memo(&self, picture: &mut Picture, width: i32, x: i32) {
        let offsets = self.distinct();
        let rank =
            |offset: usize| offsets.iter().position(|&other| other == offset).unwrap_or(0) as i32;
        let step = LEVEL - 6;
        for &offset in &offsets {
            let (is_base, from) = (offset < self.rule.order(), rank(offset));
            let tone = if is_base { Tone::Solid } else { Tone::Accent };
            picture.tile((x, from * step), width, self.index(offset), tone);
            for to in self.lags.iter().filter(|_| !is_base).map(|lag| rank(offset - lag)) {
                let side = if from % 2 == 0 { 1 } else { -1 };
                let edge = x + side * (width / 2 + 4);
                match to - from {
                    1 => picture.arrow(
                        (x, from * step + TILE / 2 + 1),
                        (x, to * step - TILE / 2 - 4),
                        (0, 0),
                        Tone::Plain,
                    ),
                    span => picture.arrow(
                        (edge, from * step + 5),
                        (edge, to * step - 5),
                        (side * (12 * span).min(60), 0),
                        Tone::Plain,
                    ),
                };
            }
        }
    }
}
