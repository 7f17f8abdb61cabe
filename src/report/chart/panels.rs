//! Draws series over two axes.

use itertools::Itertools;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Canvas, Drawn, Frame, SMALL, colour};
use super::{Mark, Panel, Series};

/// With more points than this, markers and figures would crowd each other.
const MOST_MARKERS: usize = 40;
const MOST_FIGURES: usize = 7;

impl Panel {
    pub(super) fn draw<B: DrawingBackend>(&self, canvas: &Canvas<B>) -> Drawn<(), B> {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let has = |mark| self.series.iter().any(|series| series.mark == mark);
        let half = if has(Mark::Columns) { 0.6 } else { 0.0 };
        let x = self.x.fit(points().flat_map(|(x, _)| [x - half, x + half]), [0.04; 2]);
        let grounded = has(Mark::Columns) || has(Mark::Stems);
        let below = if grounded && points().all(|(_, y)| *y >= 0.0) { 0.0 } else { 0.08 };
        let ends = self.series.iter().flat_map(|series| &series.intervals).flatten().copied();
        let ys = points().map(|(_, y)| *y).chain(ends).chain(grounded.then_some(0.0));
        let y = self.y.fit(ys, [below, 0.08]);
        let frame = canvas.frame((&self.x.label, x), (&self.y.label, y), None)?;
        for (place, series) in self.series.iter().enumerate() {
            match series.mark {
                Mark::Line => series.draw_line(canvas, &frame, place, self.series.len())?,
                Mark::Columns => series.draw_columns(canvas, &frame, place)?,
                Mark::Stems => series.draw_stems(canvas, &frame, place)?,
                Mark::Steps => series.draw_steps(canvas, &frame, place)?,
            }
        }
        Ok(())
    }
}

impl Series {
    fn pixels<B: DrawingBackend>(&self, canvas: &Canvas<B>, frame: &Frame<B>) -> Vec<(i32, i32)> {
        let known = self.points.iter().filter(|(_, y)| y.is_finite());
        known.map(|point| canvas.place(frame, *point)).dedup().collect()
    }

    fn draw_line<B: DrawingBackend>(
        &self,
        canvas: &Canvas<B>,
        frame: &Frame<B>,
        place: usize,
        of: usize,
    ) -> Drawn<(), B> {
        let pixels = self.pixels(canvas, frame);
        for (from, to) in pixels.iter().tuple_windows() {
            canvas.area.draw(&PathElement::new([*from, *to], canvas.pen(colour(place), 2)))?;
        }
        for ((x, _), ends) in self.points.iter().zip(&self.intervals) {
            let ([low, high], cap) = (ends.map(|y| canvas.place(frame, (*x, y))), canvas.px(9));
            let caps = [low, high].map(|(x, y)| [(x - cap, y), (x + cap, y)]);
            for line in caps.into_iter().chain([[low, high]]) {
                canvas.area.draw(&PathElement::new(line, canvas.pen(colour(place), 1)))?;
            }
        }
        // Later markers are smaller, so that series which coincide all show.
        let step = if pixels.len() <= 12 { 3 } else { 1 };
        let size = 3 + (step * (of - 1 - place).min(3)) as i32;
        let mut marked = pixels.iter().filter(|_| pixels.len() <= MOST_MARKERS);
        marked.try_for_each(|pixel| canvas.marker(place, *pixel, size))
    }

    fn draw_columns<B: DrawingBackend>(
        &self,
        canvas: &Canvas<B>,
        frame: &Frame<B>,
        place: usize,
    ) -> Drawn<(), B> {
        for &(x, y) in &self.points {
            let corners =
                [(x - 0.36, 0.0), (x + 0.36, y)].map(|corner| canvas.place(frame, corner));
            canvas.bar(corners, place)?;
            if self.points.len() <= MOST_FIGURES {
                let figure = frame.as_coord_spec().y_spec().figure(y);
                let (left, top) = canvas.place(frame, (x, y));
                let lift = canvas.px(if y < 0.0 { -11 } else { 11 });
                canvas.area.draw_text(
                    &figure,
                    &canvas.font(SMALL, HPos::Center),
                    (left, top - lift),
                )?;
            }
        }
        Ok(())
    }

    fn draw_stems<B: DrawingBackend>(
        &self,
        canvas: &Canvas<B>,
        frame: &Frame<B>,
        place: usize,
    ) -> Drawn<(), B> {
        let ground = canvas.place(frame, (0.0, 0.0)).1;
        let pixels = self.pixels(canvas, frame);
        let nearest =
            pixels.iter().tuple_windows().map(|(a, b)| b.0 - a.0).min().unwrap_or(i32::MAX);
        let reach = (nearest / 3).clamp(canvas.px(1), canvas.px(8));
        // Of the stems that share a column of pixels, the tallest hides the rest.
        let tallest =
            |a: (i32, i32), b: (i32, i32)| if a.0 == b.0 { Ok(a.min(b)) } else { Err((a, b)) };
        for (x, top) in pixels.into_iter().coalesce(tallest) {
            canvas.bar([(x - reach, top), (x + reach, ground)], place)?;
        }
        Ok(())
    }

    fn draw_steps<B: DrawingBackend>(
        &self,
        canvas: &Canvas<B>,
        frame: &Frame<B>,
        place: usize,
    ) -> Drawn<(), B> {
        let pixels = self.pixels(canvas, frame);
        let corners =
            pixels.iter().tuple_windows().flat_map(|(from, to)| [*from, (from.0, to.1), *to]);
        let reach = canvas.px(1);
        for (from, to) in corners.dedup().tuple_windows() {
            let corners = [
                (from.0 - reach, from.1.min(to.1) - reach),
                (to.0 + reach, from.1.max(to.1) + reach),
            ];
            canvas.area.draw(&Rectangle::new(corners, colour(place).filled()))?;
        }
        let mut marked = pixels.iter().filter(|_| pixels.len() <= MOST_MARKERS / 2);
        marked.try_for_each(|pixel| canvas.marker(place, *pixel, 4))
    }
}
