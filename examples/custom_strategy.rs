//! A search strategy of your own: Bellman-Ford with a queue, known in contests as SPFA. `compare`
//! races it against the built-in ones and checks every path that it finds.
//!
//! ```text
//! cargo run --example custom_strategy -- compare configs/rooms.toml
//! ```

use std::collections::VecDeque;
use std::process::ExitCode;

use wazir::{
    Cost, Fit, Guarantee, Move, Node, Registry, Result, Search, Searcher, Space, Strategy, Task,
};

struct Spfa;

impl Strategy for Spfa {
    fn fit(&self, space: &dyn Space, task: &Task) -> Fit {
        if task.flood {
            Err("it only finds paths".into())
        } else if space.node_count().is_none_or(|nodes| nodes > 10_000_000) {
            Err("it keeps a label for every node, and needs at most 10 million".into())
        } else {
            Ok(Guarantee::Optimal)
        }
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::<Buffers>::default()
    }
}

/// What one thread keeps from one search to the next.
#[derive(Default)]
struct Buffers {
    labels: Vec<Label>,
    queue: VecDeque<Node>,
    moves: Vec<Move>,
}

#[derive(Clone, Copy, Default)]
struct Label {
    cost: Option<Cost>,
    parent: Option<Node>,
    queued: bool,
}

impl Buffers {
    fn label(&mut self, node: Node) -> &mut Label {
        &mut self.labels[node.id() as usize]
    }

    /// Queues `node` if `cost` is the least yet seen for it.
    fn offer(&mut self, node: Node, cost: Cost, parent: Option<Node>) {
        let known = *self.label(node);
        if known.cost.is_none_or(|known| cost < known) {
            *self.label(node) = Label { cost: Some(cost), parent, queued: true };
            if !known.queued {
                self.queue.push_back(node);
            }
        }
    }
}

impl Searcher for Buffers {
    fn path(&mut self, search: &mut Search<'_>, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        self.labels.clear();
        self.labels.resize(search.space().node_count().unwrap_or(0), Label::default());
        self.queue.clear();
        for &start in search.starts() {
            self.offer(start, Cost::ZERO, None);
        }
        while let Some(node) = self.queue.pop_front() {
            self.label(node).queued = false;
            let cost = self.label(node).cost.unwrap_or_default();
            // `expand` counts the work, applies the query's `limit` and feeds the replay.
            search.expand(node, &mut self.moves)?;
            while let Some(step) = self.moves.pop() {
                self.offer(step.to, cost.plus(step.cost)?, Some(node));
            }
        }
        let reached =
            search.goals().iter().filter_map(|&goal| Some((self.label(goal).cost?, goal)));
        let Some((cost, goal)) = reached.min() else { return Ok(None) };
        if search.wants_path() {
            path.extend(std::iter::successors(Some(goal), |&node| self.label(node).parent));
            path.reverse();
        }
        Ok(Some(cost))
    }

    fn memory(&self) -> usize {
        self.labels.capacity() * size_of::<Label>()
            + self.queue.capacity() * size_of::<Node>()
            + self.moves.capacity() * size_of::<Move>()
    }
}

fn registry() -> Registry {
    Registry::standard().strategy("spfa", "Bellman-Ford with a queue", Spfa)
}

fn main() -> ExitCode {
    wazir::cli::main(registry())
}

#[test]
fn it_keeps_its_guarantee() -> Result<()> {
    wazir::check_strategy(Spfa)
}
