//! The boards that are made from a seed.

use serde_json::{Value, json};

use crate::support::{answer, refusal, rounds};

fn ask(board: &str, query: &str) -> Value {
    answer(&format!("board = {{ {board} }}\nquery = {{ piece = 'wazir', {query} }}"))
}

#[test]
fn side_steps_always_lead_far_from_the_start_to_the_goal() {
    for mut random in rounds(400) {
        let ([rows, cols], seed) =
            ([(); 2].map(|()| random.between(2, 30)), random.between(0, 999));
        let (number, share) = (random.between(1, 12), random.between(0, 10) as f64 / 10.0);
        let own = random.pick(&[
            format!("'maze', width = {number}, loops = {share}"),
            format!("'rooms', pitch = {}", number + 1),
            format!("'clutter', walls = {share}"),
            format!("'hills', cost = {number}"),
        ]);
        let board = format!("kind = {own}, size = [{rows}, {cols}], seed = {seed}");
        let steps = ask(&board, "ask = 'path'")["steps"].as_i64();
        assert!(steps >= Some(rows + cols - 2), "{board}");
    }
}

#[test]
fn the_parameters_mean_what_they_say() {
    for (size, loops) in [(21, 0), (20, 0), (21, 7)] {
        let graph = ask(&format!("kind = 'maze', size = {size}, loops = {loops}"), "ask = 'graph'");
        let [nodes, edges] = ["nodes", "edges"].map(|field| graph[field].as_i64().unwrap());
        assert_eq!((edges / 2 - nodes + 1, &graph["components"]), (loops, &json!(1)));
    }
    let open =
        ask("kind = 'clutter', size = 1000, walls = 0.3", "ask = 'graph', fields = ['nodes']");
    assert!((698_000..702_000).contains(&open["nodes"].as_i64().unwrap()));
    let dearest = ask("kind = 'hills', size = [1, 60], cost = 5", "ask = 'path', combine = 'max'");
    assert_eq!(dearest["cost"], 5);
}

#[test]
fn a_bad_parameter_is_located() {
    for (keys, words) in [
        ("kind = 'maze'", "size"),
        ("kind = 'maze', size = 0", "at least 1"),
        ("kind = 'maze', size = 20000", "limit"),
        ("kind = 'maze', size = 9, loops = 1.5", "loops"),
        ("kind = 'rooms', size = 9, pitch = 1", "at least 2"),
        ("kind = 'clutter', size = 9, walls = 30", "share"),
        ("kind = 'caves', size = 9", "hills"),
    ] {
        let error = refusal(&format!("board = {{ {keys} }}\nquery.ask = 'safe'")).to_string();
        assert!(error.contains(words) && error.contains("-->"), "{keys}: {error}");
    }
}
