//! What all charts share: size, font, palette, title, legend and axes.

use std::io::{self, Write};
use std::sync::LazyLock;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{FontStyle, register_font};

use super::axis::Fitted;
use super::{Chart, Map, Plot, Shading};
use crate::words::shortened;

const WIDTH: i32 = 960;
const MARGIN: i32 = 20;
/// PNG has twice the pixels each way, to stay sharp on dense screens.
const PNG_ZOOM: i32 = 2;
const FONT: &str = "sans-serif";
pub(super) const SMALL: i32 = 15;
pub(super) const MEDIUM: i32 = 17;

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
const INK: RGBColor = RGBColor(34, 34, 34);
pub(super) const FAINT_INK: RGBColor = RGBColor(95, 95, 95);
const GRID: RGBColor = RGBColor(228, 228, 228);

pub(super) fn colour(series: usize) -> RGBColor {
    PALETTE[series % PALETTE.len()]
}

pub(super) type Drawn<T, B> = Result<T, DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;
pub(super) type Frame<'a, B> = ChartContext<'a, B, Cartesian2d<Fitted, Fitted>>;

/// The font is built in, so that no chart depends on the system's.
fn load_font() -> io::Result<()> {
    static LOADED: LazyLock<bool> =
        LazyLock::new(|| register_font(FONT, FontStyle::Normal, dejavu::sans::regular()).is_ok());
    LOADED.then_some(()).ok_or_else(|| io::Error::other("the built-in font is damaged"))
}

impl Chart {
    pub fn svg(&self) -> io::Result<String> {
        load_font()?;
        let mut svg = String::new();
        let area = SVGBackend::with_string(&mut svg, self.size(1)).into_drawing_area();
        self.draw(Canvas { area, zoom: 1 }).map_err(io::Error::other)?;
        Ok(svg)
    }

    pub fn write_png(&self, out: &mut dyn Write) -> io::Result<()> {
        load_font()?;
        let (width, height) = self.size(PNG_ZOOM);
        let mut pixels = vec![0; 3 * (width * height) as usize];
        let area = BitMapBackend::with_buffer(&mut pixels, (width, height)).into_drawing_area();
        self.draw(Canvas { area, zoom: PNG_ZOOM }).map_err(io::Error::other)?;
        let mut encoder = png::Encoder::new(out, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&pixels)?;
        Ok(writer.finish()?)
    }

    fn size(&self, zoom: i32) -> (u32, u32) {
        let height = match &self.plot {
            Plot::Bars(bars) => 170 + bars.height(),
            Plot::Panels(_) | Plot::Map(Map { shading: Shading::Named(_), .. }) => 480,
            Plot::Map(_) => 720,
        };
        ((WIDTH * zoom) as u32, (height * zoom) as u32)
    }

    fn draw<B: DrawingBackend>(&self, canvas: Canvas<B>) -> Drawn<(), B> {
        canvas.area.fill(&WHITE)?;
        let room = canvas.px(WIDTH - 2 * MARGIN) - canvas.width_of(&self.title, 24);
        let title =
            format!("{}: {}", canvas.clip(&self.subject, 24, room - canvas.px(20)), self.title);
        canvas.write(&title, 24, INK, (MARGIN, 28))?;
        let note = canvas.clip(&self.note, SMALL, canvas.px(WIDTH - 2 * MARGIN));
        canvas.write(&note, SMALL, FAINT_INK, (MARGIN, 54))?;
        match &self.plot {
            Plot::Panels(panels) => {
                let names =
                    panels.iter().take(1).flat_map(|panel| &panel.series).map(|it| &it.name);
                let body = canvas.legend(names, true)?;
                let areas = body.area.split_evenly((1, panels.len().max(1)));
                for (panel, area) in panels.iter().zip(areas) {
                    panel.draw(&Canvas { area, ..body })?;
                }
            }
            Plot::Map(map) => {
                let names = if let Shading::Named(names) = &map.shading { &names[..] } else { &[] };
                map.draw(&canvas.legend(names.iter(), false)?)?;
            }
            Plot::Bars(bars) => bars.draw(&canvas.legend(bars.series.iter(), false)?)?,
        }
        canvas.area.present()
    }
}

/// A place to draw. Sizes are given as for SVG, and multiplied by `zoom`.
pub(super) struct Canvas<B: DrawingBackend> {
    pub area: DrawingArea<B, Shift>,
    zoom: i32,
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
        self.font(size, HPos::Left).font.box_size(text).map_or(0, |(width, _)| width as i32)
    }

    /// As much of a text as fits `room` pixels.
    pub fn clip(&self, text: &str, size: i32, room: i32) -> String {
        let mut shorter = (1..=200).rev().map(|most| shortened(text, most));
        shorter.find(|text| self.width_of(text, size) <= room).unwrap_or_default()
    }

    fn write(&self, text: &str, size: i32, colour: RGBColor, (x, y): (i32, i32)) -> Drawn<(), B> {
        self.area.draw_text(
            text,
            &self.font(size, HPos::Left).color(&colour),
            (self.px(x), self.px(y)),
        )
    }

    /// Draws the legend under the title, and returns the room below it.
    fn legend<'a>(&self, names: impl Iterator<Item = &'a String>, lines: bool) -> Drawn<Self, B> {
        let (mut x, mut y) = (MARGIN, 60);
        for (series, name) in names.enumerate().filter(|(_, name)| !name.is_empty()) {
            let name = self.clip(name, SMALL, self.px(WIDTH / 3));
            let width = 44 + self.width_of(&name, SMALL) / self.zoom;
            if y == 60 || x + width > WIDTH {
                (x, y) = (MARGIN, y + 22);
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
        let mut frame = ChartBuilder::on(&self.area)
            .margin(self.px(12))
            .margin_right(self.px(MARGIN + 8))
            .x_label_area_size(self.px(48))
            .y_label_area_size(gutter.or(widest).unwrap_or(0) + self.px(42))
            .build_cartesian_2d(x.1, y.1)?;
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
