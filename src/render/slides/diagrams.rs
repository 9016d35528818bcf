//! The diagrams of some pieces, side by side.

use crate::base::Result;
use crate::render::diagram::{Diagram, Mark};
use crate::render::picture::palette::{BLUE, FAINT, FLOOR, INK, VERMILION, WALL, WHITE};
use crate::render::picture::sheet::{LINE, MARGIN, Sheet, label_width};
use crate::render::picture::{Anchor, PictureFormat, PictureLayout, Point};

/// The most pixels along a side of one board, and of one cell.
const SIDE: usize = 480;
const CELL: usize = 32;
/// A new row of boards begins after so many.
const ACROSS: usize = 4;
const SWATCH: f64 = 24.0;

/// One board of a diagram.
struct DiagramBoard<'a> {
    name: &'a str,
    heading: &'a str,
    marks: &'a [Mark],
    layout: PictureLayout,
}

pub(crate) fn diagrams_picture(diagrams: &[&Diagram], format: PictureFormat) -> Result<Vec<u8>> {
    let mut panels = Vec::new();
    for diagram in diagrams {
        let [layers, _, side] = diagram.view.size();
        let layout = PictureLayout::within(
            diagram.view,
            if layers > 1 { SIDE } else { SIDE.min(CELL * side) },
        );
        for (heading, marks) in &diagram.boards {
            panels.push(DiagramBoard { name: &diagram.name, heading, marks, layout });
        }
    }
    let (mut corners, mut top, mut right) = (Vec::new(), MARGIN, 0.0);
    for row in panels.chunks(ACROSS) {
        let mut left = MARGIN;
        for DiagramBoard { name, heading, layout, .. } in row {
            corners.push((left, top));
            left += layout.width().max(label_width(name)).max(label_width(heading)).ceil() + MARGIN;
        }
        right = f64::max(right, left);
        top += row.iter().map(|panel| panel.layout.height().ceil()).fold(0.0, f64::max)
            + 2.0 * LINE
            + MARGIN;
    }
    let is_used = |(mark, _): &(Mark, &str)| diagrams.iter().any(|diagram| diagram.has(*mark));
    let key = Vec::from_iter(Mark::KEY.into_iter().filter(is_used));
    let entry_width = |meaning: &str| SWATCH + label_width(meaning) + MARGIN;
    let key_width: f64 = key.iter().map(|(_, meaning)| entry_width(meaning)).sum();
    let mut sheet = Sheet::new(format, (right.max(key_width + MARGIN), top + SWATCH + MARGIN))?;
    for (DiagramBoard { name, heading, marks, layout }, (left, top)) in panels.iter().zip(corners) {
        sheet.text((left, top + LINE * 0.4), name, INK, Anchor::Start);
        sheet.text((left, top + LINE * 1.3), &heading.to_lowercase(), FAINT, Anchor::Start);
        for (index, &mark) in marks.iter().enumerate() {
            let (x, y) = layout.centre(layout.view.place(index));
            draw(&mut sheet, layout, mark, (left + x, top + 2.0 * LINE + y), layout.spot);
        }
    }
    let mut left = MARGIN;
    for (mark, meaning) in key {
        draw(
            &mut sheet,
            &panels[0].layout,
            mark,
            (left + SWATCH / 2.0, top + SWATCH / 2.0),
            SWATCH,
        );
        sheet.text((left + SWATCH + 6.0, top + SWATCH / 2.0), meaning, INK, Anchor::Start);
        left += entry_width(meaning);
    }
    sheet.finish(&Vec::from_iter(diagrams.iter().map(|diagram| &*diagram.name)).join(", "))
}

fn draw(sheet: &mut Sheet, layout: &PictureLayout, mark: Mark, centre @ (x, y): Point, size: f64) {
    sheet.cell(&layout.corners(centre, size), if mark == Mark::Blocker { WALL } else { FLOOR });
    match mark {
        Mark::Piece => {
            sheet.disc(centre, size * 0.38, INK);
            sheet.disc(centre, size * 0.3, WHITE);
        }
        Mark::Both => sheet.disc(centre, size * 0.24, BLUE),
        Mark::Move => {
            sheet.disc(centre, size * 0.24, BLUE);
            sheet.disc(centre, size * 0.15, WHITE);
        }
        Mark::Capture => {
            let arm = size * 0.2;
            for rise in [arm, -arm] {
                sheet.line([(x - arm, y - rise), (x + arm, y + rise)], size / 10.0, VERMILION);
            }
        }
        Mark::Blocker | Mark::Nothing => {}
    }
}
