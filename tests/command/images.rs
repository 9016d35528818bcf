//! Maps kept as images, and ROS maps.

use png::{BitDepth, ColorType};

use crate::Folder;

pub fn png([cols, rows]: [u32; 2], colours: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, cols, rows);
    encoder.set_color(colours);
    encoder.set_depth(depth);
    let mut writer = encoder.write_header().unwrap();
    // With no data, it is only a header that claims a size.
    if !data.is_empty() {
        writer.write_image_data(data).unwrap();
    }
    drop(writer);
    bytes
}

/// A BMP of so many `bits` to a pixel, whose palette is white and then black.
fn bmp([cols, rows]: [u32; 2], bits: u32, data: &[u8]) -> Vec<u8> {
    let palette: &[u32] = if bits <= 8 { &[0xff_ffff, 0] } else { &[] };
    let (colours, len) = (palette.len() as u32, data.len() as u32);
    let start = 54 + 4 * colours;
    let header = [start + len, 0, start, 40, cols, rows, bits << 16 | 1, 0, len, 0, 0, colours, 0];
    let words = header.iter().chain(palette).flat_map(|word| word.to_le_bytes());
    b"BM".iter().copied().chain(words).chain(data.iter().copied()).collect()
}

#[test]
fn dark_is_wall_in_every_kind_of_image() {
    use BitDepth::{Eight, One, Sixteen};
    let folder = Folder::new();
    for image in [
        png([3, 1], ColorType::Grayscale, One, &[0b1010_0000]),
        png([3, 1], ColorType::Grayscale, Eight, &[128, 127, 255]),
        png([3, 1], ColorType::Grayscale, Sixteen, &[200, 0, 0, 255, 255, 255]),
        png([3, 1], ColorType::GrayscaleAlpha, Eight, &[0, 0, 0, 255, 255, 255]),
        png([3, 1], ColorType::Rgb, Eight, &[0, 255, 0, 0, 0, 255, 255, 255, 0]),
        png([3, 1], ColorType::Rgba, Eight, &[0, 0, 0, 9, 9, 9, 9, 255, 255, 255, 255, 255]),
        bmp([3, 1], 1, &[0b0100_0000, 0, 0, 0]),
        bmp([3, 1], 4, &[0x01, 0, 0, 0]),
        bmp([3, 1], 8, &[0, 1, 0, 0]),
        bmp([3, 1], 16, &[255, 127, 0, 0, 255, 127, 0, 0]),
        bmp([3, 1], 24, &[255, 255, 255, 0, 0, 0, 255, 255, 255, 0, 0, 0]),
        bmp([3, 1], 32, &[255, 255, 255, 0, 0, 0, 0, 0, 255, 255, 255, 0]),
        b"P1\n# a maze\n3 1\n010".to_vec(),
        b"P2 3 1 15 # of 15\n8 7 15\n".to_vec(),
        b"P3 3 1 1\n1 1 1 0 0 0 1 1 1".to_vec(),
        b"P4\n3 1\n\x40".to_vec(),
        b"P5\n3 # wide\n1\n100\nd\nd".to_vec(),
        b"P5 3 1 65535\n\xff\x00\x00\xff\xff\xff".to_vec(),
        b"P6 3 1 255\n\xff\xff\xff\0\0\0\xff\xff\xff".to_vec(),
    ] {
        assert_eq!(folder.open_cells(("a.img", &image), "").quietly().rows(), ".#.", "{image:?}");
    }
}

#[test]
fn a_bmp_is_stored_from_its_last_row_up() {
    let image = bmp([3, 2], 1, &[0b0010_0000, 0, 0, 0, 0b0100_0000, 0, 0, 0]);
    assert_eq!(Folder::new().open_cells(("a.bmp", image), "").quietly().rows(), ".#./..#");
}

#[test]
fn a_legend_names_colours_and_greys() {
    let pixels = [[255, 0, 0], [7, 7, 7], [200, 200, 100], [0, 0, 255], [0, 0, 0]];
    let image = png([5, 1], ColorType::Rgb, BitDepth::Eight, pixels.as_flattened());
    let legend =
        "legend = { '#FF0000' = 'start', '#0000ff' = 'goal', '1-255' = { cost = 'symbol' } }";
    let folder = Folder::new();
    assert_eq!(
        folder.ask(("a.png", &image), legend, "ask = 'path'\npiece = 'wazir'").json()["cost"],
        9
    );
    assert_eq!(folder.open_cells(("a.png", &image), legend).rows(), "....#");
}

#[test]
fn clear_pixels_have_a_symbol() {
    let folder = Folder::new();
    let image =
        ("a.png", png([2, 1], ColorType::GrayscaleAlpha, BitDepth::Eight, &[255, 0, 255, 255]));
    assert_eq!(folder.open_cells(image.clone(), "legend.clear = 'wall'").rows(), "#.");
    let drawn = "legend = { clear = 'floor', '#ffffff' = 'wall' }";
    assert_eq!(folder.open_cells(image, drawn).rows(), ".#");
}

#[test]
fn an_image_that_claims_too_much_is_refused_at_once() {
    let folder = Folder::new();
    for image in [
        png([100_000, 100_000], ColorType::Rgba, BitDepth::Sixteen, &[]),
        bmp([60_000, 60_000], 24, &[]),
        b"P5 99999999999999999999999 9 255\n".to_vec(),
        b"P1 0 99999999999\n".to_vec(),
    ] {
        folder.open_cells(("a.img", image), "").ends(3, &["limit", "cells in a map"]);
    }
    folder
        .open_cells(("a.png", png([10_000, 10_000], ColorType::Rgba, BitDepth::Sixteen, &[])), "")
        .ends(2, &["PNG"]);
    folder.open_cells(("a.ppm", "P3 10000 10000 65535 1"), "").ends(2, &["PPM image is cut short"]);
}

#[test]
fn a_ros_map_sorts_its_greys_by_its_thresholds() {
    let folder = Folder::new();
    folder.with("maps/a.pgm", "P2 4 1 255\n254 205 100 0");
    let yaml = |more: &str| {
        (
            "maps/a.yaml",
            format!(
                "# saved\nimage: \"a.pgm\"\norigin:\n- 0\n- 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n{more}"
            ),
        )
    };
    assert_eq!(folder.open_cells(yaml(""), "").quietly().rows(), ".###");
    assert_eq!(folder.open_cells(yaml("negate: 0"), "legend.unknown = 'floor'").rows(), "...#");
    assert_eq!(folder.open_cells(yaml(""), "legend.Unknown = 'floor'").rows(), "...#");
    assert_eq!(folder.open_cells(yaml("negate: true"), "").rows(), "###.");
    folder.run("run ask.toml --picture maps/a.pgm").ends(2, &["this run reads it"]);
    assert_eq!(folder.open_cells(yaml("mode: Scale"), "").rows(), "...#");
    assert_eq!(folder.open_cells(yaml("mode: raw"), "legend.occupied = 'floor'").rows(), "##..");
    folder.open_cells(yaml("mode: grey"), "").ends(2, &["a.yaml:8", "`grey`"]);
    folder.open_cells(("maps/a.pgm", "P2 2 1 255\n205 0"), "").ends(2, &["maps/a.yaml"]);
    let alone = folder.open_cells(("maps/a.pgm", "P2 2 1 255\n205 0"), "format = 'image'");
    assert_eq!(alone.rows(), ".#");
    folder.open_cells(yaml("a: &a [1, 1]\nb: [*a, *a]"), "").ends(2, &["aliases"]);
    folder
        .open_cells(yaml(&format!("a: {}{}", "[".repeat(99), "]".repeat(99))), "")
        .ends(3, &["nesting"]);
}

#[test]
fn an_entry_that_can_match_no_pixel_is_refused() {
    let folder = Folder::new();
    let bits = ("a.png", png([3, 1], ColorType::Grayscale, BitDepth::One, &[0b0100_0000]));
    let maze = "legend = { 0 = 'floor', 1 = 'wall' }";
    folder.open_cells(bits.clone(), maze).ends(2, &["no pixel is 1", "255 = \"wall\""]);
    assert_eq!(folder.open_cells(bits.clone(), &maze.replace('1', "255")).rows(), ".#.");
    for colour in ["#0f0", "00ff00", "#00ff00ff"] {
        let legend = format!("legend = {{ '{colour}' = 'wall' }}");
        folder.open_cells(bits.clone(), &legend).ends(2, &[colour, "six digits"]);
    }
    let pbm = ("a.pbm", "P1 3 1 010");
    folder.open_cells(pbm, "legend = { 0.cost = 5, 255 = 'floor' }").ends(2, &["1 for black"]);
    assert_eq!(folder.open_cells(pbm, "legend.0-255.cost = 'symbol'").quietly().rows(), "...");
}
