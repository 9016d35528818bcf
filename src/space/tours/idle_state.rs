//! State that decides nothing, such as a count of steps that no tour can exceed. Without it more strategies fit.

use super::graph::Tours;

impl Tours {
    /// The same tours with one node for each stop, if all the nodes of a stop go on alike.
    pub(crate) fn without_idle_state(&self) -> Option<Self> {
        let is_once =
            |nodes: &[u32]| nodes.windows(2).all(|it| self.stop(it[0]) != self.stop(it[1]));
        if self.is_plain() || !self.failures.is_empty() || !is_once(&self.starts) {
            return None;
        }
        // A node that takes so many moves to reach can only be a tour's last.
        let most_moves = self.cells.len() as u32 - u32::from(!self.is_closed);
        let (_, depths) = self.moves.breadth_first(self.starts.iter().copied());
        let onward = |node| self.priced_moves(node).map(|(to, cost)| (self.stop(to), cost));
        let mut plain = self.with_no_stops();
        let mut first = 0;
        for stops in self.stops.chunk_by(u32::eq) {
            let nodes = first..first + stops.len() as u32;
            let model = nodes.clone().min_by_key(|&node| depths[node as usize])?;
            let is_alike = |node: u32| {
                self.ends[node as usize] == self.ends[model as usize]
                    && (depths[node as usize] >= most_moves || onward(node).eq(onward(model)))
            };
            if !is_once(self.moves.get(model)) || !nodes.clone().all(is_alike) {
                return None;
            }
            plain.add_stop(self, model, onward(model));
            first = nodes.end;
        }
        plain.starts = self.starts.iter().map(|&start| self.stop(start)).collect();
        Some(plain)
    }

    /// The nodes of the route over these `stops`, where the state is idle.
    pub(crate) fn route_over(&self, stops: &[u32]) -> Vec<u32> {
        let mut choices = &self.starts[..];
        let next = |&stop: &u32| {
            let node = *choices.iter().find(|&&node| self.stop(node) == stop)?;
            choices = self.moves.get(node);
            Some(node)
        };
        stops.iter().map_while(next).collect()
    }
}
