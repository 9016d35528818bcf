//! Tables and arrays, as pandas, numpy, R and spreadsheets write them.

use serde_json::json;

use crate::Folder;

const COSTS: &str = "legend = { '0-9' = { cost = 'symbol' } }";
const FROM_CORNER: &str = "ask = 'distances'\npiece = 'wazir'\nfrom = [1, 1]\nfields = ['grid']";
const ROWS: [[u8; 3]; 3] = [[1, 9, 1], [1, 8, 1], [3, 1, 1]];

/// The table of `ROWS`, with these labels and each number as `spell` writes it.
fn table(header: &[&str], index: &[&str], delimiter: &str, spell: fn(u8) -> String) -> String {
    let row = |(at, row): (usize, &[u8; 3])| {
        let label = index.get(at).map(|label| label.to_string());
        label.into_iter().chain(row.map(spell)).collect::<Vec<_>>().join(delimiter) + "\n"
    };
    let header = if header.is_empty() { String::new() } else { header.join(delimiter) + "\n" };
    header + &ROWS.iter().enumerate().map(row).collect::<String>()
}

#[test]
fn every_frame_is_dropped_or_refused_with_the_format_that_drops_it() {
    let (folder, clean) = (Folder::new(), json!([[0, 9, 8], [1, 9, 7], [4, 5, 6]]));
    let (from_0, quoted) = (["0", "1", "2"], ["\"1\"", "\"2\"", "\"3\""]);
    let frames: [(&[&str], &[&str], Option<&str>); 12] = [
        (&[], &[], None),
        (&["", "0", "1", "2"], &from_0, None),
        (&["", "1", "2", "3"], &["1", "2", "3"], None),
        (&["\"\"", "\"V1\"", "\"V2\"", "\"V3\""], &quoted, None),
        (&["\"V1\"", "\"V2\"", "\"V3\""], &quoted, None),
        (&["", "a", "b", "c"], &from_0, Some("pandas")),
        (&["", "0", "1", "2"], &["5", "6", "7"], Some("pandas")),
        (&["y", "0", "1", "2"], &from_0, Some("pandas")),
        (&from_0, &[], Some("header")),
        (&["\"V1\"", "\"V2\"", "\"V3\""], &[], Some("header")),
        (&[], &from_0, Some("index")),
        (&[], &quoted, Some("index")),
    ];
    let spellings: [fn(u8) -> String; 3] =
        [|it| it.to_string(), |it| format!("{it}.0"), |it| format!("{it}.000000e+00")];
    for (header, index, format) in frames {
        for (delimiter, name) in [(",", "a.csv"), (";", "a.txt"), ("\t", "a.tsv"), (" ", "a.txt")] {
            for text in spellings.map(|spell| table(header, index, delimiter, spell)) {
                let mut keys = COSTS.to_owned();
                if let Some(format) = format {
                    let offer = format!("format = \"{format}\"");
                    folder.ask((name, &text), COSTS, FROM_CORNER).ends(2, &[&offer]);
                    keys = format!("{COSTS}\n{offer}");
                }
                let answer = folder.ask((name, &text), &keys, FROM_CORNER).quietly().json();
                assert_eq!(answer["grid"], clean, "{text}");
            }
        }
    }
}

#[test]
fn size_or_format_settles_a_first_row_that_counts_up() {
    let (folder, file) = (Folder::new(), ("a.csv", "0,1,2\n1,1,1\n"));
    let rows = |keys: &str| folder.open_cells(file, &format!("{COSTS}\n{keys}"));
    assert_eq!(rows("size = [2, 3]").rows(), ".../...");
    assert_eq!(rows("format = 'csv'").rows(), ".../...");
    assert_eq!(rows("size = [1, 3]").rows(), "...");
    rows("format = 'pandas'").ends(2, &["only a header", "format = \"header\""]);
    folder.open_cells(("a.csv", "0,1\n1.0,9.0\n"), COSTS).ends(2, &["format = \"header\""]);
    assert_eq!(folder.open_cells(("a.csv", "0,1\n1,0\n"), "").rows(), ".#/#.");
}

#[test]
fn rows_numbered_from_1_are_doubted_and_a_slope_is_not() {
    let folder = Folder::new();
    for numbered in ["1 5 2\n2 5 2\n3 1 7\n4 9 9\n", "\"1\";2,5;1\n\"2\";1;0,5\n"] {
        folder.open_cells(("a.txt", numbered), COSTS).ends(2, &["format = \"index\""]);
    }
    for slope in ["1,2\n2,3\n3,4\n4,5\n", "1,2\n2,4\n3,6\n4,8\n"] {
        assert_eq!(folder.open_cells(("a.csv", slope), COSTS).quietly().rows(), "../../../..");
    }
}

#[test]
fn an_empty_margin_is_never_a_way_round() {
    let folder = Folder::new();
    for saved in
        ["0,1,\n0,0,\n", "0,1,\n0,0\n", "0,1,,\n0,0,,\n,,,\n", "\"0\",\"1\",\"\"\n\"0\",\"0\"\n"]
    {
        assert_eq!(folder.open_cells(("a.csv", saved), "").quietly().rows(), ".#/..", "{saved}");
    }
    let commas = ("a.csv", "0,0,1,\n0,1,1,\n");
    for (keys, rows) in [
        ("size = [2, 3]", "..#/.##"),
        ("size = [2, 4]", "..#./.##."),
        ("format = 'csv'", "..#./.##."),
        ("format = 'ldtk'", "..#/.##"),
    ] {
        assert_eq!(folder.open_cells(commas, keys).quietly().rows(), rows, "{keys}");
    }
    for (saved, says) in [
        (",,\n.,#,.\n.,#,.\n", "empty row"),
        (".,#,.\n,,\n.,#,.\n", "empty row"),
        (",.,#\n,#,.\n", "first column"),
        (",#,\n#,,\n", "last column"),
    ] {
        folder.open_cells(("a.csv", saved), "").ends(2, &[says, "format = \"csv\""]);
    }
}

#[test]
fn an_empty_field_among_costs_is_nan_or_the_fill() {
    let (folder, file) = (Folder::new(), ("a.csv", "1,,1\n1,1,1\n"));
    folder.open_cells(file, COSTS).ends(2, &["column 2", "nan = \"wall\"", "fill = \"floor\""]);
    assert_eq!(folder.open_cells(file, &format!("{COSTS}\nfill = 'wall'")).rows(), ".#./...");
    let with_nan = "fill = 'floor'\nlegend = { '0-9' = { cost = 'symbol' }, nan = 'wall' }";
    for missing in ["", "nan", "NaN", "NA"] {
        let file = ("a.csv", format!("1,{missing},1\n1,1,1\n"));
        assert_eq!(folder.open_cells(file, with_nan).rows(), ".#./...", "{missing}");
    }
    assert_eq!(folder.open_cells(file, "").rows(), "#.#/###");
}

#[test]
fn decimal_commas_are_read_unless_they_may_mark_thousands() {
    let folder = Folder::new();
    for saved in ["1,5;2,5\n", "1,5\t2,5\n", "\"1,5\",\"2,5\"\n", "1,500;2,500\n"] {
        let answer = folder.ask(("a.csv", saved), COSTS, FROM_CORNER).json();
        assert_eq!(answer["grid"], json!([[0, 2.5]]), "{saved}");
    }
    folder.open_cells(("a.csv", "\"1,500\",2\n"), COSTS).ends(2, &["1.500", "1500"]);
}

#[test]
fn a_comment_is_skipped_and_a_row_is_not() {
    let folder = Folder::new();
    for saved in ["# x y\n0 1\n0 0\n", "# made\n# today\n0,1\n0,0\n# end\n", "# my maze\n.#\n..\n"]
    {
        assert_eq!(folder.open_cells(("a.txt", saved), "").quietly().rows(), ".#/..", "{saved}");
    }
    for saved in ["# x .\n. . .\n", "#ab\n...\n", "#DIV/0!,1\n0,0\n0,1\n", "0,0\n#N/A,\n"] {
        folder.open_cells(("a.txt", saved), "").ends(2, &["expected a symbol"]);
    }
    let shape = ("a.txt", "# 1 2\n1 9 1\n");
    for (keys, rows) in [
        ("format = 'numpy'", "..."),
        ("size = [1, 3]", "..."),
        ("format = 'csv'", "#../..."),
        ("size = [2, 3]", "#../..."),
    ] {
        assert_eq!(folder.open_cells(shape, &format!("{COSTS}\n{keys}")).rows(), rows, "{keys}");
    }
}

fn npy(dtype: &str, fortran: &str, shape: &str, data: &[u8]) -> (&'static str, Vec<u8>) {
    let header =
        format!("{{'descr': '{dtype}', 'fortran_order': {fortran}, 'shape': {shape}, }}\n");
    let len = (header.len() as u16).to_le_bytes();
    ("a.npy", [b"\x93NUMPY\x01\0", &len[..], header.as_bytes(), data].concat())
}

#[test]
fn a_binary_array_is_read_in_any_type_and_order() {
    let folder = Folder::new();
    for array in [
        npy("|u1", "False", "(2, 3)", &[0, 1, 1, 0, 0, 1]),
        npy("|i1", "True", "(2, 3)", &[0, 0, 1, 0, 1, 1]),
        npy(">i2", "False", "(2, 3)", [0, 1, 1, 0, 0, 1].map(i16::to_be_bytes).as_flattened()),
        npy(
            "<f4",
            "False",
            "(2, 3)",
            [0., 1., 1., 0., 0., 1.].map(f32::to_le_bytes).as_flattened(),
        ),
    ] {
        assert_eq!(folder.open_cells(array, "").quietly().rows(), ".##/..#");
    }
    let costs =
        npy("<f4", "False", "(1, 3)", [1., 0.1, f32::NAN].map(f32::to_le_bytes).as_flattened());
    let legend = "legend = { '0-9' = { cost = 'symbol' }, nan = 'wall' }";
    assert_eq!(folder.ask(costs, legend, FROM_CORNER).json()["grid"], json!([[0, 0.1, null]]));
    let cube = npy("|u1", "True", "(2, 1, 2)", &[0, 0, 1, 0]);
    assert_eq!(folder.open_cells(cube, "").json()["grid"], json!([[[0, null]], [[0, 0]]]));
    for (array, says) in [
        (npy("|b1", "False", "(1, 2)", &[0, 1]), "True = \"floor\", False = \"wall\""),
        (npy("<f8", "False", "(9, 9)", &[0; 8]), "cut short"),
        (npy("|u1", "False", "(2,)", &[0, 1]), "2 or 3"),
        (npy("|O", "False", "(1, 1)", &[0; 8]), "astype"),
    ] {
        folder.open_cells(array, "").ends(2, &[says]);
    }
    let hollow = npy("|u1", "False", "(8589934592, 8589934592, 0)", &[]);
    folder.open_cells(hollow, "").ends(3, &["past the limit"]);
}

#[test]
fn no_data_in_a_grid_is_a_wall_unless_the_legend_lists_it() {
    let folder = Folder::new();
    let grid = ("a.asc", "NCOLS 3\nNROWS 2\ncellsize 1\nNODATA_value 0\n1 0.0\n1 1 1 0\n");
    assert_eq!(folder.open_cells(grid, COSTS).quietly().rows(), ".#./..#");
    assert_eq!(folder.open_cells(grid, "legend = { 0 = 'floor', 1 = 'wall' }").rows(), "#.#/##.");
    folder.open_cells(("a.asc", "ncols 3\nnrows 2\n1 1 1\n"), COSTS).ends(2, &["2 rows of 3"]);
}

#[test]
fn the_legend_that_is_offered_for_tiled_reads_its_export() {
    let (folder, export) = (Folder::new(), ("a.csv", "-1,0,-1\n-2147483641,1073741830,-1\n"));
    let advice = folder.open_cells(export, "").ends(2, &["Tiled"]).err;
    let legend = advice.split('`').find(|part| part.starts_with("legend")).unwrap();
    assert_eq!(folder.open_cells(export, legend).quietly().rows(), ".#./##.");
}

#[test]
fn a_row_with_one_wall_leaves_the_blank_rows_beside_it() {
    let folder = Folder::new();
    for (saved, rows) in [(".#.\n # \n   \n", ".#./.#./..."), ("   \n # \n.#.\n", ".../.#./.#.")] {
        assert_eq!(folder.open_cells(("a.txt", saved), "legend.' ' = 'floor'").rows(), rows);
    }
    let tabs = ("a.tsv", ".\t#\t.\n\t#\t\n\t\t\n");
    assert_eq!(folder.open_cells(tabs, "size = 3").rows(), ".#./.#./...");
}

#[test]
fn what_only_looks_like_cells_or_a_comment_is_refused_with_its_cause() {
    let (folder, costs) = (Folder::new(), "legend.0-99.cost = 'symbol'\nfill = 'floor'");
    for (saved, cause) in [
        (",0,10,25\n5,1,9,1\n2.5,1,9,1\n", "format = \"pandas\""),
        ("#,1,2,3,4\n1,1,9,1,1\n2,1,9,1,1\n", "format = \"pandas\""),
        ("# 5 l0 1\n1 1 10 1\n", "may be a comment"),
        ("# Two layers\n0 1\n# New slice\n1 1\n", "not inside it"),
        ("1,5 2,5\n1,5 3,5\n", "decimal points"),
    ] {
        folder.open_cells(("a.txt", saved), costs).ends(2, &[cause]);
    }
    folder.open_cells(("a.txt", "###\n#\u{a0}#\n"), "legend.' ' = 'floor'").ends(2, &["U+00A0"]);
}
