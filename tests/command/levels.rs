//! Maps of the Tiled editor.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use serde_json::{Value, json};

use crate::Folder;

fn packed(bytes: &[u8], compression: &str) -> String {
    let mut packed = Vec::new();
    match compression {
        "gzip" => GzEncoder::new(&mut packed, Compression::fast()).write_all(bytes).unwrap(),
        "zlib" => ZlibEncoder::new(&mut packed, Compression::fast()).write_all(bytes).unwrap(),
        _ => packed.extend(bytes),
    }
    BASE64_STANDARD.encode(packed)
}

fn tmx(attributes: &str, layers: &str) -> (&'static str, String) {
    ("a.tmx", format!("<?xml version='1.0'?>\n<map {attributes}>{layers}</map>"))
}

fn tmj(mut map: Value, layers: Value) -> (&'static str, String) {
    map["layers"] = layers;
    ("a.tmj", map.to_string())
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let (folder, ids) = (Folder::new(), [0u32, 5 | 1 << 31, 6, 1 << 30]);
    let mut levels = vec![tmx(
        "",
        "<layer width='2' height='2'><data><tile/><tile gid='5'/><tile gid='6'/><tile/></data></layer>",
    )];
    for compression in ["", "gzip", "zlib"] {
        let data = packed(ids.map(u32::to_le_bytes).as_flattened(), compression);
        let layer = format!(
            "<layer width='2' height='2'><data encoding='base64' compression='{compression}'>\n {data}\n</data></layer>"
        );
        levels.push(tmx("orientation='isometric'", &layer));
        levels.push(tmj(json!({}), json!([{"type": "tilelayer", "width": 2, "height": 2, "compression": compression, "data": data}])));
    }
    for level in levels {
        assert_eq!(folder.open_cells(level.clone(), "").quietly().rows(), ".#/#.", "{level:?}");
        assert_eq!(
            folder.open_cells(level, "legend = { 0 = 'wall', '6-99' = 'floor' }").rows(),
            "##/.#"
        );
    }
}

#[test]
fn a_layer_is_chosen_by_name() {
    let folder = Folder::new();
    let layer = |name, ids| {
        format!(
            "<layer name='{name}' width='2' height='1'><data encoding='csv'>{ids}</data></layer>"
        )
    };
    let level = tmx(
        "",
        &format!(
            "{}<group name='up'>{}</group>",
            layer("ground", "1,1"),
            layer("a &amp; b", "0,1")
        ),
    );
    folder.open_cells(level.clone(), "").ends(2, &["`ground`, `up/a & b`", "tile_layer"]);
    folder.open_cells(level.clone(), "tile_layer = 'grund'").ends(2, &["did you mean `ground`"]);
    assert_eq!(folder.open_cells(level, "tile_layer = 'a & b'").rows(), ".#");
    folder.open_cells(("a.txt", ".."), "tile_layer = 'a'").ends(2, &["only a Tiled map"]);
}

#[test]
fn chunks_and_hexagons_keep_their_places() {
    let folder = Folder::new();
    let chunks = "<chunk x='-2' y='-1' width='2' height='1'>0,3</chunk><chunk x='0' y='0' width='1' height='1'>3</chunk>";
    assert_eq!(
        folder
            .open_cells(
                tmx(
                    "infinite='1'",
                    &format!("<layer><data encoding='csv'>{chunks}</data></layer>")
                ),
                "format = 'tiled-shifted'"
            )
            .rows(),
        ".#./..#"
    );
    // The top left hexagon has three neighbours if its own line is shifted, and otherwise two.
    for (axis, index, first, neighbours) in
        [("y", "odd", 0, 2), ("y", "even", 0, 3), ("x", "odd", 0, 2), ("x", "even", 0, 3)]
    {
        let map = json!({"orientation": "hexagonal", "staggeraxis": axis, "staggerindex": index});
        let chunk = json!({"x": 0, "y": first, "width": 2, "height": 2, "data": [0, 0, 0, 0]});
        let level = tmj(map, json!([{"type": "tilelayer", "chunks": [chunk]}]));
        let answer =
            folder.ask(level.clone(), "", "ask = 'moves'\npiece = 'wazir'\nfrom = [1, 1]").json();
        assert_eq!(answer["cells"].as_array().unwrap().len(), neighbours, "{level:?}");
        folder.open_cells(level, "lattice = 'square'").ends(2, &["another lattice"]);
    }
}

#[test]
fn chunks_with_no_tile_at_a_negative_place_shift_nothing() {
    let chunk = |x, data| json!({"x": x, "y": 0, "width": 2, "height": 1, "data": data});
    let walls =
        json!({"type": "tilelayer", "name": "a", "chunks": [chunk(-2, [0, 0]), chunk(2, [0, 1])]});
    let level = tmj(json!({}), json!([walls]));
    assert_eq!(Folder::new().open_cells(level, "").quietly().rows(), "...#");
}

#[test]
fn only_objects_with_an_area_are_in_doubt() {
    let folder = Folder::new();
    let layer = "<layer name='a' width='2' height='1'><data encoding='csv'>0,1</data></layer>";
    let level = |objects: &str| {
        tmx("", &format!("{layer}<objectgroup name='things'>{objects}</objectgroup>"))
    };
    for harmless in
        ["<object><point/></object>", "<object width='9' height='9'><text>hi</text></object>"]
    {
        assert_eq!(folder.open_cells(level(harmless), "").quietly().rows(), ".#");
    }
    let outline =
        "<tileset><tile><objectgroup><object width='9' height='9'/></objectgroup></tile></tileset>";
    assert_eq!(folder.open_cells(tmx("", &format!("{outline}{layer}")), "").rows(), ".#");
    let tiles = json!({"type": "tilelayer", "name": "a", "width": 2, "height": 1, "data": [0, 1]});
    let things =
        json!({"type": "objectgroup", "name": "things", "objects": [{"width": 0.5, "height": 2}]});
    for level in
        [level("<object><polygon points='0,0'/></object>"), tmj(json!({}), json!([tiles, things]))]
    {
        folder.open_cells(level.clone(), "").ends(2, &["`things`"]);
        assert_eq!(folder.open_cells(level, "tile_layer = 'a'").rows(), ".#");
    }
}

#[test]
fn bombs_are_refused_at_once() {
    let folder = Folder::new();
    let layer = |side: u32, compression: &str, data: &str| {
        let data = format!("<data encoding='base64' compression='{compression}'>{data}</data>");
        tmx("", &format!("<layer width='{side}' height='{side}'>{data}</layer>"))
    };
    let bomb = packed(&vec![0; 64 << 20], "zlib");
    let far = |x| json!({"x": x, "y": x, "width": 1, "height": 1, "data": [0]});
    let groups = |depth| format!("{}[]{}", "[{\"layers\":".repeat(depth), "}]".repeat(depth));
    let entities =
        "<?xml version='1.0'?><!DOCTYPE map [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;'>]><map/>";
    for (level, status, says) in [
        (layer(2, "zlib", &bomb), 2, "more than its 2 x 2"),
        (layer(100_000, "zlib", &bomb), 3, "cells in a map"),
        (layer(10_000, "", "AAAAAA=="), 2, "cut short"),
        (layer(1, "", ""), 2, "cut short"),
        (layer(1, "zstd", "AAAA"), 2, "`zstd`"),
        (
            tmj(json!({}), json!([{"type": "tilelayer", "chunks": [far(0), far(2_000_000_000)]}])),
            3,
            "cells in a map",
        ),
        (tmx("", &"<group>".repeat(100_000)), 3, "nesting"),
        (("a.tmj", format!("{{\"layers\":{}}}", groups(100_000))), 3, "nesting"),
        (("a.tmx", entities.into()), 2, "entities"),
    ] {
        folder.open_cells(level, "").ends(status, &[says]);
    }
}
