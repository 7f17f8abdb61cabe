//! Draws horizontal bars in groups.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Canvas, Drawn, FAINT_INK, SMALL};
use super::{Axis, Bars, Scale};

const BAR: i32 = 15;

impl Bars {
    /// The height of the plot, in SVG pixels.
    pub(super) fn height(&self) -> i32 {
        (BAR * (self.groups.len() * (self.series.len() + 1)) as i32).max(120)
    }

    pub(super) fn draw<B: DrawingBackend>(&self, canvas: &Canvas<B>) -> Drawn<(), B> {
        let values = || self.groups.iter().flat_map(|(_, values)| values).copied();
        let left = if values().any(|value| value < 0.0) { 0.24 } else { 0.0 };
        let x = self.axis.fit(values().chain([0.0]), [left, 0.12]);
        // A slot for each bar and one between groups, counted downwards.
        let slots = (self.series.len() + 1) as f64;
        let y = Axis::new("", Scale::Linear)
            .fit([0.0, -slots * self.groups.len() as f64].into_iter(), [0.0; 2]);
        let (names, gutter) = canvas.row_labels(self.groups.iter().map(|(name, _)| name));
        let frame =
            canvas.frame((&self.axis.label, x.clone()), (self.category, y), gutter.or(Some(0)))?;
        for (group, (name, (_, values))) in names.iter().zip(&self.groups).enumerate() {
            let top = -slots * group as f64;
            let (edge, middle) = canvas.place(&frame, (f64::MIN, top - slots / 2.0));
            canvas.area.draw_text(
                name,
                &canvas.font(SMALL, HPos::Right),
                (edge - canvas.px(8), middle),
            )?;
            for (series, &value) in values.iter().enumerate().filter(|(_, value)| value.is_finite())
            {
                let centre = top - 1.0 - series as f64;
                let corners = [(0.0, centre + 0.42), (value, centre - 0.42)]
                    .map(|corner| canvas.place(&frame, corner));
                canvas.bar(corners, series)?;
                let (anchor, gap) = if value < 0.0 { (HPos::Right, -5) } else { (HPos::Left, 5) };
                let (end, level) = canvas.place(&frame, (value, centre));
                let font = canvas.font(SMALL - 1, anchor).color(&FAINT_INK);
                canvas.area.draw_text(&x.figure(value), &font, (end + canvas.px(gap), level))?;
            }
        }
        Ok(())
    }
}
