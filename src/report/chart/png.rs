//! A chart as a PNG file. On wasm32 plotters cannot draw letters, so there is none.

use std::io::{self, Write};
use std::sync::LazyLock;

use plotters::prelude::*;
use plotters::style::{FontStyle, register_font};

use super::canvas::{Canvas, FONT};
use super::{Chart, ChartLayout};

/// Twice the pixels each way, to stay sharp on dense screens.
const ZOOM: i32 = 2;

/// The font is built in, so that no chart depends on the system's.
static HAS_FONT: LazyLock<bool> =
    LazyLock::new(|| register_font(FONT, FontStyle::Normal, dejavu::sans::regular()).is_ok());

impl Chart {
    pub fn write_png(&self, out: &mut dyn Write) -> io::Result<()> {
        HAS_FONT.then_some(()).ok_or_else(|| io::Error::other("the built-in font is damaged"))?;
        let (width, height) = self.size(ChartLayout::File, ZOOM);
        let mut pixels = vec![0; 3 * (width * height) as usize];
        let area = BitMapBackend::with_buffer(&mut pixels, (width, height)).into_drawing_area();
        self.draw(Canvas { area, zoom: ZOOM }, ChartLayout::File).map_err(io::Error::other)?;
        let mut encoder = png::Encoder::new(out, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&pixels)?;
        Ok(writer.finish()?)
    }
}
