//! `for` against the same queries written out, and a query's `place` against a board that has the tiles.

use serde_json::{Value, json};
use wazir::Registry;

use crate::oracle::{Ask, Tile, World};
use crate::support::{Random, Storage, refusal, rounds, run, with, with_queries};

/// What a query gives, without the item that it is for.
fn answers(board: &str, query: &Value) -> Option<Vec<Value>> {
    let mut answers = run(&Registry::standard(), &with_queries(board, [query])).ok()?;
    answers.iter_mut().for_each(|answer| drop(answer.as_object_mut().unwrap().remove("for")));
    Some(answers)
}

/// A query whose answer is the same under every optimal strategy.
fn random_query(random: &mut Random, world: &World) -> Value {
    let ask = Ask { unnamed: false, ..random.ask(world, 1) };
    match random.between(0, 3) {
        0 => with(&world.query("path", &ask), "fields", json!(["status", "cost"])),
        1 => world.query("routes", &ask),
        2 => world.query("distances", &Ask { to: Vec::new(), ..ask }),
        _ => world.query("moves", &Ask { to: Vec::new(), ..ask }),
    }
}

#[test]
fn each_item_is_answered_as_if_on_a_board_of_its_own() {
    let mut checked = 0;
    for mut random in rounds(400) {
        let world = random.world(9);
        let query = random_query(&mut random, &world);
        let cells = world.cells();
        let [starts, placed] = [(); 2].map(|()| random.several(1, 3, |random| random.pick(&cells)));
        let (name, tile) = random.pick(&[("wall", Tile::Wall), ("floor", Tile::FLOOR)]);
        let mut expected = Vec::new();
        for &start in &starts {
            for &cell in &placed {
                let mut changed = world.clone();
                changed.tiles.insert(cell, tile);
                let alone = with(&query, "from", world.json(start));
                expected.push(answers(&changed.config(Storage::Map), &alone));
            }
        }
        let Some(expected) = expected.into_iter().collect::<Option<Vec<_>>>() else { continue };
        let [starts, placed] =
            [starts, placed].map(|cells| Value::from_iter(cells.iter().map(|&c| world.json(c))));
        let mut looped =
            with(&query, "for", json!([format!("a in {starts}"), format!("b in {placed}")]));
        (looped["from"], looped["place"]) = (json!("a"), json!({ name: "b" }));
        let board = world.config(Storage::Map);
        let Some(found) = answers(&board, &looped) else {
            // Pieces that were never given a side make some queries ambiguous.
            assert!(refusal(&with_queries(&board, [&looped])).to_string().contains("attackers"));
            continue;
        };
        assert_eq!(found, expected.concat(), "{}", with_queries(&board, [&looped]));
        checked += 1;
    }
    assert!(checked > 200, "only {checked} were checked");
}

#[test]
fn a_piece_may_use_the_names_and_a_later_query_the_answers() {
    let config = "board.size = 8
        pieces.leaper = { rule = 'leap', by = ['a', 'b'] }
        [[query]]
        name = 'floods'
        for = ['a in range(1, 3)', 'b in range(a)']
        ask = 'distances'
        piece = 'leaper'
        from = 'a1'
        fields = ['count']
        [[query]]
        for = 'k in [f.a + f.b for f in floods if f.count == 64]'
        ask = 'distances'
        piece = 'wazir'
        from = 'a1'
        within = 'k'
        fields = ['count']";
    let answers = run(&Registry::standard(), config).unwrap();
    let counts = Vec::from_iter(answers.iter().map(|answer| answer["count"].as_i64().unwrap()));
    assert_eq!(counts, [64, 16, 64, 3, 10]);
    assert_eq!(answers[2]["for"], json!({"a": 2, "b": 1}));
}

#[test]
fn an_offset_that_comes_to_zero_is_no_move_however_it_is_written() {
    for by in ["[0, 'k']", "'[0, k]'"] {
        let config = format!(
            "board.size = 3\npieces.leaper = {{ rule = 'leap', by = {by} }}\n\
             query = {{ for = 'k in [0, 2]', ask = 'distances', piece = 'leaper', from = 'a1' }}"
        );
        let answers = run(&Registry::standard(), &config).unwrap();
        assert_eq!([&answers[0]["count"], &answers[1]["count"]], [1, 4], "{by}");
    }
}

#[test]
fn a_variable_may_use_the_names_only_in_their_own_query() {
    let query = "[[query]]\nask = 'distances'\npiece = 'W'\nfrom = [1, 1]\nfields = ['count']\n";
    let config = format!(
        "board.size = 3\nstate.fuel = {{ max = 'k', start = 'k' }}\n\
         {query}set.fuel = 'fuel - 1'\nfor = 'k in [1, 2]'\n{query}"
    );
    let answers = run(&Registry::standard(), &config).unwrap();
    let counts = Vec::from_iter(answers.iter().map(|answer| answer["count"].as_i64().unwrap()));
    assert_eq!(counts, [3, 6, 9]);
    let error = refusal(&(config + "set.fuel = 'fuel - 1'"));
    assert!(error.message().contains("`k`, which has no value here"), "{error}");
}

#[test]
fn mistakes_are_located() {
    let cases = [
        ("for = 'k in 5'", "", "list"),
        ("for = 'k of [1]'", "", "NAME in LIST"),
        ("for = []", "", "at least one"),
        ("for = ['k in [1]', 'k in [2]']", "", "twice"),
        ("for = ['a in [b]', 'b in [2]']", "", "no value here"),
        ("for = ['a in range(2000)', 'b in range(2000)']", "", "1000000 items"),
        (
            "for = 'k in [1]'\nname = 'q'",
            "input = { read = 'n', require = 'k > 0' }\noutput.text = '{{ n }}'",
            "no value here",
        ),
        ("for = 'n in [1]'", "let.n = 1", "[let]"),
        ("place = { lava = 'a1' }", "", "lava"),
        ("", "let.a = 'b'\nlet.b = 1", "b"),
    ];
    for (key, lets, words) in cases {
        let config = format!("board.size = 8\n{lets}\n[query]\nask = 'safe'\n{key}");
        let error = refusal(&config).to_string();
        assert!(error.contains(words) && error.contains("-->"), "{config}\n{error}");
    }
}
