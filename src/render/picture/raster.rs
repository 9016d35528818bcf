//! Pixels, and their PNG.

use std::collections::BTreeMap;
use std::ops::Range;

use super::layout::PictureLayout;
use super::palette::{Colour, WHITE};
use super::plane::{Point, Segment};
use crate::base::{Error, Result};
use crate::render::figure::Figure;

pub(super) struct Raster {
    rows: usize,
    cols: usize,
    pixels: Pixels,
    /// The place of each of the first 256 colours in the palette.
    places: BTreeMap<Colour, u8>,
}

enum Pixels {
    /// Each is a place in the palette, which is enough for nearly every picture.
    Indexed(Vec<u8>),
    Direct(Vec<Colour>),
}

/// A colour, ready for either kind of [`Pixels`].
#[derive(Clone, Copy)]
struct Ink {
    place: u8,
    colour: Colour,
}

impl Raster {
    pub(super) fn blank([rows, cols]: [usize; 2]) -> Self {
        let mut places = BTreeMap::new();
        places.insert(WHITE, 0);
        Self { rows, cols, pixels: Pixels::Indexed(vec![0; rows * cols]), places }
    }

    /// The spots of `figure`, each a block of so many pixels, in the `colour` of its index.
    pub(super) fn of_spots(
        figure: &Figure,
        layout: &PictureLayout,
        [tall, wide]: [usize; 2],
        colour: &dyn Fn(usize) -> Colour,
    ) -> Self {
        let (view, mut raster) = (&figure.view, Self::blank(layout.pixels([tall, wide])));
        for index in 0..figure.spots.len() {
            let (place, ink) = (view.place(index), raster.ink(colour(index)));
            let ((col, row), [down, right]) =
                (layout.position(place), view.shift(place[1], place[2]));
            let first =
                (row * tall + down * tall / 2) * raster.cols + col * wide + right * wide / 2;
            for line in 0..tall {
                let start = first + line * raster.cols;
                raster.fill(start..start + wide, ink);
            }
        }
        raster
    }

    /// Its rows and columns.
    pub(super) fn size(&self) -> [usize; 2] {
        [self.rows, self.cols]
    }

    /// The colour at each place.
    fn palette(&self) -> Vec<Colour> {
        let mut palette = vec![WHITE; self.places.len()];
        for (&colour, &place) in &self.places {
            palette[usize::from(place)] = colour;
        }
        palette
    }

    /// Adds `colour` to the palette. If that is full, the pixels hold their colours from then on.
    fn ink(&mut self, colour: Colour) -> Ink {
        if let Some(&place) = self.places.get(&colour) {
            return Ink { place, colour };
        }
        if let Ok(place) = u8::try_from(self.places.len()) {
            self.places.insert(colour, place);
            return Ink { place, colour };
        }
        if let Pixels::Indexed(places) = &self.pixels {
            let palette = self.palette();
            self.pixels =
                Pixels::Direct(places.iter().map(|&at| palette[usize::from(at)]).collect());
        }
        Ink { place: 0, colour }
    }

    /// Paints a `span` of pixels in reading order.
    fn fill(&mut self, span: Range<usize>, ink: Ink) {
        match &mut self.pixels {
            Pixels::Indexed(places) => places[span].fill(ink.place),
            Pixels::Direct(colours) => colours[span].fill(ink.colour),
        }
    }

    /// Paints one pixel, if it is in the picture.
    fn put(&mut self, [row, col]: [usize; 2], ink: Ink) {
        if row < self.rows && col < self.cols {
            let at = row * self.cols + col;
            self.fill(at..at + 1, ink);
        }
    }

    /// Paints the pixels whose centres are within `radius` of a point.
    pub(super) fn disc(&mut self, (x, y): Point, radius: f64, colour: Colour) {
        let (ink, [rows, cols]) = (self.ink(colour), self.size());
        let span = |centre: f64, side: usize| {
            (centre - radius) as usize..side.min((centre + radius) as usize + 1)
        };
        for (row, col) in span(y, rows).flat_map(|row| span(x, cols).map(move |col| (row, col))) {
            if (col as f64 + 0.5 - x).hypot(row as f64 + 0.5 - y) <= radius {
                self.put([row, col], ink);
            }
        }
    }

    pub(super) fn line(&mut self, [from, to]: Segment, radius: f64, colour: Colour) {
        let (across, down) = (to.0 - from.0, to.1 - from.1);
        let steps = across.abs().max(down.abs()).ceil().max(1.0);
        for share in (0..=steps as usize).map(|step| step as f64 / steps) {
            self.disc((from.0 + share * across, from.1 + share * down), radius, colour);
        }
    }

    /// Paints one pixel, if it is in the picture.
    pub(super) fn set(&mut self, at: [usize; 2], colour: Colour) {
        let ink = self.ink(colour);
        self.put(at, ink);
    }

    /// The `corners` go round a convex shape.
    pub(super) fn polygon(&mut self, corners: &[Point], fill: Colour, rim: Colour) {
        let sides =
            || corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to]);
        let span = |part: fn(&Point) -> f64| {
            let parts = || corners.iter().map(part);
            parts().fold(f64::MAX, f64::min) as usize..=parts().fold(0.0, f64::max) as usize
        };
        for (row, col) in span(|it| it.1).flat_map(|row| span(|it| it.0).map(move |col| (row, col)))
        {
            let (x, y) = (col as f64 + 0.5, row as f64 + 0.5);
            let turn = |[from, to]: Segment| {
                (to.0 - from.0) * (y - from.1) - (to.1 - from.1) * (x - from.0)
            };
            if sides().all(|side| turn(side) >= 0.0) || sides().all(|side| turn(side) <= 0.0) {
                self.set([row, col], fill);
            }
        }
        sides().for_each(|side| {
            self.line(side.map(|(x, y)| (x.floor() + 0.5, y.floor() + 0.5)), 0.6, rim)
        });
    }

    /// Copies `other`, with its first pixel at this row and column.
    pub(super) fn paste(&mut self, other: &Self, [top, left]: [usize; 2]) {
        let mut own = [self.ink(WHITE); 256];
        for (&colour, &place) in &other.places {
            own[usize::from(place)] = self.ink(colour);
        }
        for row in 0..other.rows {
            for col in 0..other.cols {
                let pixel = match &other.pixels {
                    Pixels::Indexed(places) => own[usize::from(places[row * other.cols + col])],
                    Pixels::Direct(colours) => self.ink(colours[row * other.cols + col]),
                };
                self.put([top + row, left + col], pixel);
            }
        }
    }

    pub(super) fn png(&self) -> Result<Vec<u8>> {
        let parts = |colours: &[Colour]| Vec::from_iter(colours.iter().flat_map(|it| it.parts()));
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.cols as u32, self.rows as u32);
        encoder.set_filter(png::Filter::NoFilter);
        let data = match &self.pixels {
            Pixels::Indexed(places) => {
                encoder.set_color(png::ColorType::Indexed);
                encoder.set_palette(parts(&self.palette()));
                places
            }
            Pixels::Direct(colours) => {
                encoder.set_color(png::ColorType::Rgb);
                &parts(colours)
            }
        };
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(data)?;
            writer.finish()
        });
        written.map(|()| bytes).map_err(|error| Error::new(format!("cannot make a PNG: {error}")))
    }
}
