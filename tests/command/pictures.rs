//! What a picture shows of the ends, the state, the tiles and the moves. On these small boards a cell is
//! 48 pixels wide, so the centre of the first is at 24, 24.

use std::collections::BTreeSet;
use std::fs;
use std::io::Cursor;

use wazir::{Cell, Mover, Piece, Shape, Tile, World};

use crate::Folder;

const BLUE: u32 = 0x0072b2;
const GREEN: u32 = 0x007f5c;
const ORANGE: u32 = 0xc65100;
const AMBER: u32 = 0x8a5a00;
const FLOOR: u32 = 0xf7f5ef;

/// The text in a terminal, and the SVG.
fn drawn(config: &str) -> (String, String) {
    let folder = Folder::new();
    let text = folder.with("a.toml", config).run("run a.toml --picture a.svg").answered();
    (text, fs::read_to_string(folder.0.path().join("a.svg")).unwrap())
}

/// The colour of the pixel at each x and y of the PNG.
fn painted(config: &str) -> impl Fn(usize, usize) -> u32 + use<> {
    let folder = Folder::new();
    folder.with("a.toml", config).run("run a.toml --picture a.png").answered();
    let mut decoder =
        png::Decoder::new(Cursor::new(fs::read(folder.0.path().join("a.png")).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    move |x, y| {
        bytes[3 * (y * width + x)..][..3].iter().fold(0, |all, &part| all << 8 | u32::from(part))
    }
}

/// Where `text` is written in the SVG, as the x of each place.
fn places<'a>(svg: &'a str, text: &str) -> Vec<&'a str> {
    let lines = svg.lines().filter(|line| line.ends_with(&format!(">{text}</text>")));
    lines.filter_map(|line| line.split('"').nth(1)).collect()
}

#[test]
fn a_path_that_may_end_anywhere_marks_the_goal_that_it_reached() {
    let config = |to| {
        format!(
            "state.seen = {{ cells = 'o' }}
        board = {{ map = 'S.o.', legend.o.set.seen = 'seen + there' }}
        query = {{ ask = 'path', piece = 'wazir', to = {to}, until = 'seen.full' }}"
        )
    };
    let (text, svg) = drawn(&config("'anywhere'"));
    assert!(text.contains("1   S  1  G  .\n") && text.contains("to anywhere: cost 2"), "{text}");
    // The second is in the key.
    assert_eq!(places(&svg, "G"), ["120", "12"]);
    let (text, _) = drawn(&config("[[1, 2], [1, 3], [1, 4]]"));
    assert!(text.contains("1   S  1  G  G\n"), "{text}");
}

#[test]
fn a_cell_variable_is_drawn_where_it_starts_and_where_it_ends() {
    let config = |map| {
        format!(
        "state.box = {{ cell = 'B' }}
        board = {{ map = '{map}', legend = {{ B = 'floor', T = 'floor' }} }}
        pieces.pusher = [
          {{ moves = 'W', when = 'there != box' }},
          {{ moves = 'W', when = 'there == box and (box + move).open', set.box = 'box + move' }},
        ]
        query = {{ ask = 'path', piece = 'pusher', to = 'anywhere', until = \"box.symbol == 'T'\" }}"
    )
    };
    let (text, svg) = drawn(&config("SB.T"));
    assert!(
        text.contains("at the start: box = [1, 2]\nstate at the end: box = [1, 4]\n"),
        "{text}"
    );
    assert_eq!(places(&svg, "box")[..2], ["168", "72"]);
    assert_eq!(places(&svg, "T").len(), 1);
    let pixel = painted(&config("SB.T"));
    assert_eq!([72, 120, 168].map(|x| pixel(x, 3)), [AMBER, FLOOR, AMBER]);

    let (text, svg) = drawn(&config("TSB."));
    assert!(text.contains("unreachable") && !svg.contains("box at the end"), "{text}");
    assert_eq!(places(&svg, "box")[0], "120");
}

#[test]
fn the_numbers_that_the_rules_read_are_written_in_their_cells() {
    let (_, svg) = drawn(
        "board = { map = '789', legend.'7-9' = 'floor' }
        pieces.climber = { moves = 'W', when = 'there.value > here.value' }
        query = { ask = 'path', piece = 'climber', from = [1, 1], to = [1, 3] }",
    );
    assert_eq!([places(&svg, "8"), places(&svg, "9")], [["51.4"], ["99.4"]]);
    let (_, svg) = drawn(
        "board.size = [1, 3]
        pieces.flame = { moves = 'W', cost = 50 }
        pieces.runner = { moves = 'W', before = 'fire[there]' }
        query = [
          { name = 'fire', ask = 'distances', piece = 'flame', from = [1, 1] },
          { ask = 'path', piece = 'runner', from = [1, 2], to = [1, 3] },
        ]",
    );
    assert!(svg.contains("its cost in fire") && places(&svg, "100").contains(&"99.4"), "{svg}");
}

#[test]
fn the_walls_of_a_border_are_no_goals() {
    let (text, _) = drawn(
        "board.map = \"###\\n#S.\\n###\"\nquery = { ask = 'path', piece = 'wazir', to = 'border' }",
    );
    assert!(text.contains("1   #  #  #\n2   #  S  G\n"), "{text}");
}

#[test]
fn each_kind_of_tile_has_its_own_colour_in_a_png() {
    let pixel = painted(
        r#"state.keys = { symbols = "a-b" }
        query = { ask = "path", piece = "wazir" }
        [board]
        map = "abAB<>pq.#SG"
        legend.a-b.set.keys = "keys + there.symbol"
        legend.A-B.when = "there.symbol | lower in keys"
        legend."<".when = "move == left"
        legend.">".when = "move == right"
        legend.p-q.portal = true"#,
    );
    assert_eq!(BTreeSet::from_iter((0..10).map(|col| pixel(48 * col + 1, 1))).len(), 10);
}

#[test]
fn a_path_that_doubles_back_has_a_lane_and_an_arrow_each_way() {
    let pixel = painted(
        "state.seen = { cells = 'o' }
        board = { map = 'S.o', legend.o.set.seen = 'seen + there' }
        query = { ask = 'path', piece = 'rook', to = [1, 1], until = 'seen.full' }",
    );
    // Each way keeps to its right, and its outer barb is near its end.
    assert_eq!([17, 24, 30].map(|y| pixel(72, y)), [BLUE, FLOOR, BLUE]);
    assert_eq!([pixel(94, 35), pixel(49, 12)], [BLUE, BLUE]);
    assert_eq!([pixel(94, 12), pixel(49, 35)], [FLOOR, FLOOR]);
}

#[test]
fn a_goal_on_the_start_shows_at_every_size() {
    let on_start = |size| {
        painted(&format!(
            "board.size = [1, {size}]\nquery = {{ ask = 'path', piece = 'wazir', from = [1, 1], to = [1, 1] }}"
        ))
    };
    let large = on_start(2);
    assert_eq!([large(24, 24), large(39, 24)], [GREEN, ORANGE]);
    assert_eq!(on_start(1000)(0, 0), 0xffdd00);
}

#[test]
fn the_key_gives_each_meaning_once() {
    let (text, svg) = drawn(
        "board = { map = 'SabcxyG', legend = { a-c.portal = true, x.cost = 2, y.cost = 2 } }
        query = { ask = 'moves', piece = 'wazir', from = [1, 7] }",
    );
    assert!(text.contains("a b c portal") && text.matches("portal").count() == 1, "{text}");
    assert_eq!([places(&svg, "portal").len(), places(&svg, "cost 2").len()], [1, 1]);
}

#[test]
fn a_bent_move_turns_where_its_legs_meet() {
    // A step from [1, 1] to [2, 2], and a slide along the row to [2, 5].
    let bend = "L72 72L";
    let config =
        |ask| format!("board.size = [2, 5]\nquery = {{ piece = '[F?R]', from = [1, 1], {ask} }}");
    let path = config("ask = 'path', to = [2, 5]");
    assert!(drawn(&path).1.contains(bend) && drawn(&config("ask = 'moves'")).1.contains(bend));
    let pixel = painted(&path);
    assert_eq!([pixel(72, 72), pixel(120, 47)], [BLUE, FLOOR]);

    let world = World::from_fn(Shape::square(2, 5), |_| Tile::FLOOR).unwrap();
    let mut gryphon = Mover::new(&Piece::named("[F?R]").unwrap());
    let path = gryphon.path(&world, Cell::new(0, 0), Cell::new(1, 4)).unwrap();
    assert!(wazir::svg::answer(&world, &path).unwrap().contains(bend));
}

#[test]
fn a_flow_field_points_towards_its_goal() {
    let shafts = ["M38.4 24L47.2 24", "M105.6 24L96.8 24"];
    for strategy in ["bfs-bits", "dijkstra"] {
        let config = format!(
            "board.size = [1, 3]
            query = {{ ask = 'distances', piece = 'wazir', toward = [1, 2], strategy = '{strategy}' }}"
        );
        let (svg, pixel) = (drawn(&config).1, painted(&config));
        assert!(shafts.iter().all(|shaft| svg.contains(shaft)), "{svg}");
        // The barbs of the first cell's arrow are at its right end.
        assert!(pixel(30, 19) != pixel(1, 1) && pixel(14, 19) == pixel(1, 1));
    }
    let world = World::from_fn(Shape::square(1, 3), |_| Tile::FLOOR).unwrap();
    let field = Mover::new(&Piece::named("wazir").unwrap()).toward(&world, &[Cell::new(0, 1)]);
    let svg = wazir::svg::flow_field(&world, &field.unwrap()).unwrap();
    assert!(shafts.iter().all(|shaft| svg.contains(shaft)), "{svg}");
}

#[test]
fn a_board_of_files_and_ranks_is_chequered_with_a1_dark() {
    let config = |cell| {
        format!(
            "board.size = [2, 3]\nquery = {{ ask = 'path', piece = 'king', from = {cell}, to = {cell} }}"
        )
    };
    let (chess, plain) = (painted(&config("'c2'")), painted(&config("[1, 3]")));
    let a1 = chess(1, 49);
    assert!(a1 < FLOOR && drawn(&config("'c2'")).1.contains(&format!("#{a1:06x}")));
    assert_eq!([chess(49, 1), chess(1, 1), chess(49, 49), plain(1, 49)], [a1, FLOOR, FLOOR, FLOOR]);
}

#[test]
fn too_large_a_png_is_refused_before_any_query_is_answered() {
    let query = "[[query]]\nask = 'path'\npiece = 'king'\nfrom = [1, 1]\nto = [2, 2]\n";
    let folder = Folder::new();
    folder.with("a.toml", format!("board.size = 4096\n{}", query.repeat(16)));
    let ran = folder.run_capped("run a.toml --picture a.png").ends(3, &["pixels in a PNG", "SVG"]);
    assert!(ran.out.is_empty() && !folder.0.path().join("a.png").exists());
}
