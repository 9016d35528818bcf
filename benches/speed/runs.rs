//! Lines that turn, the items of a `for`, and traps, each beside its simplest neighbour.

use serde_json::Value;

use crate::maps::Map;
use crate::process::{Bench, Job, Timed, header};

fn run(bench: &Bench, name: &str, config: &str, threads: &str) -> Job {
    Job::wazir(&["run", &bench.file(name, config), "--format", "json", "--threads", threads])
}

fn parsed(timed: &Timed) -> Value {
    serde_json::from_str(&timed.output).unwrap()
}

pub fn table(bench: &Bench) {
    header(&["Job", "ms", "Against", "ms", "Times as long"]);
    let row = |job: &str, own: &Timed, against: &str, other: &Timed| {
        println!(
            "| {job} | {:.1} | {against} | {:.1} | {:.2} |",
            own.ms,
            other.ms,
            own.ms / other.ms
        );
    };
    turning_lines(bench, row);
    items(bench, row);
    traps(bench, row);
}

fn turning_lines(bench: &Bench, row: impl Fn(&str, &Timed, &str, &Timed)) {
    let flood = |piece: &str, side: usize, strategy: &str| {
        let config = format!(
            "include = 'pieces/fairy.toml'\nboard = {{ kind = 'clutter', size = {side}, walls = 0.05 }}\n\
             [query]\nask = 'distances'\npiece = '{piece}'\nstrategy = '{strategy}'\nfields = ['histogram']"
        );
        run(bench, &format!("{piece}-{side}-{strategy}.toml"), &config, "1")
    };
    for piece in ["rose", "crooked_bishop", "reflecting_bishop"] {
        let jobs =
            [flood(piece, 1000, "auto"), flood("queen", 1000, "bfs"), flood(piece, 2000, "auto")];
        let [own, queen, larger] = bench.race(5, jobs.each_ref());
        assert_eq!(own.output, bench.once(&flood(piece, 1000, "dijkstra")).output);
        row(&format!("Distances of the {piece}, 1000 x 1000"), &own, "a queen's, by `bfs`", &queen);
        row("The same, 2000 x 2000", &larger, "1000 x 1000", &own);
    }
}

fn items(bench: &Bench, row: impl Fn(&str, &Timed, &str, &Timed)) {
    let job = |side: usize, within: u32, threads| {
        let config = format!(
            "board.size = {side}\n[query]\nfor = ['r in range(20, 120)', 'c in range(20, 120)']\n\
             ask = 'distances'\npiece = 'wazir'\nfrom = ['r', 'c']\nwithin = {within}\nplace.wall = ['r', 'c + 1']\n\
             fields = ['count']"
        );
        run(bench, &format!("items-{side}-{within}.toml"), &config, threads)
    };
    let jobs = [job(200, 15, "1"), job(2000, 15, "1"), job(2000, 15, "2")];
    let [small, large, shared] = bench.race(9, jobs.each_ref());
    // The diamond has 481 cells. The wall takes one, and delays the last two beyond it.
    assert_eq!(small.output.matches("\"count\":478").count(), 10_000);
    assert!(small.output == large.output && large.output == shared.output);
    row("10,000 items with a wall each, 2000 x 2000", &large, "200 x 200", &small);
    row("The same, on one thread", &large, "two threads", &shared);
    let [alone, shared] = bench.race(5, [&job(2000, 60, "1"), &job(2000, 60, "2")]);
    assert_eq!(alone.output, shared.output);
    row("The same, with searches ten times as long", &alone, "two threads", &shared);
}

fn traps(bench: &Bench, row: impl Fn(&str, &Timed, &str, &Timed)) {
    for (name, mut map) in [("rooms", Map::rooms(200, 10)), ("a maze", Map::maze(200, 1))] {
        let open = map.mainland();
        for (place, &symbol) in b"SaAbBcCdDeEfFvG".iter().enumerate() {
            map.cells[open[place * (open.len() - 1) / 14]] = symbol;
        }
        let job = |ask: &str, fields: &str| {
            let config = format!(
                "state.keys.symbols = 'a-f'\nquery = {{ ask = '{ask}', piece = 'wazir', fields = {fields} }}\n\
                 [board]\nmap = '''\n{}'''\n[board.legend]\nv.when = 'move != up'\n\
                 a-f.set.keys = 'keys + there.symbol'\nA-F.when = 'there.symbol | lower in keys'",
                map.text()
            );
            run(bench, &format!("{ask}.toml"), &config, "1")
        };
        let all = job("traps", "['solvable', 'count', 'trapped', 'way', 'grid', 'unavoidable']");
        let [own, flood] = bench.race(7, [&all, &job("distances", "['grid']")]);
        let [traps, distances] = [&own, &flood].map(|timed| {
            let rows = parsed(timed)["grid"].as_array().unwrap().clone();
            Vec::from_iter(rows.iter().flat_map(|row| row.as_array().unwrap()).map(Value::is_null))
        });
        // Play stops at the goal, so it may miss some of the cells that a flood reaches.
        assert!(traps.iter().zip(&distances).all(|(own, flood)| *own || !flood));
        let job = format!(
            "`traps` in {name} of 200 x 200 with six keys: {} states",
            parsed(&own)["count"]
        );
        row(&job, &own, "`distances`", &flood);
    }
}
