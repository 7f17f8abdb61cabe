//! Draws a value over two axes, as coloured cells.

use itertools::Itertools;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Fitted;
use super::canvas::{Canvas, Drawn, Frame, SMALL, colour};
use super::{Axis, Map, Scale, Shading};

/// Viridis, which runs evenly from dark to light for every kind of colour vision.
const RAMP: [(u8, u8, u8); 9] = [
    (68, 1, 84),
    (71, 45, 123),
    (59, 82, 139),
    (44, 114, 142),
    (33, 145, 140),
    (40, 174, 128),
    (94, 201, 98),
    (173, 220, 48),
    (253, 231, 37),
];
/// Inks for text on the shades. They are not the usual ones, which a dark page swaps.
const ON_DARK: RGBColor = WHITE;
const ON_LIGHT: RGBColor = RGBColor(16, 16, 16);
/// Shades come in bands, whose edges read as contour lines.
const BANDS: usize = 20;
/// The room for the key to the shades: beside a wide map, or under a narrow one.
const KEY_WIDTH: i32 = 150;
const KEY_HEIGHT: i32 = 88;

fn shade(band: usize) -> RGBColor {
    let place = (band as f64 + 0.5) / BANDS as f64 * (RAMP.len() - 1) as f64;
    let (from, to) = (RAMP[place as usize], RAMP[place as usize + 1]);
    let mix = |from: u8, to: u8| {
        (f64::from(from) + (f64::from(to) - f64::from(from)) * place.fract()) as u8
    };
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}

/// Where the cell of each value starts, and where the last ends: halfway between the values.
fn edges(values: &[f64]) -> Vec<f64> {
    let inner = values.iter().tuple_windows().map(|(a, b)| (a + b) / 2.0).collect_vec();
    let mirror = |value: Option<&f64>, edge: Option<&f64>, side: f64| {
        value.map(|value| edge.map_or(value + side, |edge| 2.0 * value - edge))
    };
    let (first, last) =
        (mirror(values.first(), inner.first(), -0.5), mirror(values.last(), inner.last(), 0.5));
    first.into_iter().chain(inner).chain(last).collect()
}

impl Map {
    pub(super) fn draw<B: DrawingBackend>(&self, canvas: &Canvas<B>) -> Drawn<(), B> {
        let (xs, ys) = (edges(&self.xs), edges(&self.ys));
        let key = match &self.shading {
            Shading::Scale(axis) => Some((axis, axis.fit(self.values.iter().copied(), [0.0; 2]))),
            Shading::Named(_) => None,
        };
        let upright = canvas.width() > 4 * KEY_WIDTH;
        let (plot, beside) = match key {
            None => canvas.split_right(0),
            Some(_) if upright => canvas.split_right(KEY_WIDTH),
            Some(_) => canvas.split_below(KEY_HEIGHT),
        };
        let (names, gutter) = plot.row_labels(self.row_names.iter());
        let fit = |axis: &Axis, edges: &[f64]| axis.fit(edges.iter().copied(), [0.0; 2]);
        let frame = plot.frame(
            (&self.x.label, fit(&self.x, &xs)),
            (&self.y.label, fit(&self.y, &ys)),
            gutter,
        )?;
        let band = |value: f64| match &key {
            _ if value.is_nan() => None,
            Some((_, key)) => Some(((key.share(value) * BANDS as f64) as usize).min(BANDS - 1)),
            None => Some(value as usize),
        };
        for (row, values) in self.values.chunks(self.xs.len().max(1)).enumerate() {
            let (mut column, gap) = (0, if names.is_empty() { 0.0 } else { 0.06 });
            for (count, band) in values.iter().map(|value| band(*value)).dedup_with_count() {
                let corners =
                    [(xs[column], ys[row + 1] - gap), (xs[column + count], ys[row] + gap)];
                let [from, to] = corners.map(|corner| plot.place(&frame, corner));
                if let Some(band) = band {
                    // A pixel of overlap, or SVG viewers show seams.
                    let (corners, fill) = (
                        [from, (to.0 + 1, to.1 + 1)],
                        if key.is_some() { shade(band) } else { colour(band) },
                    );
                    plot.area.draw(&Rectangle::new(corners, fill.filled()))?;
                }
                column += count;
            }
        }
        if let Some((_, key)) = &key {
            self.write_values(&plot, &frame, key)?;
            self.draw_contour(&plot, &frame, key)?;
        }
        self.write_marks(&plot, &frame, &xs)?;
        for (name, y) in names.iter().zip(&self.ys) {
            let (edge, middle) = plot.place(&frame, (f64::MIN, *y));
            plot.area.draw_text(
                name,
                &plot.font(SMALL, HPos::Right),
                (edge - plot.px(8), middle),
            )?;
        }
        key.map_or(Ok(()), |(axis, key)| draw_key(&beside, (&axis.label, key), upright))
    }

    /// Joins the places where each row crosses the value, and labels the middle one.
    fn draw_contour<B: DrawingBackend>(
        &self,
        canvas: &Canvas<B>,
        frame: &Frame<B>,
        key: &Fitted,
    ) -> Drawn<(), B> {
        let Some(level) = self.contour else { return Ok(()) };
        let crossing = |(y, values): (&f64, &[f64])| {
            let mut pairs = self.xs.iter().zip(values).tuple_windows();
            let ((x0, a), (x1, b)) =
                pairs.find(|((_, a), (_, b))| (**a < level) != (**b < level))?;
            Some(canvas.place(frame, (x0 + (x1 - x0) * (level - a) / (b - a), *y)))
        };
        let rows = self.ys.iter().zip(self.values.chunks(self.xs.len().max(1)));
        let line = rows.filter_map(crossing).collect_vec();
        let Some(&(x, y)) = line.get(line.len() / 2) else { return Ok(()) };
        canvas.area.draw(&PathElement::new(line, canvas.pen(ON_DARK, 2)))?;
        let font = canvas.font(SMALL, HPos::Left).color(&ON_DARK);
        canvas.area.draw_text(&key.label(level), &font, (x + canvas.px(10), y + canvas.px(10)))
    }

    /// Writes each row's mark after its x or, where there is no room, before it.
    fn write_marks<B: DrawingBackend>(
        &self,
        canvas: &Canvas<B>,
        frame: &Frame<B>,
        edges: &[f64],
    ) -> Drawn<(), B> {
        for ((x, words), y) in self.row_marks.iter().zip(&self.ys) {
            let edge = edges.get(self.xs.partition_point(|other| other < x)).unwrap_or(x);
            let [(at, level), (left, _), (right, _)] =
                [*edge, f64::MIN, f64::MAX].map(|x| canvas.place(frame, (x, *y)));
            let gap = canvas.px(6);
            let is_after =
                canvas.width_of(words, SMALL) + 2 * gap <= right - at || right - at > at - left;
            let (anchor, ink, at, room) = if is_after {
                (HPos::Left, ON_LIGHT, at + gap, right - at)
            } else {
                (HPos::Right, ON_DARK, at - gap, at - left)
            };
            let words = canvas.clip(words, SMALL, room - gap);
            canvas.area.draw_text(&words, &canvas.font(SMALL, anchor).color(&ink), (at, level))?;
        }
        Ok(())
    }

    /// Writes each value in its cell, if all have room.
    fn write_values<B: DrawingBackend>(
        &self,
        canvas: &Canvas<B>,
        frame: &Frame<B>,
        key: &Fitted,
    ) -> Drawn<(), B> {
        let cells = self.ys.iter().cartesian_product(&self.xs).zip(&self.values);
        let cells = cells.filter(|(_, value)| !value.is_nan());
        let narrowest = |values: &[f64], pixel: &dyn Fn(f64) -> i32| {
            values
                .iter()
                .map(|value| pixel(*value))
                .tuple_windows()
                .map(|(a, b)| (a - b).abs())
                .min()
                .unwrap_or(0)
        };
        let width = narrowest(&self.xs, &|x| canvas.place(frame, (x, 0.0)).0);
        let height = narrowest(&self.ys, &|y| canvas.place(frame, (0.0, y)).1);
        let fits = |value: f64| canvas.width_of(&key.figure(value), SMALL) < width;
        if height < canvas.px(SMALL + 4) || !cells.clone().all(|(_, value)| fits(*value)) {
            return Ok(());
        }
        for ((y, x), value) in cells {
            let ink = if key.share(*value) < 0.5 { ON_DARK } else { ON_LIGHT };
            let font = canvas.font(SMALL, HPos::Center).color(&ink);
            canvas.area.draw_text(&key.figure(*value), &font, canvas.place(frame, (*x, *y)))?;
        }
        Ok(())
    }
}

fn draw_key<B: DrawingBackend>(
    canvas: &Canvas<B>,
    key: (&str, Fitted),
    upright: bool,
) -> Drawn<(), B> {
    let blank = ("", Axis::new("", Scale::Whole).fit([0.1, 0.9].into_iter(), [0.0; 2]));
    let frame =
        if upright { canvas.frame(blank, key, None)? } else { canvas.frame(key, blank, None)? };
    let [(left, bottom), (right, top)] =
        [f64::MIN, f64::MAX].map(|end| canvas.place(&frame, (end, end)));
    let along = |from: i32, to: i32, band: usize| from + (to - from) * band as i32 / BANDS as i32;
    (0..BANDS).try_for_each(|band| {
        let corners = if upright {
            [(left, along(bottom, top, band + 1)), (right, along(bottom, top, band) + 1)]
        } else {
            [(along(left, right, band), top), (along(left, right, band + 1) + 1, bottom)]
        };
        canvas.area.draw(&Rectangle::new(corners, shade(band).filled()))
    })
}
