//! `names` by direction: each name, replayed as a step, gives the path's next cell.

use serde_json::json;

use crate::support::{answer, refusal, rounds};

const NAMES: &str = "names = { up = '-1 0', down = '1 0', left = '0 -1', right = '0 1', \
    up-left = '-1 -1', up-right = '-1 1', down-left = '1 -1', down-right = '1 1' }";

#[test]
fn names_say_where_each_step_goes() {
    let mut steps = 0;
    for mut random in rounds(200) {
        let [rows, cols] = [(); 2].map(|()| random.pick(&[1, 2, 3, 7]));
        let wrap = random.pick(&["[]", "'rows'", "['rows', 'cols']"]);
        let moves = random.pick(&["'K'", "'W'", "'frF'", "'K', when = 'move != left'"]);
        let side = random.pick(&["white", "black"]);
        let config = format!(
            "board = {{ size = [{rows}, {cols}], wrap = {wrap} }}\n\
             pieces.p = {{ moves = {moves}, {NAMES} }}\n\
             query = {{ ask = 'path', piece = 'p', side = '{side}', from = [1, 1], to = [{rows}, {cols}] }}"
        );
        let path = answer(&config);
        let mut cell = [0i64, 0];
        for (index, name) in path["names"].as_array().unwrap().iter().enumerate() {
            let (down, right) = name.as_str().unwrap().split_once(' ').expect(&config);
            assert!(!moves.contains("when") || name != "0 -1", "{config}");
            cell[0] = (cell[0] + down.parse::<i64>().unwrap()).rem_euclid(rows);
            cell[1] = (cell[1] + right.parse::<i64>().unwrap()).rem_euclid(cols);
            assert_eq!(path["cells"][index + 1], json!([cell[0] + 1, cell[1] + 1]), "{config}");
            steps += 1;
        }
    }
    assert!(steps > 200);
}

#[test]
fn the_innermost_name_wins() {
    let path = answer(
        "board.size = [2, 4]\n\
         pieces.inner = { moves = 'bW', names = { down = 'inner' } }\n\
         pieces.outer.moves = ['inner', 'rW', { rule = 'leap', by = [0, 2], name = 'own' }]\n\
         pieces.outer.names = { down = 'D', right = 'R' }\n\
         query = { ask = 'path', piece = 'outer', from = [1, 1], to = [2, 4], ties = 'first' }",
    );
    assert_eq!(path["names"], json!(["inner", "R", "own"]));
}

#[test]
fn directions_must_exist() {
    let config = |lattice: &str, direction: &str| {
        format!(
            "board = {{ size = 3, lattice = '{lattice}' }}\n\
             pieces.p = {{ moves = 'wazir', names = {{ {direction} = 'U' }} }}\n\
             query = {{ ask = 'moves', piece = 'p', from = [1, 1] }}"
        )
    };
    assert!(refusal(&config("hex", "up")).message().contains("hex board has no up"));
    assert!(refusal(&config("square", "north")).message().contains("unknown direction"));
}
