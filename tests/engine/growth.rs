//! Questions whose work must not grow faster than what they touch, and the short cuts that see to it.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use wazir::Registry;

use crate::support::{Random, answer, refusal, rounds, run};

fn chain(terms: i64, join: &str, term: impl Fn(i64) -> String) -> String {
    (0..terms).map(term).collect::<Vec<_>>().join(join)
}

fn one_step(when: &str) -> String {
    format!(
        "state.t = {{ max = 1 }}\nboard.size = 2\npieces.a = {{ moves = 'W', set.t = 't + 1', when = '{when}' }}\n\
         query = {{ ask = 'path', piece = 'a', from = [1, 1], to = [1, 2] }}"
    )
}

#[test]
fn a_long_chain_of_terms_that_may_fail_is_answered() {
    let all = chain(150, " and ", |n| format!("there.col != [{}, {}][t + 1]", n + 3, n + 4));
    assert_eq!(answer(&one_step(&all))["cost"], 1);
    let any = chain(150, " or ", |n| format!("there.col == [0, {}][t + 1]", 151 - n));
    assert_eq!(answer(&one_step(&any))["cost"], 1);
}

/// `and` and `or` give one of their numbers, which takes so many branches that these are run on demand.
#[test]
fn a_long_chain_of_numbers_has_its_value_or_its_fault() {
    for mut random in rounds(40) {
        let is_and = random.percent(50);
        let (mut terms, mut values) = (Vec::new(), Vec::new());
        for _ in 0..150 {
            let decides = random.percent(1);
            let number = if decides == is_and { 0 } else { random.between(2, 9) };
            let index = if random.between(0, 300) == 0 { 2 } else { 1 };
            terms.push(format!("[7, {number}, 5][3 * t + 2 * {index} - 1]"));
            values.push((index == 1).then_some(number));
        }
        let is_last = |value: &Option<i64>| value.is_none_or(|value| (value == 0) == is_and);
        let value = values.iter().copied().find(is_last).unwrap_or(values[149]);
        let text = terms.join(if is_and { " and " } else { " or " });
        let config = one_step(&format!("there.col == 2 and ({text}) == {}", value.unwrap_or(0)));
        match value {
            Some(_) => assert_eq!(answer(&config)["cost"], 1, "{config}"),
            None => assert!(refusal(&config).message().contains("out of range"), "{config}"),
        }
    }
}

#[test]
fn a_large_piece_takes_one_step_on_a_large_board() {
    let walls: Vec<_> = (1..=3000).map(|n| [100 + n % 150 * 130, 100 + n / 150 * 130]).collect();
    for board in ["size = 2000".into(), format!("size = 20000\nplace.wall = {walls:?}")] {
        let config = format!(
            "[board]\n{board}\n[pieces]\np = {{ moves = 'W', size = 64 }}\n\
             [query]\nask = 'path'\npiece = 'p'\nfrom = [1, 1]\nto = [2, 2]"
        );
        assert_eq!(answer(&config)["cost"], 2);
    }
}

/// A board of floor, with a few other tiles. A cost of zero is a wall.
struct Scattered {
    side: i64,
    wraps: bool,
    costs: BTreeMap<[i64; 2], i64>,
}

impl Scattered {
    /// It looks at every cell that the piece covers.
    fn landing_cost(&self, [row, col]: [i64; 2], [rows, cols]: [i64; 2]) -> Option<i64> {
        let cost = |at: i64| {
            let cell = self.on_board([row + at / cols, col + at % cols])?;
            Some(self.costs.get(&cell).copied().unwrap_or(1)).filter(|&cost| cost > 0)
        };
        (0..rows * cols).try_fold(0, |dearest, at| Some(cost(at)?.max(dearest)))
    }

    fn on_board(&self, cell: [i64; 2]) -> Option<[i64; 2]> {
        let wrapped = cell.map(|part| part.rem_euclid(self.side));
        (self.wraps || wrapped == cell).then_some(wrapped)
    }

    /// How many cells a leaper of one or five cells reaches at each cost.
    fn histogram(&self, start: [i64; 2], size: [i64; 2], within: i64) -> Vec<u32> {
        let mut open = BTreeSet::from_iter(self.landing_cost(start, size).map(|_| (0, start)));
        let (mut closed, mut counts) = (BTreeSet::new(), Vec::new());
        while let Some((cost, cell @ [row, col])) = open.pop_first() {
            if cost > within || !closed.insert(cell) {
                continue;
            }
            counts.resize(cost as usize + 1, 0);
            counts[cost as usize] += 1;
            let ends = [-5, -1, 1, 5].map(|by| [[row + by, col], [row, col + by]]);
            for end in ends.as_flattened().iter().filter_map(|&end| self.on_board(end)) {
                open.extend(self.landing_cost(end, size).map(|step| (cost + step, end)));
            }
        }
        counts
    }
}

/// The cases share a board and differ in a few tiles, so each but the first mends what the piece finds.
#[test]
fn a_piece_with_a_size_finds_what_a_look_at_every_cell_does() {
    let registry = Registry::standard();
    for mut random in rounds(60) {
        let (side, wraps) = (random.pick(&[12, 300, 300, 20000, 20000]), random.percent(40));
        let size = [(); 2].map(|()| random.pick(&[1, 2, 3, 5, 7, 13]));
        let centre = [(); 2].map(|()| random.pick(&[0, 250, side - 14]));
        let near = |random: &mut Random| {
            centre.map(|part| (part + random.between(-20, 20)).rem_euclid(side))
        };
        let fixed: BTreeMap<_, _> = random
            .several(0, 12, |random| (near(random), random.pick(&[0, 2, 3])))
            .into_iter()
            .collect();
        let placed = |cost| {
            Vec::from_iter(fixed.iter().filter(|(_, own)| **own == cost).map(|(cell, _)| cell))
        };
        let config = format!(
            "input = {{ cases = 'eof', read = 'start:cell n wall:cell*n' }}\noutput.text = '{{{{ histogram | list }}}}'\n\
             pieces.p = {{ moves = ['W', {{ rule = 'leap', by = [0, 5] }}], size = {size:?} }}\n\
             query = {{ ask = 'distances', piece = 'p', within = 6 }}\n\
             [board]\norigin = 0\nsize = {side}\nwrap = {:?}\nlegend = {{ 2 = {{ cost = 2 }}, 3 = {{ cost = 3 }} }}\n\
             place = {{ '#' = {:?}, 2 = {:?}, 3 = {:?} }}",
            if wraps { &["rows", "cols"][..] } else { &[] },
            placed(0),
            placed(2),
            placed(3),
        );
        let (mut input, mut expected) = (String::new(), String::new());
        for _ in 0..4 {
            let (start, walls) = (near(&mut random), random.several(0, 3, near));
            let mut board = Scattered { side, wraps, costs: fixed.clone() };
            board.costs.extend(walls.iter().map(|&wall| (wall, 0)));
            let numbers = [&start[..], &[walls.len() as i64], walls.as_flattened()].concat();
            input.extend(numbers.iter().map(|number| format!("{number} ")));
            expected += &format!("{:?}\n", board.histogram(start, size, 6));
        }
        let mut output = Vec::new();
        let solved =
            registry.parse(&config).and_then(|plan| plan.solve(input.as_bytes(), &mut output));
        solved.unwrap_or_else(|error| panic!("{error}\n{config}"));
        assert_eq!(String::from_utf8_lossy(&output), expected, "{config}\n{input}");
    }
}

#[test]
fn pieces_with_their_own_terrain_may_take_turns() {
    let mut config = "board = { map = 'q#.#.', legend.q = 'q' }\n[pieces]\n\
        p = { moves = 'W', terrain.wall = 2 }\nq = { moves = 'W', terrain.wall = 3 }\n"
        .to_owned();
    // `q` is lifted for its own queries, and is in the way of the others.
    let queries = [("p", 5, json!(1 + 2 + 2)), ("q", 1, json!(3)), ("p", 3, json!(2))];
    for (piece, from, _) in queries.iter().cycle().take(9) {
        config += &format!(
            "[[query]]\nask = 'path'\npiece = '{piece}'\nfrom = [1, {from}]\nto = [1, 2]\n"
        );
    }
    let costs = run(&Registry::standard(), &config)
        .unwrap()
        .into_iter()
        .map(|answer| answer["cost"].clone());
    assert!(costs.eq(queries.into_iter().map(|(.., cost)| cost).cycle().take(9)));
}

#[test]
fn toward_crosses_a_large_portal_under_hooks() {
    // No move leaves the first row under the second hook.
    for (hook, count) in [
        ("when = 'there.row > 0'", 300 * 300),
        ("when = 'here.row > 1'", 300 * 299 + 1),
        ("cost = 'there.col'", 300 * 300),
    ] {
        let config = format!(
            "board = {{ size = 300, fill = 'p', legend.p.portal = true }}\n\
             pieces.w = {{ moves = 'W', {hook} }}\nquery = {{ ask = 'distances', piece = 'w', toward = [1, 1], fields = ['max', 'count'] }}"
        );
        let answer = answer(&config);
        assert_eq!((&answer["max"], &answer["count"]), (&json!(1), &json!(count)), "{config}");
    }
}

#[test]
fn toward_agrees_with_a_path_from_each_cell_among_portals() {
    let registry = Registry::standard();
    for mut random in rounds(300) {
        let row = |random: &mut Random| {
            random.several(4, 4, |random| random.pick(&['.', '#', 'p', 'p', 'q', '2']))
        };
        let mut rows = random.several(3, 3, row);
        let goal = [random.between(1, 3), random.between(1, 4)];
        let on_goal = &mut rows[goal[0] as usize - 1][goal[1] as usize - 1];
        if *on_goal == '#' {
            *on_goal = '.';
        }
        let map = Vec::from_iter(rows.iter().map(String::from_iter)).join("\\n");
        let when =
            random.pick(&["true", "there.col != 2", "here.row != 2", "here.row <= there.row"]);
        let cost =
            random.pick(&["1", "there.row * 4 % 5", "here.col", "(here.col - there.col) | abs"]);
        let (moves, fill) = (
            random.pick(&["W", "fW", "R", "N"]),
            random.pick(&["", ", size = 20000, fill = 'wall'"]),
        );
        let jump = random.between(0, 3);
        let mut config = format!(
            "board = {{ map = \"{map}\"{fill}, legend = {{ p = {{ portal = true, jump = {jump} }}, q = {{ portal = true, cost = 3 }}, 2.cost = 2 }} }}\n\
             pieces.w = {{ moves = '{moves}', when = '{when}', cost = '{cost}' }}\n\
             [[query]]\nask = 'distances'\npiece = 'w'\ntoward = {goal:?}\nfields = ['histogram']\n"
        );
        for at in 0..12 {
            let from = [at / 4 + 1, at % 4 + 1];
            config +=
                &format!("[[query]]\nask = 'path'\npiece = 'w'\nfrom = {from:?}\nto = {goal:?}\n");
        }
        let answers = run(&registry, &config).unwrap_or_else(|error| panic!("{error}\n{config}"));
        let mut counts = Vec::new();
        for cost in answers[1..].iter().filter_map(|answer| answer["cost"].as_u64()) {
            counts.resize(counts.len().max(cost as usize + 1), 0);
            counts[cost as usize] += 1;
        }
        assert_eq!(answers[0]["histogram"], Value::from(counts), "{config}");
    }
}
