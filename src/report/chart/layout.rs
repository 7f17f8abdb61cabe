//! A whole chart, laid out for a file, a page or a phone.

use std::io;

use maud::html;
use plotters::prelude::*;

use super::canvas::{Canvas, Drawn, FAINT_INK, INK, LEGEND_LINE, MARGIN, SMALL};
use super::{Chart, Plot, Shading};

const TITLE: i32 = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ChartLayout {
    /// Under its title and note.
    File,
    /// With no title or note, which the page sets as text.
    Page,
    /// The same, narrow, with one panel under another.
    Phone,
}

impl ChartLayout {
    /// Where the legend starts.
    fn top(self) -> i32 {
        if self == Self::File { 60 } else { -8 }
    }
}

impl Chart {
    pub fn svg(&self, layout: ChartLayout) -> io::Result<String> {
        let mut svg = String::new();
        let area = SVGBackend::with_string(&mut svg, self.size(layout, 1)).into_drawing_area();
        self.draw(Canvas { area, zoom: 1 }, layout).map_err(io::Error::other)?;
        if layout == ChartLayout::File {
            let words =
                html! { title { (self.subject) ": " (self.title) } desc { (self.describe()) } };
            svg = svg.replacen('\n', &format!("\n{}\n", words.0), 1);
        }
        Ok(svg)
    }

    fn legend(&self) -> Vec<&String> {
        match &self.plot {
            Plot::Panels(panels) => panels
                .iter()
                .take(1)
                .flat_map(|panel| &panel.series)
                .map(|line| &line.name)
                .collect(),
            Plot::Bars(bars) => bars.series.iter().collect(),
            Plot::Map(map) => match &map.shading {
                Shading::Named(names) => names.iter().collect(),
                Shading::Scale(_) => Vec::new(),
            },
        }
    }

    pub(super) fn size(&self, layout: ChartLayout, zoom: i32) -> (u32, u32) {
        let (wide, narrow) = match &self.plot {
            Plot::Bars(bars) => (110 + bars.height(), 90 + bars.height()),
            Plot::Panels(panels) => (420, 20 + 290 * panels.len() as i32),
            Plot::Map(map) if !map.row_names.is_empty() => {
                let rows = 110 + 24 * map.ys.len().min(60) as i32;
                (rows.max(420), rows.max(300))
            }
            Plot::Map(_) => (660, 430),
        };
        let (width, height) = match layout {
            ChartLayout::Phone => (400, narrow + LEGEND_LINE * self.legend().len() as i32),
            _ => (960, wide),
        };
        ((width * zoom) as u32, ((layout.top() + height) * zoom) as u32)
    }

    pub(super) fn draw<B: DrawingBackend>(
        &self,
        canvas: Canvas<B>,
        layout: ChartLayout,
    ) -> Drawn<(), B> {
        if layout == ChartLayout::File {
            canvas.area.fill(&WHITE)?;
            self.draw_heading(&canvas)?;
        }
        let lines = matches!(self.plot, Plot::Panels(_));
        let body = canvas.legend(&self.legend(), lines, layout.top())?;
        match &self.plot {
            Plot::Panels(panels) => {
                let count = panels.len().max(1);
                let grid = if layout == ChartLayout::Phone { (count, 1) } else { (1, count) };
                for (panel, area) in panels.iter().zip(body.area.split_evenly(grid)) {
                    panel.draw(&Canvas { area, ..body })?;
                }
            }
            Plot::Map(map) => map.draw(&body)?,
            Plot::Bars(bars) => bars.draw(&body)?,
        }
        canvas.area.present()
    }

    fn draw_heading<B: DrawingBackend>(&self, canvas: &Canvas<B>) -> Drawn<(), B> {
        let line = canvas.px(canvas.width() - 2 * MARGIN);
        let room = line - canvas.width_of(&self.title, TITLE) - canvas.px(20);
        let title = format!("{}: {}", canvas.clip(&self.subject, TITLE, room), self.title);
        canvas.write(&title, TITLE, INK, (MARGIN, 28))?;
        canvas.write(&canvas.clip(&self.note, SMALL, line), SMALL, FAINT_INK, (MARGIN, 54))
    }
}
