//! Pictures, as a few kinds of shape. One unit is a sixteenth of the font size, and y runs down.

use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

pub(crate) type Point = (i32, i32);

/// The height of a tile, and the least width.
pub(crate) const TILE: i32 = 32;

/// The role of a shape. Tones differ in outline or lightness too, so colour is never the only cue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    /// A thin grey line.
    Plain,
    /// Filled with the colour of text.
    Solid,
    /// A thick blue line.
    Accent,
    /// A dashed orange line.
    Contrast,
}

/// Which part of a note lies at its point.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Tile {
        centre: Point,
        width: i32,
        text: String,
    },
    Note {
        at: Point,
        anchor: Anchor,
        text: String,
    },
    Line(Vec<Point>),
    /// A quadratic curve that leans towards `via`.
    Arrow {
        from: Point,
        via: Point,
        to: Point,
    },
    /// Filled rectangles, each from its top left to its bottom right corner.
    Patches {
        corners: Vec<(Point, Point)>,
        opacity: &'static str,
    },
}

/// Shapes in the order of painting. The frame grows to hold them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Picture {
    pub(super) shapes: Vec<(Shape, Tone)>,
    pub(super) top_left: Point,
    pub(super) bottom_right: Point,
}

impl Picture {
    /// The width of a tile that holds any of `texts`.
    pub(crate) fn tile_width(texts: impl IntoIterator<Item = impl Display>) -> i32 {
        let widths = texts.into_iter().map(|text| text.to_string().width() as i32 * 10 + 10);
        widths.fold(TILE, i32::max)
    }

    /// The most room that `text` takes as a note.
    pub(crate) fn note_width(text: &str) -> i32 {
        text.width() as i32 * 8
    }

    pub(crate) fn tile(&mut self, centre: Point, width: i32, text: impl Display, tone: Tone) {
        self.include(centre, (width / 2, TILE / 2));
        self.shapes.push((Shape::Tile { centre, width, text: text.to_string() }, tone));
    }

    /// Small text, centred vertically on `at`.
    pub(crate) fn note(&mut self, at: Point, anchor: Anchor, text: impl Display, tone: Tone) {
        let text = text.to_string();
        let half = Self::note_width(&text) / 2;
        let shift = match anchor {
            Anchor::Start => half,
            Anchor::Middle => 0,
            Anchor::End => -half,
        };
        self.include((at.0 + shift, at.1), (half, 8));
        self.shapes.push((Shape::Note { at, anchor, text }, tone));
    }

    pub(crate) fn line(&mut self, points: &[Point], tone: Tone) {
        points.iter().for_each(|&point| self.include(point, (0, 0)));
        self.shapes.push((Shape::Line(points.to_vec()), tone));
    }

    /// An arrow whose middle lies `bulge` away from the straight line.
    pub(crate) fn arrow(&mut self, from: Point, to: Point, bulge: Point, tone: Tone) {
        let middle = ((from.0 + to.0) / 2 + bulge.0, (from.1 + to.1) / 2 + bulge.1);
        [from, middle, to].into_iter().for_each(|point| self.include(point, (0, 0)));
        let via = (middle.0 + bulge.0, middle.1 + bulge.1);
        self.shapes.push((Shape::Arrow { from, via, to }, tone));
    }

    /// A level arrow to `x` that bows up (`side` is -1) or down (1). Those from one point nest.
    pub(crate) fn arc(&mut self, from: Point, x: i32, side: i32, tone: Tone) {
        self.arrow(from, (x, from.1), (0, side * (x - from.0).abs() * 3 / 10), tone);
    }

    pub(crate) fn patches(&mut self, corners: Vec<(Point, Point)>, opacity: &'static str) {
        for &(top_left, bottom_right) in &corners {
            self.include(top_left, (0, 0));
            self.include(bottom_right, (0, 0));
        }
        self.shapes.push((Shape::Patches { corners, opacity }, Tone::Accent));
    }

    fn include(&mut self, (x, y): Point, (reach_x, reach_y): Point) {
        let ((left, top), (right, bottom)) = (self.top_left, self.bottom_right);
        self.top_left = (left.min(x - reach_x), top.min(y - reach_y));
        self.bottom_right = (right.max(x + reach_x), bottom.max(y + reach_y));
    }
}
