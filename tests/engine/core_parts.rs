//! The queue, the labels and the planes, each against a slow twin.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use wazir::{
    Cost, Error, Fit, Guarantee, Labels, Move, Node, Queue, Registry, Result, Search, Searcher,
    Space, Strategy, Task,
};

use crate::paths::{check_movers, movers};
use crate::support::{Fits, Random, Storage, rounds};

#[test]
fn the_queue_gives_the_least_key_however_keys_rise_fall_and_spread() {
    let mut queue = Queue::<(u64, i64)>::default();
    for mut random in rounds(300) {
        let (mut twin, mut key) = (BTreeSet::new(), random.pick(&[0, 1 << 40, u64::MAX - 900]));
        let (spread, pushes) =
            (random.pick(&[0, 3, 900, 1 << 20, 1 << 60]), random.between(40, 70));
        let least = random.pick(&[0, -spread]);
        queue.clear();
        for serial in 0..600 {
            if random.percent(pushes) {
                let item = (key.saturating_add_signed(random.between(least, spread)), serial);
                queue.push(Cost::new(item.0), item);
                twin.insert(item);
                continue;
            }
            let popped = queue.pop();
            assert_eq!(popped.map(|item| item.0), twin.first().map(|item| item.0));
            if let Some(item) = popped {
                assert!(twin.remove(&item));
                key = item.0;
            }
        }
    }
}

type Searching = dyn Fn(&mut Search<'_>) -> Result<Option<Cost>> + Send + Sync;

/// A strategy that runs this function in place of a search.
#[derive(Clone)]
struct Probe(Arc<Searching>);

impl Strategy for Probe {
    fn fit(&self, _: &dyn Space, _: &Task) -> Fit {
        Ok(Guarantee::Optimal)
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::new(self.clone())
    }
}

impl Searcher for Probe {
    fn path(&mut self, search: &mut Search<'_>, _: &mut Vec<Node>) -> Result<Option<Cost>> {
        self.0(search)
    }
}

fn solve(registry: &Registry, problem: &str, input: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let (file, mut output) = (folder.path().join("problem.toml"), Vec::new());
    std::fs::write(&file, problem).unwrap();
    let solved = registry.solve(file.to_str().unwrap(), input.as_bytes(), &mut output);
    solved.unwrap_or_else(|error| panic!("{error}\n{problem}\n{input}"));
    String::from_utf8(output).unwrap()
}

/// Holds the planes' moves against those traced on the board, from the cells nearest the start.
fn compare_moves(search: &mut Search<'_>) -> Result<usize> {
    let (mut nodes, mut done) = (search.starts().to_vec(), 0);
    let (mut fast, mut slow) = (Vec::new(), Vec::new());
    while let Some(&node) = nodes.get(done).filter(|_| done < 60) {
        slow.clear();
        search.space().successors(node, &mut slow)?;
        search.expand(node, &mut fast)?;
        for moves in [&mut fast, &mut slow] {
            moves.sort_by_key(|step: &Move| (step.to, step.cost));
            moves.dedup_by_key(|step| (step.to, step.cost));
        }
        if !fast
            .iter()
            .map(|step| (step.to, step.cost))
            .eq(slow.iter().map(|step| (step.to, step.cost)))
        {
            return Err(Error::new(format!("from {node:?}: {fast:?}, not {slow:?}")));
        }
        let fresh: Vec<_> =
            slow.iter().map(|step| step.to).filter(|to| !nodes.contains(to)).collect();
        nodes.extend(fresh);
        done += 1;
    }
    Ok(done)
}

#[test]
fn planes_agree_with_the_board_through_any_run_of_edits() {
    let compared = Arc::new(AtomicUsize::new(0));
    let count = Arc::clone(&compared);
    let probe = Probe(Arc::new(move |search| {
        count.fetch_add(compare_moves(search)?, Ordering::Relaxed);
        Ok(None)
    }));
    let registry = Registry::standard().strategy("probe", "", probe);
    for mut random in rounds(150) {
        let widest = random.pick(&[12, 12, 140]);
        let mut world = random.world(widest);
        world.tiles.retain(|_, tile| !matches!(tile, crate::oracle::Tile::Piece(..)));
        let board = world.config(Storage::Map);
        let problem = format!(
            "input = {{ cases = 'eof', read = 'start:cell n wall:cell*n m pit:cell*m floor:cell' }}\n\
             query = {{ ask = 'path', piece = 'p0', to = 'start', strategy = 'probe' }}\n\
             output = {{ text = '', else = '' }}\n{board}"
        );
        let (cells, parts) = (world.cells(), world.json([0; 3]).as_array().unwrap().len());
        let cell = |random: &mut Random| {
            random.pick(&cells)[3 - parts..]
                .iter()
                .map(|part| format!("{part} "))
                .collect::<String>()
        };
        let case = |random: &mut Random| {
            let [walls, pits] = [(); 2].map(|()| random.several(0, 2, cell));
            let (start, floor) = (cell(random), cell(random));
            format!(
                "{start} {} {} {} {} {floor}\n",
                walls.len(),
                walls.concat(),
                pits.len(),
                pits.concat()
            )
        };
        solve(&registry, &problem, &random.several(12, 12, case).concat());
    }
    assert!(compared.load(Ordering::Relaxed) > 10_000);
}

#[cfg(feature = "cli")]
#[test]
fn a_strategy_on_the_public_parts_is_optimal() {
    let mut fits = Fits::new(crate::plain_astar::registry());
    for mut random in rounds(120) {
        let world = random.world(24);
        let movers = movers(&mut random, &world, |_, _| {});
        check_movers(&mut fits, &mut random, &world.config(Storage::Map), &movers);
    }
    fits.assert_at_least(100, |name| name == "plain-astar");
}

#[test]
fn a_plugin_is_not_bypassed_for_having_a_built_in_name() {
    let probe = Probe(Arc::new(|_| Ok(Some(Cost::new(99)))));
    let problem = include_str!("../../problems/incomplete-chessboard/problem.toml")
        .replace("[query]", "[query]\nstrategy = 'bfs-bits'");
    let output = solve(
        &Registry::standard().strategy("bfs-bits", "", probe),
        &problem,
        &"1 1 8 7 5 6\n".repeat(3),
    );
    assert_eq!(output, "Case 1: 99\nCase 2: 99\nCase 3: 99\n");
}

/// The numbers from 0 up, each joined to its neighbours.
struct Line {
    node_count: usize,
    expanded: AtomicUsize,
}

impl Space for Line {
    fn successors(&self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
        self.expanded.fetch_add(1, Ordering::Relaxed);
        let next = [node.id().saturating_sub(1), node.id() + 1];
        moves.extend(next.map(|to| Move::new(Node::new(to), Cost::ONE)));
        Ok(())
    }

    fn estimate(&self, from: Node, to: Node) -> Cost {
        Cost::new(from.id().abs_diff(to.id()))
    }

    fn node_count(&self) -> Option<usize> {
        Some(self.node_count)
    }
}

#[test]
fn a_space_keeps_its_estimate_among_many_goals() {
    let line = Line { node_count: 2000, expanded: AtomicUsize::new(0) };
    let goals: Vec<_> = (1500..1540).map(Node::new).collect();
    let route =
        Registry::standard().finder("astar").unwrap().route(&line, &[Node::new(1000)], &goals);
    assert_eq!(route.unwrap().unwrap().cost, Cost::new(500));
    // Once to find the path, and once to check it.
    assert_eq!(line.expanded.into_inner(), 2 * 500);
}

#[test]
fn a_node_beyond_the_count_or_a_stale_label_is_an_error() {
    let line = Line { node_count: 10, expanded: AtomicUsize::new(0) };
    let stale = Probe(Arc::new(|search| {
        let (mut labels, mut improved) = (Labels::default(), Vec::new());
        search.begin(&mut labels, &mut improved)?;
        let start = improved[0];
        search.relax(&mut Labels::default(), start, &mut improved).map(|()| None)
    }));
    let registry = Registry::standard().strategy("stale", "", stale);
    for (strategy, fault) in [("dijkstra", "`node_count` of 10"), ("stale", "not the best")] {
        let route =
            registry.finder(strategy).unwrap().route(&line, &[Node::new(9)], &[Node::new(0)]);
        assert!(route.unwrap_err().message().contains(fault), "{strategy}");
    }
}

/// A strategy that claims to go from the start to the goal in one move.
struct Teleport;

impl Strategy for Teleport {
    fn fit(&self, _: &dyn Space, _: &Task) -> Fit {
        Ok(Guarantee::Optimal)
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::new(Self)
    }
}

impl Searcher for Teleport {
    fn path(&mut self, search: &mut Search<'_>, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        path.extend([search.starts()[0], search.goals()[0]]);
        Ok(Some(Cost::ONE))
    }
}

#[test]
fn a_plugin_whose_path_is_no_path_is_named() {
    let registry = Registry::standard().strategy("teleport", "", Teleport);
    let to = |goal: &str| {
        let query = "ask = 'path', piece = 'king', strategy = 'teleport', from = [1, 1]";
        registry.parse(&format!("board.size = 8\nquery = {{ {query}, to = {goal} }}"))?.run()
    };
    assert_eq!(to("[2, 2]").unwrap()[0].cost(), Some(1.0));
    let error = to("[4, 5]").unwrap_err().to_string();
    assert!(error.contains("`teleport`") && error.contains("[1, 1] to [4, 5]"), "{error}");
}
