//! What all charts share: font, palette, legend and axes.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use unicode_width::UnicodeWidthChar;

use super::axis::Fitted;
use crate::base::words::shortened;

pub(super) const MARGIN: i32 = 20;
pub(super) const LEGEND_LINE: i32 = 22;
pub(super) const FONT: &str = "sans-serif";
pub(super) const SMALL: i32 = 15;
pub(super) const MEDIUM: i32 = 17;
/// plotters sizes a font by its line height, of which the em is this share.
const EM: f64 = 0.86;
/// Room for a line of text, as a share of an upright axis.
const LEAST_TICK_GAP: f64 = 0.055;

/// Okabe and Ito's colours, which readers with any colour blindness tell apart.
const PALETTE: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(213, 94, 0),
    RGBColor(0, 0, 0),
];
pub(super) const INK: RGBColor = RGBColor(34, 34, 34);
pub(super) const FAINT_INK: RGBColor = RGBColor(95, 95, 95);
const GRID: RGBColor = RGBColor(228, 228, 228);

pub(super) fn colour(series: usize) -> RGBColor {
    PALETTE[series % PALETTE.len()]
}

/// In the built-in font. On wasm32 plotters would ask a web page for this, and a worker has none.
fn text_width(text: &str, size: i32) -> i32 {
    static SANS: LazyLock<Option<FontRef>> =
        LazyLock::new(|| FontRef::try_from_slice(dejavu::sans::regular()).ok());
    let Some(font) = SANS.as_ref().map(|font| font.as_scaled(size as f32)) else { return 0 };
    let (mut width, mut before) = (0.0, None);
    for glyph in text.chars().map(|letter| font.glyph_id(letter)) {
        width += font.h_advance(glyph);
        width += before.replace(glyph).map_or(0.0, |before| font.kern(before, glyph));
    }
    width as i32
}

pub(super) type Drawn<T, B> = Result<T, DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;
pub(super) type Frame<'a, B> = ChartContext<'a, B, Cartesian2d<Fitted, Fitted>>;

/// A place to draw. Sizes are given as for SVG, and multiplied by `zoom`.
pub(super) struct Canvas<B: DrawingBackend> {
    pub area: DrawingArea<B, Shift>,
    pub zoom: i32,
}

impl<B: DrawingBackend> Canvas<B> {
    pub fn px(&self, size: i32) -> i32 {
        size * self.zoom
    }

    pub fn pen(&self, colour: RGBColor, width: i32) -> ShapeStyle {
        colour.stroke_width(self.px(width) as u32)
    }

    pub fn font(&self, size: i32, anchor: HPos) -> TextStyle<'static> {
        (FONT, self.px(size)).into_font().color(&INK).pos(Pos::new(anchor, VPos::Center))
    }

    pub fn width_of(&self, text: &str, size: i32) -> i32 {
        // The built-in font lacks wide characters. A viewer's font draws each a full em across.
        let (wide, rest): (String, String) = text.chars().partition(|c| c.width() == Some(2));
        let measured = text_width(&rest, self.px(size));
        measured + (wide.chars().count() as f64 * f64::from(self.px(size)) * EM).ceil() as i32
    }

    /// As much of a text as fits `room` pixels.
    pub fn clip(&self, text: &str, size: i32, room: i32) -> String {
        let mut shorter = (1..=200).rev().map(|most| shortened(text, most));
        shorter.find(|text| self.width_of(text, size) <= room).unwrap_or_default()
    }

    pub fn write(
        &self,
        text: &str,
        size: i32,
        colour: RGBColor,
        (x, y): (i32, i32),
    ) -> Drawn<(), B> {
        self.area.draw_text(
            text,
            &self.font(size, HPos::Left).color(&colour),
            (self.px(x), self.px(y)),
        )
    }

    /// The width in SVG pixels.
    pub fn width(&self) -> i32 {
        self.area.dim_in_pixel().0 as i32 / self.zoom
    }

    /// Names for the left of a plot, cut to leave it room, and the width of the widest.
    pub fn row_labels<'a>(
        &self,
        names: impl Iterator<Item = &'a String>,
    ) -> (Vec<String>, Option<i32>) {
        let room = self.px(320.min(self.width() * 2 / 5));
        let names: Vec<_> = names.map(|name| self.clip(name, SMALL, room)).collect();
        let widest = names.iter().map(|name| self.width_of(name, SMALL)).max();
        (names, widest)
    }

    /// Draws the legend from `top` down, and returns the room below it.
    pub fn legend(&self, names: &[&String], lines: bool, top: i32) -> Drawn<Self, B> {
        let (mut x, mut y) = (MARGIN, top);
        for (series, name) in names.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
            let name = self.clip(name, SMALL, self.px(320));
            let width = 44 + self.width_of(&name, SMALL) / self.zoom;
            if y == top || x + width > self.width() {
                (x, y) = (MARGIN, y + LEGEND_LINE);
            }
            let (centre, reach) = ((self.px(x + 7), self.px(y)), self.px(6));
            if lines {
                self.marker(series, centre, 5)?;
            } else {
                let corners =
                    [(centre.0 - reach, centre.1 - reach), (centre.0 + reach, centre.1 + reach)];
                self.area.draw(&Rectangle::new(corners, colour(series).filled()))?;
            }
            self.write(&name, SMALL, INK, (x + 20, y))?;
            x += width;
        }
        Ok(Self { area: self.area.margin(self.px(y + 14), 0, 0, 0), zoom: self.zoom })
    }

    /// The canvas in two, with the second part so wide.
    pub fn split_right(&self, width: i32) -> (Self, Self) {
        let (left, right) =
            self.area.split_horizontally(self.area.dim_in_pixel().0 as i32 - self.px(width));
        (Self { area: left, ..*self }, Self { area: right, ..*self })
    }

    /// The canvas in two, with the second part so high.
    pub fn split_below(&self, height: i32) -> (Self, Self) {
        let (upper, lower) =
            self.area.split_vertically(self.area.dim_in_pixel().1 as i32 - self.px(height));
        (Self { area: upper, ..*self }, Self { area: lower, ..*self })
    }

    /// One that rounds to no pixels is left out, and not drawn larger than it is.
    pub fn bar(&self, [from, to]: [(i32, i32); 2], series: usize) -> Drawn<(), B> {
        if from.0 == to.0 || from.1 == to.1 {
            Ok(())
        } else {
            self.area.draw(&Rectangle::new([from, to], colour(series).filled()))
        }
    }

    /// Each series has a shape as well as a colour.
    pub fn marker(&self, series: usize, (x, y): (i32, i32), size: i32) -> Drawn<(), B> {
        let (r, style) = (self.px(size), colour(series).filled());
        let corners = match series % 4 {
            0 => return self.area.draw(&Circle::new((x, y), r, style)),
            1 => vec![(x, y - r - 1), (x + r + 1, y), (x, y + r + 1), (x - r - 1, y)],
            2 => vec![(x - r, y - r), (x + r, y - r), (x + r, y + r), (x - r, y + r)],
            _ => vec![(x, y - r), (x + r, y + r), (x - r, y + r)],
        };
        self.area.draw(&Polygon::new(corners, style))
    }

    /// Draws labelled axes and their grid, with `gutter` pixels for the labels on the left.
    pub fn frame(
        &self,
        x: (&str, Fitted),
        y: (&str, Fitted),
        gutter: Option<i32>,
    ) -> Drawn<Frame<'_, B>, B> {
        let widest = y.1.labels().map(|label| self.width_of(&label, SMALL)).max();
        let gutter_width = gutter.or(widest).unwrap_or(0) + self.px(42);
        let length = self.px(self.width() - MARGIN - 20) - gutter_width;
        let spaced = x.1.spaced(|label| {
            f64::from(self.width_of(label, SMALL) + self.px(4)) / f64::from(length)
        });
        let mut frame = ChartBuilder::on(&self.area)
            .margin(self.px(12))
            .margin_right(self.px(MARGIN + 8))
            .x_label_area_size(self.px(48))
            .y_label_area_size(gutter_width)
            .build_cartesian_2d(spaced, y.1.spaced(|_| LEAST_TICK_GAP))?;
        let mut mesh = frame.configure_mesh();
        if gutter.is_some() {
            mesh.disable_y_mesh().y_labels(0);
        }
        mesh.x_desc(self.clip(x.0, MEDIUM, self.px(400)))
            .y_desc(self.clip(y.0, MEDIUM, self.px(340)))
            .axis_desc_style(self.font(MEDIUM, HPos::Center))
            .label_style(self.font(SMALL, HPos::Center).color(&FAINT_INK))
            .set_all_tick_mark_size(self.px(4))
            .axis_style(self.pen(FAINT_INK, 1))
            .bold_line_style(self.pen(GRID, 1))
            .draw()?;
        Ok(frame)
    }

    /// Where a point of a frame lies on this canvas.
    pub fn place(&self, frame: &Frame<B>, point: (f64, f64)) -> (i32, i32) {
        let ((x, y), (left, top)) = (frame.backend_coord(&point), self.area.get_base_pixel());
        (x - left, y - top)
    }
}
