//! A* from the engine's own parts: its labels, its queue and its expander. A strategy written this
//! way serves every board and piece, at close to the speed of the built-in one.
//!
//! ```text
//! cargo run --release --example plain_astar -- compare configs/rooms.toml --strategies plain-astar,astar
//! ```

use wazir::{
    Cost, Fit, Guarantee, Label, Labels, Node, Queue, Registry, Result, Search, Searcher, Space,
    Strategy, Task,
};

#[derive(Default)]
struct PlainAstar {
    labels: Labels,
    queue: Queue,
    improved: Vec<Label>,
}

impl Strategy for PlainAstar {
    fn fit(&self, _: &dyn Space, task: &Task) -> Fit {
        if task.flood { Err("it only finds paths".into()) } else { Ok(Guarantee::Optimal) }
    }

    fn supports_timing(&self) -> bool {
        true
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::<Self>::default()
    }
}

impl Searcher for PlainAstar {
    fn path(&mut self, search: &mut Search<'_>, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let Self { labels, queue, improved } = self;
        queue.clear();
        search.begin(labels, improved)?;
        loop {
            for label in improved.drain(..) {
                queue.push(label.cost.plus(search.estimate(label.node))?, label);
            }
            match queue.pop() {
                None => return Ok(None),
                // A cheaper way to its node was found while it waited.
                Some(label) if !labels.is_best(label) => {}
                Some(label) if search.is_goal(label.node) => {
                    return search.path_to(labels, label.node, path);
                }
                Some(label) => search.relax(labels, label, improved)?,
            }
        }
    }

    fn memory(&self) -> usize {
        self.labels.memory() + self.queue.memory()
    }
}

/// The standard registry, and `plain-astar`.
pub fn registry() -> Registry {
    Registry::standard().strategy("plain-astar", "A* on the public API", PlainAstar::default())
}

/// The `wazir` command, with this strategy in it.
pub fn main() -> std::process::ExitCode {
    wazir::cli::main(registry())
}
