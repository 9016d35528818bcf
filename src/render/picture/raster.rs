//! Pixels of a few colours, and their PNG.

use std::collections::BTreeMap;

use super::layout::PictureLayout;
use super::palette::{Colour, WHITE};
use super::plane::{Point, Segment};
use crate::base::{Error, Result};
use crate::render::figure::Figure;

/// The palette of a picture has fewer than 256 colours, so a pixel is one byte.
pub(super) struct Raster {
    cols: usize,
    pixels: Vec<u8>,
    places: BTreeMap<Colour, u8>,
}

impl Raster {
    pub(super) fn blank([rows, cols]: [usize; 2]) -> Self {
        Self { cols, pixels: vec![0; rows * cols], places: [(WHITE, 0)].into() }
    }

    /// The spots of `figure`, each a block of so many pixels, in the `colour` of its index.
    pub(super) fn of_spots(
        figure: &Figure,
        layout: &PictureLayout,
        [tall, wide]: [usize; 2],
        colour: impl Fn(usize) -> Colour,
    ) -> Self {
        let (view, mut raster) = (&figure.view, Self::blank(layout.pixels([tall, wide])));
        for index in 0..figure.spots.len() {
            let (place, pixel) = (view.place(index), raster.pixel(colour(index)));
            let ((col, row), [down, right]) =
                (layout.position(place), view.shift(place[1], place[2]));
            let first =
                (row * tall + down * tall / 2) * raster.cols + col * wide + right * wide / 2;
            (0..tall)
                .for_each(|line| raster.pixels[first + line * raster.cols..][..wide].fill(pixel));
        }
        raster
    }

    /// Its rows and columns.
    pub(super) fn size(&self) -> [usize; 2] {
        [self.pixels.len() / self.cols.max(1), self.cols]
    }

    fn pixel(&mut self, colour: Colour) -> u8 {
        let next = self.places.len().min(255) as u8;
        *self.places.entry(colour).or_insert(next)
    }

    /// Paints the pixels whose centres are within `radius` of a point.
    pub(super) fn disc(&mut self, (x, y): Point, radius: f64, colour: Colour) {
        let (pixel, [rows, cols]) = (self.pixel(colour), self.size());
        let span = |centre: f64, side: usize| {
            (centre - radius) as usize..side.min((centre + radius) as usize + 1)
        };
        for (row, col) in span(y, rows).flat_map(|row| span(x, cols).map(move |col| (row, col))) {
            if (col as f64 + 0.5 - x).hypot(row as f64 + 0.5 - y) <= radius {
                self.pixels[row * cols + col] = pixel;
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
    pub(super) fn set(&mut self, [row, col]: [usize; 2], colour: Colour) {
        let (pixel, [rows, cols]) = (self.pixel(colour), self.size());
        if row < rows && col < cols {
            self.pixels[row * cols + col] = pixel;
        }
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
        let mut own = [0; 256];
        for (&colour, &place) in &other.places {
            own[usize::from(place)] = self.pixel(colour);
        }
        let lines = self.pixels.chunks_mut(self.cols).skip(top);
        for (line, pixels) in lines.zip(other.pixels.chunks(other.cols)) {
            for (pixel, &theirs) in line.iter_mut().skip(left).zip(pixels) {
                *pixel = own[usize::from(theirs)];
            }
        }
    }

    pub(super) fn png(&self) -> Result<Vec<u8>> {
        let (mut bytes, [rows, cols]) = (Vec::new(), self.size());
        let mut palette = vec![[0; 3]; self.places.len().min(256)];
        self.places
            .iter()
            .for_each(|(colour, &place)| palette[usize::from(place)] = colour.parts());
        let mut encoder = png::Encoder::new(&mut bytes, cols as u32, rows as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_palette(palette.concat());
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(&self.pixels)?;
            writer.finish()
        });
        written.map(|()| bytes).map_err(|error| Error::new(format!("cannot make a PNG: {error}")))
    }
}
