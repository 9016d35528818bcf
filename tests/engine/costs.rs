//! The unit of cost: sums are exact where they fit, and otherwise right to one part in 10^9.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde_json::json;
use wazir::{Cell, Mover, Piece, Registry, Shape, Tile, World};

use crate::support::{Random, answer, refusal, rounds};

const SIDE: usize = 9;

fn cell(at: usize) -> Cell {
    Cell::new((at / SIDE) as i64, (at % SIDE) as i64)
}

fn world(costs: &[f64]) -> World {
    World::from_costs(Shape::square(SIDE as u32, SIDE as u32), costs.iter().copied()).unwrap()
}

/// A piece, with the price of its straight step and of its diagonal one.
fn piece(random: &mut Random) -> (Piece, [f64; 2]) {
    let [straight, diagonal] = ["W", "F"].map(|name| Piece::named(name).unwrap());
    let price = random.pick(&[1.0, 1.5, 2f64.sqrt(), 1.732051, 1.0 / 3.0]);
    (straight.and(&diagonal.costing(price).unwrap()), [1.0, price])
}

/// A cost of one of several kinds, which need very different units.
fn cost(random: &mut Random, kind: i64) -> f64 {
    let fraction = random.between(1, 1 << 40) as f64 / (1u64 << 40) as f64;
    match kind {
        0 => random.between(0, 9) as f64,
        1 => random.between(1, 99) as f64 / 10.0,
        2 => random.between(1, 1 << 50) as f64 / 1e9,
        3 => fraction,
        4 => fraction * 10f64.powi(random.between(-2, 3) as i32),
        _ => f64::INFINITY,
    }
}

fn costs(random: &mut Random) -> Vec<f64> {
    let kinds = [random.between(0, 4), random.between(0, 5)];
    let mut any = |_| {
        let kind = random.pick(&[kinds[0], kinds[0], kinds[0], kinds[1]]);
        cost(random, kind)
    };
    (0..SIDE * SIDE).map(&mut any).collect()
}

/// Dijkstra's algorithm in floats, from starts that have costs of their own.
fn slow_distances(costs: &[f64], prices: [f64; 2], starts: &[(usize, f64)]) -> Vec<Option<f64>> {
    let mut least = vec![None; costs.len()];
    let open = starts.iter().filter(|&&(at, _)| costs[at].is_finite());
    let mut queue: BinaryHeap<_> = open.map(|&(at, cost)| Reverse((cost.to_bits(), at))).collect();
    while let Some(Reverse((bits, at))) = queue.pop() {
        if least[at].is_some() {
            continue;
        }
        let so_far = *least[at].insert(f64::from_bits(bits));
        for to in (0..costs.len()).filter(|&to| to != at && costs[to].is_finite()) {
            let gaps = [(to / SIDE).abs_diff(at / SIDE), (to % SIDE).abs_diff(at % SIDE)];
            if gaps.iter().all(|&gap| gap <= 1) {
                queue.push(Reverse((
                    (so_far + prices[gaps[0] * gaps[1]] * costs[to]).to_bits(),
                    to,
                )));
            }
        }
    }
    least
}

#[track_caller]
fn assert_close(found: Option<f64>, right: Option<f64>) {
    let is_close =
        found.zip(right).is_some_and(|(found, right)| (found - right).abs() <= 1e-9 * right);
    assert!(is_close || found == right, "{found:?} is not {right:?}");
}

#[test]
fn every_strategy_is_right_to_one_part_in_a_billion() {
    let (registry, mut answered) = (Registry::standard(), 0);
    let names = ["auto", "dijkstra", "astar", "astar-bidirectional", "astar-landmarks"];
    for mut random in rounds(400) {
        let (costs, (piece, prices)) = (costs(&mut random), piece(&mut random));
        let (world, right) = (world(&costs), slow_distances(&costs, prices, &[(0, 0.0)]));
        let mut mover =
            Mover::new(&piece).with_finder(registry.finder(random.pick(&names)).unwrap());
        let goal = random.between(0, costs.len() as i64 - 1) as usize;
        let found = mover.path(&world, cell(0), cell(goal));
        let Ok((path, flood)) =
            found.and_then(|path| Ok((path, Mover::new(&piece).distances(&world, &[cell(0)])?)))
        else {
            continue;
        };
        answered += 1;
        assert_close(path.cost(), right[goal]);
        (0..costs.len()).for_each(|at| assert_close(flood.distance(cell(at)), right[at]));
        if let Some(cost) = path.cost() {
            assert!(mover.reach(&world, cell(0), cost).unwrap().distance(cell(goal)).is_some());
        }
    }
    assert!(answered > 380, "{answered}");
}

#[test]
fn a_flood_along_slides_reversed_agrees_with_each_path() {
    let [rook, ferz] = ["R", "F"].map(|name| Piece::named(name).unwrap());
    for mut random in rounds(60) {
        let world = world(&costs(&mut random));
        let dear_rook = rook.clone().costing(random.pick(&[1.0, 7.3, 100.0])).unwrap();
        let mut mover = Mover::new(&dear_rook.and(&ferz.clone().costing(1.0 / 3.0).unwrap()));
        let Ok(field) = mover.toward(&world, &[cell(40)]) else { continue };
        for from in (0..SIDE * SIDE).map(cell) {
            if let Ok(path) = mover.path(&world, from, cell(40)) {
                assert_close(field.distance(from), path.cost());
            }
        }
    }
}

#[test]
fn a_rounded_sum_that_ties_with_a_deadline_is_late() {
    let cost = |map: &str| {
        answer(&format!(
            "board.map = '{map}'\nquery = {{ ask = 'path', piece = 'wazir' }}\n\
             board.legend = {{ a.cost = '1/3', G = {{ mark = 'goal', cost = '1/3', before = '1' }} }}"
        ))["cost"]
            .as_f64()
    };
    assert_close(cost("SaG"), Some(2.0 / 3.0));
    assert_eq!(cost("SaaG"), None);
}

#[test]
fn starts_may_have_costs_of_their_own() {
    for mut random in rounds(200) {
        let kind = random.pick(&[0, 1, 3]);
        let costs: Vec<f64> = (0..SIDE * SIDE)
            .map(|at| cost(&mut random, if at % 7 == 3 { 5 } else { kind }))
            .collect();
        let (piece, prices) = piece(&mut random);
        let start = |random: &mut Random| {
            (random.between(0, 80) as usize, random.between(0, 40) as f64 / 4.0)
        };
        let starts = random.several(1, 6, start);
        let given: Vec<_> = starts.iter().map(|&(at, cost)| (cell(at), cost)).collect();
        let found = Mover::new(&piece).distances_after(&world(&costs), &given).unwrap();
        let right = slow_distances(&costs, prices, &starts);
        (0..costs.len()).for_each(|at| assert_close(found.distance(cell(at)), right[at]));
    }
}

#[test]
fn an_edited_world_answers_as_one_made_afresh() {
    for mut random in rounds(60) {
        let (mut costs, (piece, _)) = (costs(&mut random), piece(&mut random));
        let (mut edited, mut mover) = (world(&costs), Mover::new(&piece));
        for _ in 0..25 {
            // A long run of one kind replaces all the others, and makes the world drop its old tiles.
            let (kind, edits) = (random.between(0, 5), random.pick(&[1, 1, 3, 700]));
            for _ in 0..edits {
                let at = random.between(1, 80) as usize;
                costs[at] = cost(&mut random, kind);
                edited.set(cell(at), Tile::costing(costs[at]).unwrap_or(Tile::WALL)).unwrap();
            }
            let grid = |mover: &mut Mover, world: &World| {
                mover.distances(world, &[cell(0)]).ok().map(|found| found.grid())
            };
            assert_eq!(grid(&mut mover, &edited), grid(&mut Mover::new(&piece), &world(&costs)));
        }
    }
}

fn across(side: u32, cost: &str, piece: &str, keys: &str) -> String {
    format!(
        "board = {{ size = {side}, fill = 'x', legend.x.cost = {cost} }}\n\
         [query]\npiece = '{piece}'\nfrom = [1, 1]\nto = [{side}, {side}]\n{keys}"
    )
}

#[test]
fn sums_stay_exact_where_they_fit_and_are_rounded_where_they_do_not() {
    let cost = |config: String| answer(&config)["cost"].to_string();
    let path = "ask = 'path'\nfields = ['cost']";
    assert_eq!(cost(across(3, "0.000000000001", "wazir", path)), "4e-12");
    assert_eq!(cost(across(2, "'sqrt20'", "king", path)), "4.472135955");
    assert_eq!(cost(across(2, "'sqrt2'", "octile", path)), "2");
    for hooks in ["", "\n[pieces]\nking = { moves = 'K', when = 'there.row > 0' }"] {
        let dear = answer(&across(200, "123456789.123456789", "king", &format!("{path}{hooks}")));
        assert_close(dear["cost"].as_f64(), Some(199.0 * 123_456_789.123_456_79));
    }
    let error = refusal(&across(200, "123456789.123456789", "octile", "ask = 'routes'"));
    assert!(error.to_string().contains("`routes`"), "{error}");
    assert!(refusal(&across(9, "4000000000000000000", "king", path)).is_overflow());
}

#[test]
fn the_range_of_a_piece_with_a_facing_is_checked_for_rounding() {
    let library =
        |_: &std::path::Path| Some("pieces.cart = { moves = 'W', when = 'turn < 180' }".into());
    let cart = wazir::with_files(library, || Registry::standard().piece("carts.toml", "cart"));
    let mut costs = vec![1.0 / 3.0; SIDE * SIDE];
    costs[80] = 1e17;
    let range = Mover::new(&cart.unwrap()).reach(&world(&costs), cell(0), 9.0);
    assert!(range.is_err_and(|error| error.to_string().contains("too far apart")));
}

#[test]
fn a_tour_that_rounding_would_spoil_is_refused() {
    let config = "board = { map = 'aab', legend = { a.cost = 0.3333333333333333, b.cost = 1e17 } }\n\
        query = { ask = 'tours', piece = 'king', from = [1, 1], to = [1, 2], visit = 'a' }";
    assert!(refusal(config).to_string().contains("too far apart"));
}

#[test]
fn multiples_of_a_root_tie() {
    let config = "board.size = [1, 3]\n\
        pieces.p = [{ moves = 'W', cost = 'sqrt5' }, { moves = 'D', cost = 'SQRT20' }]\n\
        query = { ask = 'routes', piece = 'p', from = [1, 1], to = [1, 3] }";
    assert_eq!(answer(config)["routes"], json!("2"));
}

#[test]
fn costs_too_far_apart_to_add_are_refused() {
    let mut costs = vec![1.0 / 3.0; SIDE * SIDE];
    costs[80] = 1e17;
    let error = Mover::new(&Piece::named("king").unwrap()).path(&world(&costs), cell(0), cell(2));
    assert!(error.unwrap_err().to_string().contains("too far apart"));
}
