//! The facing of a piece that has yet to move.

use serde_json::{Value, json};

use crate::support::answer;

fn cost(map: &str, hook: &str, query: &str) -> Value {
    let config = format!(
        "board.map = \"{map}\"\npieces.p = {{ moves = 'W', {hook} }}\n\
         [query]\nask = 'path'\npiece = 'p'\nfields = ['cost']\n{query}"
    );
    answer(&config)["cost"].clone()
}

#[test]
fn it_is_none_on_the_first_move_and_on_no_other() {
    for test in [
        "facing is none",
        "facing == none",
        "none == facing",
        "facing in [none]",
        "not (facing is not none)",
    ] {
        let when = format!("when = '{test}'");
        for strategy in
            ["auto", "bfs", "dijkstra", "astar"].map(|name| format!("strategy = '{name}'"))
        {
            assert_eq!(cost("SG", &when, &strategy), 1, "{test}");
            assert_eq!(cost("S.G", &when, &strategy), json!(null), "{test}");
        }
        assert_eq!(cost("SG", &when, "facing = 'right'"), json!(null), "{test}");
    }
    assert_eq!(cost("SG", "when = 'facing is not none'", ""), json!(null));
    assert_eq!(cost("S..G", "cost = '5 if facing is none else 1'", ""), 7);
    assert_eq!(cost("S..G", "cost = '0 if facing is none else 1'", ""), 2);
}

#[test]
fn the_first_move_still_assumes_the_direction_that_suits_it() {
    assert_eq!(cost("S.G", "when = 'move == facing'", ""), 2);
    assert_eq!(cost("S.\\n.G", "when = 'facing is none or turn == 90'", ""), 2);
    assert_eq!(cost("S.\\n.G", "when = 'facing is none or turn == 0'", ""), json!(null));
}
