//! Private parts that no question can steer into all their cases. Their files are compiled here again,
//! which is far quicker than building the whole library a second time.

#[allow(dead_code)]
#[path = "../../src/strategy/octile/hierarchy.rs"]
mod hierarchy;
#[allow(dead_code)]
#[path = "../../src/strategy/octile/linked_buckets.rs"]
mod linked_buckets;
#[allow(dead_code)]
#[path = "../../src/strategy/octile/transit.rs"]
mod transit;
#[path = "../../src/compare/verdict.rs"]
mod verdict;

use hierarchy::{Edge, Hierarchy, NONE, UNJOINED};
use transit::Transit;
use wazir::compare::{Comparison, Entry, Measure, Race};
use wazir::{Guarantee, Registry};

use crate::base::{Dice, Number};

#[test]
fn a_decimal_prints_as_it_was_written() {
    let mut seed = 1u64;
    for round in 0..20_000 {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let (digits, places) = (format!("{:010}", seed >> (2 + round % 60)), round % 10);
        let (whole, fraction) = digits.split_at(digits.len() - places);
        let text = format!("{}.{fraction}", whole.parse::<u64>().unwrap());
        let number = Number::of_decimal(&text).unwrap().unwrap();
        let shortest = text.trim_end_matches('0').trim_end_matches('.');
        assert_eq!(number.to_string(), shortest);
    }
}

#[test]
fn a_transit_table_agrees_with_floyd_and_warshall() {
    let (mut dice, mut cores) = (Dice::new(1), 0);
    for round in 0..60 {
        let len = 2 + dice.below(70) as usize;
        let (mut graph, mut edges) = (vec![Vec::new(); len], vec![vec![UNJOINED; len]; len]);
        for (a, b) in (0..len).flat_map(|a| (0..a).map(move |b| (a, b))) {
            if dice.below(len as u64) <= [1, 3, 30][round % 3] {
                let cost = 1 + dice.below(9);
                for (from, to) in [(a, b), (b, a)] {
                    graph[from].push(Edge { cost, to: to as u32, via: NONE });
                    edges[from][to] = cost;
                }
            }
        }
        let (hierarchy, mut least) = (Hierarchy::new(graph).unwrap(), edges.clone());
        let pairs = || (0..len).flat_map(|a| (0..len).map(move |b| (a, b)));
        (0..len).for_each(|node| least[node][node] = 0);
        for (via, (a, b)) in (0..len).flat_map(|via| pairs().map(move |pair| (via, pair))) {
            least[a][b] = least[a][b].min(least[a][via] + least[via][b]);
        }
        let (core, ranks) = (hierarchy.core_len(), &hierarchy.ranks);
        // The more queries there are, the more ranks below the core the table takes in.
        let table = (dice.below(120) as usize..)
            .find_map(|queries| Transit::repaid_by(queries, &hierarchy))
            .unwrap();
        let node = |rank: u32| ranks.iter().position(|&other| other == rank).unwrap();
        for (a, b) in pairs().filter(|&(a, b)| ranks[a].min(ranks[b]) >= table.first) {
            assert_eq!(table.costs_from(ranks[a])(ranks[b]), least[a][b]);
            if least[a][b] < UNJOINED {
                let path = hierarchy.unpack(table.chain(&hierarchy, [ranks[b], ranks[a]]));
                let cost: u64 =
                    path.windows(2).map(|step| edges[node(step[0])][node(step[1])]).sum();
                assert_eq!((node(path[0]), node(path[path.len() - 1]), cost), (a, b, least[a][b]));
            }
        }
        cores += usize::from(core > 0);
    }
    assert!(cores > 5);
}

#[test]
fn the_verdict_names_the_first_row_or_says_why_not() {
    let registry = Registry::standard();
    let plan = registry.parse("board.map = 'SG'\nquery = { ask = 'path', piece = 'W' }").unwrap();
    let mut comparison = Race::new(&registry).strategies(["bfs"]).runs(1).plan(&plan).unwrap();
    let model = comparison.entries[0].clone();
    // The order of the rows stands for their times.
    let row = |name: &str, guarantee, chosen: Option<&str>, fault: Option<&str>| {
        let mut entry = model.clone();
        let measure = entry.measure.as_mut().unwrap();
        (measure.guarantee, entry.name) = (guarantee, name.into());
        (measure.chosen, measure.fault) = (chosen.map(Into::into), fault.map(Into::into));
        entry
    };
    let optimal = |name| row(name, Guarantee::Optimal, None, None);
    let auto = || row("auto", Guarantee::Optimal, Some("bfs"), None);
    let greedy = || row("greedy", Guarantee::AnyPath, None, None);
    let liar = || row("liar", Guarantee::Optimal, None, Some("it lied"));
    for (entries, expected) in [
        (
            vec![auto(), optimal("astar"), optimal("bfs")],
            "Use auto: it is the fastest optimal strategy here, and it picks bfs.",
        ),
        (
            vec![optimal("bfs"), auto()],
            "Use bfs: it is the fastest optimal strategy here, and `auto` picks it.",
        ),
        (
            vec![greedy(), optimal("astar"), auto()],
            "Use astar: it is the fastest optimal strategy here. \
             greedy is faster, but does not promise the cheapest path.",
        ),
        (
            vec![liar(), greedy()],
            "Use greedy if a dearer path will do: it is the fastest that kept its guarantee, \
             and none that did is optimal. liar is faster, but broke its guarantee.",
        ),
    ] {
        comparison.entries = entries;
        assert_eq!(verdict::verdict(&comparison), expected);
    }
}
