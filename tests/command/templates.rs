//! What templates, expressions and a legend's symbols give in their less common uses.

use crate::Folder;

#[track_caller]
fn printed(board: &str, query: &str, text: &str) -> crate::Ran {
    let config =
        format!("board = {{ {board} }}\nquery = {{ {query} }}\noutput.text = '''{text}'''");
    Folder::new().with("a.toml", config).run("run a.toml")
}

#[test]
fn names_are_found_wherever_jinja_allows_them() {
    let path = "ask = 'path', piece = 'king', from = 'a1', to = 'c3'";
    for (text, expected) in [
        ("{{ cells[1:] | table(sep=',', none='-') }}", "2,2\n1,3\n"),
        ("{% set cost = cost + 1 %}{{ cost }}", "3\n"),
        ("{% raw %}{% set a = b | c %}{% endraw %}", "{% set a = b | c %}\n"),
        ("{{ cost }}\n", "2\n\n"),
    ] {
        assert_eq!(printed("size = 3", path, text).answered(), expected);
    }
}

#[test]
fn a_count_of_routes_is_a_number_or_refuses_to_be_one() {
    let routes = |side: u32, text| {
        printed(
            &format!("size = {side}"),
            &format!("ask = 'routes', piece = 'wazir', from = [1, 1], to = [{side}, {side}]"),
            text,
        )
    };
    assert_eq!(routes(40, "{{ routes * 2 }}").answered(), "54434029738398064031200\n");
    // C(200, 100)
    let digits = "90548514656103281165404177077484163874504589675413336841320";
    assert_eq!(
        routes(101, "{{ routes }} {{ routes | mod(1000) }}").answered(),
        format!("{digits} 320\n")
    );
    for text in ["{{ routes * 2 }}", "{{ routes | int }}"] {
        routes(101, text).ends(2, &["a.toml:3"]);
    }
}

#[test]
fn a_symbol_stands_for_its_own_cells() {
    let board = "map = 'a a b . 12', legend = { a = 'floor', b = 'floor', 1-99.cost = 'symbol' }, place.7 = 'd1'";
    for (on, count) in [("a", "2\n"), ("floor", "3\n"), ("12", "1\n"), ("7", "1\n")] {
        assert_eq!(
            printed(board, &format!("ask = 'safe', on = '{on}'"), "{{ count }}").answered(),
            count,
            "{on}"
        );
    }
}

#[test]
fn computed_decimals_are_exact_where_they_can_be() {
    let (board, query) = (
        "size = [1, 20], fill = 'x', legend.x.cost = '3 * 0.1'",
        "ask = 'distances', piece = 'wazir', from = 'a1', within = '10 / 3'",
    );
    assert_eq!(printed(board, query, "{{ count }} {{ max }}").answered(), "12 3.3\n");
}

#[test]
fn an_enemy_on_another_start_is_not_lifted() {
    let query = "ask = 'moves', piece = 'rook', side = 'white', from = ['a1', 'c1']";
    assert_eq!(
        printed("fen = 'R1r'", query, "{{ cells }} {{ captures }}").answered(),
        "[[1, 2]] [[1, 3]]\n"
    );
}

#[test]
fn an_unfit_strategy_is_refused_even_with_a_blocked_end() {
    let query = "ask = 'path', piece = 'king', to = 'c1', strategy = 'bfs'";
    printed("map = 'S.#x', legend.x.cost = 3", query, "{{ status }}")
        .ends(2, &["bfs does not fit"]);
}
