//! `wazir gen`: every input that it prints is valid, and has an answer.

use std::collections::BTreeSet;

use crate::judge::LABYRINTH;
use crate::{Folder, bundled_problems};

const SHAPES: [&str; 5] = ["random", "open", "maze", "snake", "rooms"];

/// An input, once it has been validated and solved; and its answer.
#[track_caller]
fn generate(folder: &Folder, problem: &str, args: &str) -> (String, String) {
    let input = folder.run(&format!("gen {problem} {args}")).quietly().answered();
    folder.with("1.in", &input).run(&format!("validate {problem} 1.in")).answered();
    (input, folder.run(&format!("solve {problem} 1.in")).quietly().answered())
}

/// A path problem with this [input], and these other keys of [board].
fn problem(input: &str, board: &str) -> Folder {
    let ends = if input.contains("start:") || input.contains("S = 1") {
        ""
    } else {
        "from = [1, 1]\nto = [1, 1]"
    };
    let folder = Folder::new();
    folder.with("p.toml", format!(
        "[input]\n{input}\n[board]\n{board}\n[query]\nname = 'way'\nask = 'path'\npiece = 'wazir'\n{ends}\n\
         [output]\ntext = '{{{{ cost }}}}'\nelse = '-1'"
    ));
    folder
}

#[test]
fn every_bundled_problem_has_inputs_of_every_size_and_shape() {
    let folder = Folder::new();
    for (index, (name, _)) in bundled_problems().enumerate() {
        for shape in SHAPES {
            generate(&folder, &name, &format!("--shape {shape} --size small"));
            generate(&folder, &name, &format!("--shape {shape} --size medium"));
        }
        // The largest take long, so each problem has one shape of them.
        generate(&folder, &name, &format!("--shape {} --size max", SHAPES[index % 5]));
    }
}

#[test]
fn a_seed_gives_the_same_bytes_and_others_give_other_answers() {
    let folder = Folder::new();
    folder.with("p.toml", LABYRINTH);
    let of_seed = |seed| generate(&folder, "p.toml", &format!("--seed {seed}"));
    assert_eq!(of_seed(7), of_seed(7));
    let answers: Vec<_> = (0..30).map(|seed| of_seed(seed).1).collect();
    assert!(answers.iter().collect::<BTreeSet<_>>().len() > 15, "{answers:?}");
    assert!(
        (1..12).contains(&answers.iter().filter(|answer| *answer == "NO\n").count()),
        "{answers:?}"
    );
}

#[test]
fn sizes_shapes_and_settings_are_kept_to() {
    let folder = Folder::new();
    folder.with("p.toml", LABYRINTH);
    assert!(generate(&folder, "p.toml", "--size max").0.starts_with("1000 1000\n"));
    assert!(!generate(&folder, "p.toml", "--size medium --shape open").0.contains('#'));
    // Five corridors of nine cells, and the four gaps between them.
    assert!(
        generate(&folder, "p.toml", "--shape snake --set h=9 --set w=9").1.starts_with("YES\n48\n")
    );
    for seed in 0..8 {
        assert_ne!(
            generate(&folder, "p.toml", &format!("--shape maze --size medium --seed {seed}")).1,
            "NO\n"
        );
    }
    assert!(generate(&folder, "crazy-king", "--set cases=7").0.starts_with("7\n"));
    // The sides grow to make room.
    assert!(generate(&folder, "break-k-walls", "--set k=1500").0.contains(" 1500\n"));
}

#[test]
fn a_requirement_that_chance_seldom_meets_is_repaired_towards() {
    let board = "size = ['h', 'w']";
    let sized = "read = 'h w k; start:cell; goal:cell; map:chars'\nsymbols = { '.' = 'any', '#' = 'any' }\n\
        bounds = { h = [1, 300], w = [1, 300], k = [0, 1e9] }";
    for require in [
        "at(1, 1).open and at(1, w).open and at(h, 1).open and at(h, w).open and not at(2, 2).open",
        "map[0][0] == '#' and map[-1][-1] == '#' and map[start[0] - 1][start[1] - 1] == '.'",
        "distinct(start, goal, at(1, 1)) and start.open and goal.open",
        "h == 2 * w + 1 and k == 1000 * h + 17",
        "h % 2 == 1 and w % 7 == 3",
        "start.row == h and goal == at(1, w)",
        "cells('#') | length == k",
        "cells('#') | length == 5",
        "way.status == 'found' and way.cost > 2",
        "here.open or (here.row + here.col) % 2 == 0",
    ] {
        let folder = problem(&format!("{sized}\nrequire = \"{require}\""), board);
        for (seed, size) in ["small", "small", "medium", "max"].into_iter().enumerate() {
            println!("{require}: {size}");
            let (input, _) = generate(&folder, "p.toml", &format!("--size {size} --seed {seed}"));
            assert!(size != "max" || input.len() > 40_000, "{require}: {} bytes", input.len());
        }
    }
    let area = "read = 'h w; map:chars'\nsymbols = { '.' = 'any' }\nbounds = { h = [1, 1e5], w = [1, 1e5] }\nrequire = 'h * w <= 1000000'";
    assert!(generate(&problem(area, board), "p.toml", "--size max").0.len() > 900_000);
}

#[test]
fn distinct_cells_fill_a_board_or_are_given_a_larger_one() {
    let input = "read = 'h w k; r c; wall:cell*k'\nrequire = 'distinct(at(r, c), at(1, 1), wall)'\n\
        bounds = { h = [1, 1e9], w = [1, 1e9], k = [0, 1e5], r = [1, 'h'], c = [1, 'w'] }";
    for settings in ["h=10,w=10,k=98", "h=6,k=500", "k=20000"] {
        generate(&problem(input, "size = ['h', 'w']"), "p.toml", &format!("--set {settings}"));
    }
}

#[test]
fn the_sides_of_the_largest_input_give_way_last() {
    let input = "read = 'h w k'\nbounds = { h = [1, 20], w = [1, 20], k = [0, 20] }\nrequire = 'k >= h + w'";
    let folder = problem(input, "size = ['h', 'w']");
    let inputs =
        (0..9).map(|seed| generate(&folder, "p.toml", &format!("--size max --seed {seed}")).0);
    assert!(inputs.filter(|input| input == "10 10 20\n").count() > 4);
}

#[test]
fn every_type_of_item_can_be_drawn() {
    for (input, board) in [
        (
            "read = 'n; xs*n; k'\nbounds = { n = [0, 500], xs = [1, 'n'], k = [-5, 5] }\nrequire = 'distinct(xs)'",
            "size = 8",
        ),
        (
            "read = 'n k; wall:cell*k; start:cell goal:cell'\nbounds = { n = [2, 30], k = [0, 'n * n - 2'] }\nrequire = 'distinct(wall, start, goal)'",
            "size = 'n'",
        ),
        (
            "read = 'k; start:square goal:square wall:square*k'\nbounds.k = [0, 20]\nrequire = 'distinct(start, wall)'",
            "size = 9",
        ),
        ("read = 'lo hi'\nbounds = { lo = [1, 'hi'], hi = ['lo', 9] }", "size = 8"),
        (
            "cases = 'eof'\nread = 'map:chars'\nsymbols = { '.' = 'any', '#' = [0, 3], S = 1, G = [1, 2] }",
            "",
        ),
        (
            "cases = 'count'\nread = 'map:fen; start:square goal:square'\nsymbols = { '.' = 'any', K = 1, p = [0, 8] }",
            "",
        ),
        (
            "read = 'n; map:chars'\nbounds.n = [2, 9]\nsymbols = { ' ' = 'any', '#' = 'n', S = 1, G = 1 }",
            "size = 'n'\nlegend = { ' ' = 'floor' }",
        ),
        (
            "read = 'n; map:tokens'\nbounds.n = [1, 9]\nsymbols = { '-5-5' = 'any', '7' = [1, 'any'] }",
            "size = 'n + 1'\nlegend = 'numbers'",
        ),
        (
            "cases = { until = '0' }\nread = 'n; army:piece*n'\nbounds.n = [0, 9]",
            "size = 5\nlegend = 'chess'",
        ),
        ("read = 'start:cell goal:cell'", "size = 'unbounded'"),
        (
            "read = 'n; start:cell goal:cell; map:tokens'\nbounds.n = [1, 9]\nsymbols = { 0 = 'any', 1 = 'any' }",
            "size = ['n', 2, 3]\norigin = 0\nlegend = { 0 = 'floor', 1 = 'wall' }",
        ),
    ] {
        let folder = problem(input, board);
        for (seed, size) in ["small", "small", "small", "medium", "max"].into_iter().enumerate() {
            println!("{input}: {size}");
            generate(&folder, "p.toml", &format!("--size {size} --seed {seed}"));
        }
    }
}

#[test]
fn what_cannot_be_drawn_is_named() {
    let folder = Folder::new();
    let refusal = |old: &str, new: &str, args: &str| {
        folder.with("p.toml", LABYRINTH.replace(old, new)).run(&format!("gen p.toml {args}"))
    };
    refusal(", w = [1, 1000]", "", "--seed 1")
        .ends(2, &["`w` needs both a least and a greatest", "bounds"]);
    refusal("symbols =", "# ", "--seed 1").ends(2, &["no `symbols`"]);
    refusal("h * w >= 2", "h > 2 and h < 2", "--size max")
        .ends(2, &["no valid input", "does not hold"]);
    refusal("h * w >= 2", "at(0, 0).symbol == 'A'", "--seed 1")
        .ends(2, &["`at(0, 0).symbol == 'A'`"]);
    refusal("A = 1", "A = 2000000", "--seed 1").ends(2, &["the number of `A`"]);
    refusal("", "", "--set h=1001").ends(2, &["`h` is 1001, but must be from 1 to 1000"]);
    refusal("", "", "--set map=1").ends(2, &["--set", "unknown integer `map`"]);
    refusal("1000]", "100000]", "--size max").ends(3, &["bound the area"]);
    refusal(", B = 1", "", "--seed 1").ends(2, &["has no answer", "no goal"]);
}
