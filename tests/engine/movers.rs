//! Bent moves, a piece's own terrain and size, `halt` and `toward`: the cases that no random world has.

use serde_json::json;
use wazir::{Cost, ErrorKind, Move, Node, Registry, Result, Space};

use crate::support::{answer, refusal};

#[test]
fn brackets_are_bent_rules() {
    let moves = |piece: &str| {
        answer(&format!(
            "board = {{ size = 9, place.wall = ['d5', 'f7', 'h4', 'c3'] }}\npieces.it = {piece}\n\
             query = {{ ask = 'moves', piece = 'it', from = 'e5' }}"
        ))
    };
    for (brackets, same) in [
        ("[F?R]", "{ rule = 'bent', legs = ['F', 'R'], angle = 45 }"),
        ("[W-F]", "'nN'"),
        ("[N?B]", "{ rule = 'bent', legs = ['knight', 'bishop'], angle = 18 }"),
        ("[W?W?W]", "'R3'"),
        (
            "[fW-W?F]bW",
            "[{ rule = 'bent', legs = ['fW', 'fW', 'fF'], symmetry = 'none', when = 'move != up' }, 'bW']",
        ),
        ("c[F?R]mW", "'W'"),
    ] {
        assert_eq!(moves(&format!("'{brackets}'")), moves(same), "{brackets}");
    }
}

/// A limit of a few times the cells shows that a search is linear.
#[test]
fn bent_riders_and_sliders_are_linear_both_ways() {
    for piece in ["'[F?R]'", "{ rule = 'bent', legs = ['R', 'R'], angle = 90 }", "'fRrRbWlW'"] {
        for (ends, terrain) in
            [("from", ""), ("toward", ", terrain.floor = 2"), ("toward", ", size = 2")]
        {
            let config = format!(
                "board = {{ size = 300, legend.x.cost = 3, place.x = [[9, 9], [200, 7]] }}\npieces.it = {{ moves = [{piece}]{terrain} }}\n\
                 query = {{ ask = 'distances', piece = 'it', {ends} = [5, 5], fields = ['unreached'], limit = 3_000_000 }}"
            );
            assert_eq!(answer(&config)["unreached"], 0, "{config}");
        }
    }
}

#[test]
fn terrain_replaces_tiles_but_not_their_symbols() {
    let cost = |legend: &str, map: &str, piece: &str| {
        answer(&format!(
            "board = {{ map = '{map}', legend = {{ {legend} }} }}\npieces.it = {{ moves = 'W', {piece} }}\n\
             pieces.same = 'it'\nquery = {{ ask = 'path', piece = 'same' }}"
        ))["cost"]
            .clone()
    };
    let door = "D.when = 'false'";
    assert_eq!(cost(door, "SDG", "terrain.D = 'floor'"), 2);
    assert_eq!(cost(door, "SDG", "terrain.floor = 2"), json!(null));
    assert_eq!(cost("D = 'wall'", "SDG", "terrain.D = { cost = '5 * (move == right)' }"), 6);
    assert_eq!(
        cost("a-c = 'wall'", "SabG", "terrain = { wall = 9, a-c = 2, b = 'sqrt2' }")
            .as_f64()
            .unwrap()
            .floor(),
        4.0
    );
    assert_eq!(cost("a = 'wall'", "SaG", "terrain.a = 2, cost = \"1 + (there.symbol == 'a')\""), 5);
    assert_eq!(cost("1-999 = 'wall'", "S 12 500 G", "terrain = { 1-999 = 'symbol', 500 = 1 }"), 14);
    assert_eq!(cost("o = 'floor'", "So#oG", "terrain.o.portal = true"), 3);
    assert_eq!(
        cost(
            "x = 'wall'",
            "SxG",
            "terrain.x = 'floor', when = '(there + right).open or there.col == 3'"
        ),
        2
    );
}

#[test]
fn a_large_piece_does_not_capture_what_is_floor_to_it() {
    for (symbol, range) in [("x", "x-z"), ("15", "10-99")] {
        let config = format!(
            "board.map = \"S . {symbol}\\n. . p\"\n\
             board.legend.p = {{ piece = 'pawn', side = 'black' }}\n\
             board.legend.'{range}' = {{ piece = 'pawn', side = 'black' }}\n\
             pieces.it = {{ moves = 'K', size = 2, terrain.'{range}' = 'floor' }}\n\
             query = {{ ask = 'moves', piece = 'it' }}"
        );
        assert_eq!(answer(&config)["captures"], json!([[2, 3]]), "{config}");
    }
}

#[test]
fn a_size_holds_on_boards_too_large_to_allocate() {
    for size in ["'unbounded'", "1_000_000"] {
        let config = format!(
            "board = {{ size = {size}, place.wall = [[3, 3]] }}\npieces.it = {{ moves = 'W', size = 2 }}\n\
             query = {{ ask = 'path', piece = 'it', from = [2, 1], to = [2, 4] }}"
        );
        assert_eq!(answer(&config)["cost"], 5);
    }
    let corner = "board.size = 1_000_000\npieces.it = { moves = 'K', size = 2 }\n\
        query = { ask = 'moves', piece = 'it', from = [999_999, 999_999] }";
    assert_eq!(answer(corner)["cells"].as_array().unwrap().len(), 3);
}

#[test]
fn what_has_no_meaning_is_refused_by_name() {
    let path = "ask = 'path', piece = 'it'";
    let toward = "ask = 'distances', piece = 'it', toward = 'G'";
    let bent = |keys: &str| format!("{{ rule = 'bent', {keys} }}");
    for (legend, piece, query, says) in [
        ("'floor'", bent("legs = ['F']").as_str(), path, "at least two legs"),
        ("'floor'", &bent("legs = ['F', 'pR']"), path, "leaps and slides"),
        ("'floor'", &bent("legs = ['F', 'octile']"), path, "a leg cannot have a cost"),
        ("'floor'", &bent("legs = ['F', 'R'], angle = 90"), path, "[45, 135]"),
        ("'floor'", &bent("legs = ['F', 'R'], angle = 270"), path, "0 to 180"),
        ("'floor'", &bent("legs = ['F', 'it']"), path, "contains itself"),
        ("'floor'", &bent("legs = ['F', 'R'], end = 'any'"), path, "`ends`"),
        ("'floor'", "[{ moves = 'W', size = 2 }, 'N']", path, "outermost"),
        ("'floor'", "['big', 'N']", path, "outermost"),
        ("'floor'", "{ moves = 'W', size = 0 }", path, "at least 1"),
        ("'floor'", "{ moves = 'W', terrain.z = 2 }", path, "friend or enemy"),
        ("'floor'", "{ moves = 'W', terrain.a.piece = 'W' }", path, "cannot make a tile a piece"),
        ("'floor'", "{ moves = 'W', terrain.a = -1 }", path, "negative"),
        ("'floor'", "{ moves = 'W', terrain.a = 'wal' }", path, "did you mean `wall`"),
        ("'floor'", "{ rule = 'leap', by = [0, 1], size = 2 }", path, "beside its `moves`"),
        ("{ when = 'move == up' }", "'big'", path, "tiles that have hooks"),
        ("'big'", "'W'", "ask = 'attacks'", "cannot attack"),
        ("'floor'", "{ moves = 'W', when = 'turn == 0' }", toward, "`toward` cannot have state"),
        ("'floor'", "{ moves = 'W', before = 3 }", toward, "`toward` cannot have `before`"),
        ("'floor'", "'W'", &format!("{toward}, from = 'S'"), "only one"),
    ] {
        let config = format!(
            "board = {{ map = \"S.a.\\n..G.\\n....\", legend.a = {legend} }}\n\
             pieces = {{ it = {piece}, big = {{ moves = 'W', size = 2 }} }}\nquery = {{ {query} }}"
        );
        let error = refusal(&config);
        assert!(error.to_string().contains(says) && error.line().is_some(), "{error}\n{config}");
    }
}

/// Numbers joined by doubling and by adding one. With a `count`, it may claim too few of them.
struct Numbers {
    count: Option<usize>,
}

impl Space for Numbers {
    fn successors(&self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
        moves.extend([node.id() + 1, 2 * node.id()].map(|id| Move::new(Node::new(id), Cost::ONE)));
        Ok(())
    }

    fn has_predecessors(&self) -> bool {
        true
    }

    /// These are untrue.
    fn predecessors(&self, _: Node, moves: &mut Vec<Move>) -> Result<()> {
        moves.push(Move::new(Node::new(4), Cost::ONE));
        Ok(())
    }

    fn node_count(&self) -> Option<usize> {
        self.count
    }

    fn equal_cost(&self) -> Option<Cost> {
        Some(Cost::ONE)
    }
}

#[test]
fn a_finder_floods_and_stops_where_it_is_told() {
    let (finder, three) = (|name| Registry::standard().finder(name).unwrap(), [Node::new(3)]);
    let (endless, short) = (Numbers { count: None }, Numbers { count: Some(20) });
    let near = finder("auto").distances(&endless, &three, Some(Cost::new(2))).unwrap();
    let near: Vec<_> = near.to_vec().iter().map(|(node, cost)| (node.id(), cost.ticks())).collect();
    assert_eq!(near, [(3, 0), (4, 1), (5, 2), (6, 1), (7, 2), (8, 2), (12, 2)]);
    for name in ["auto", "bfs", "astar", "pathfinding-astar"] {
        let route = finder(name)
            .route_until(&endless, &three, |node| node.id() % 25 == 0)
            .unwrap()
            .unwrap();
        assert_eq!((route.cost, route.nodes.last()), (Cost::new(4), Some(&Node::new(25))));
        assert!(
            finder(name)
                .route_until(&short, &three, |_| false)
                .unwrap_err()
                .message()
                .contains("node_count")
        );
    }
    let stopped = finder("bfs").limit(50).distances(&endless, &three, None);
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Stopped);
    let untrue = finder("bfs-bidirectional").route(&endless, &three, &[Node::new(99)]);
    assert!(untrue.unwrap_err().message().contains("does not have"));
}
