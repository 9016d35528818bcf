//! Random puzzles, and their configs.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use super::twin::{Cell, Gait, Goal, Graph, Ground, Hook, Piece, Position, Puzzle, Rule};
use crate::support::{Random, pairs};

const SIDES: [(&str, Cell); 4] =
    [("up", [-1, 0]), ("down", [1, 0]), ("left", [0, -1]), ("right", [0, 1])];
const WAZIR: Rule = Rule { gait: Gait::Leap, by: [0, 1], cost: 1 };
const SYMBOLS: [char; 7] = ['a', 'b', 'c', 'd', 'e', 'f', 'h'];

/// Each style leans towards some of the engine's short cuts.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Tray,
    Boxes,
    Cars,
    Anything,
    /// Only `a` moves, and it touches nothing.
    OnePiece,
}

fn rule(random: &mut Random, is_joined: bool) -> Rule {
    let gaits = [Gait::Leap, Gait::Leap, Gait::Leap, Gait::Slide, Gait::Glide, Gait::Hop];
    let gait = random.pick(&gaits[..gaits.len() - usize::from(is_joined)]);
    let by = random.pick(&[[0, 1], [0, 1], [0, 1], [1, 1], [1, 2], [0, 2]]);
    Rule { gait, by, cost: random.pick(&[1, 1, 1, 2, 3]) }
}

fn empty_board(random: &mut Random, style: Style) -> Puzzle {
    let size = match style {
        Style::Tray => random.pick(&[[2, 2], [2, 3], [3, 2], [2, 4], [3, 3]]),
        Style::Boxes | Style::Cars => [random.between(3, 5), random.between(3, 5)],
        Style::Anything => [random.between(1, 4), random.between(3, 4)],
        Style::OnePiece => [random.between(1, 9), random.between(3, 9)],
    };
    let cells = Vec::from_iter((0..size[0] * size[1]).map(|at| [at / size[1], at % size[1]]));
    let (rough, fenced) = (random.pick(&[0, 10, 25]), random.pick(&[0, 0, 5, 12]));
    let fenced = if style == Style::OnePiece { fenced + 8 } else { fenced };
    let kinds = [Ground::Wall, Ground::Wall, Ground::Pit, Ground::Mud];
    let ground = cells.iter().map(|&it| (it, random.maybe(rough, &kinds).unwrap_or(Ground::Floor)));
    let ground = ground.collect();
    let sides = cells.iter().flat_map(|&cell| SIDES.map(|(_, side)| (cell, side)));
    Puzzle {
        size,
        ground,
        fences: sides.filter(|_| random.percent(fenced) && random.percent(50)).collect(),
        wraps_cols: size[1] > 2 && style != Style::Cars && random.percent(15),
        rules: BTreeMap::new(),
        start: Position { pieces: BTreeSet::new(), has_rested: false },
        movers: Vec::new(),
        pushes: Vec::new(),
        chain: 1,
        takes: Vec::new(),
        jumps: Vec::new(),
        hook: Hook::None,
        goal: Goal::AtMost(1),
    }
}

impl Puzzle {
    fn open_cells(&self) -> Vec<Cell> {
        let open = self.ground.iter().filter(|(_, it)| matches!(it, Ground::Floor | Ground::Mud));
        open.map(|(&cell, _)| cell).collect()
    }

    /// Adds a piece of this `shape`, if one of a few tries finds room.
    fn add(&mut self, random: &mut Random, symbol: char, shape: &[Cell]) {
        let (mut free, taken) = (self.open_cells(), self.start.symbols());
        free.retain(|cell| !taken.contains_key(cell));
        for _ in 0..free.len().min(4) {
            let [row, col] = random.pick(&free);
            let cells = BTreeSet::from_iter(shape.iter().map(|by| [row + by[0], col + by[1]]));
            if cells.iter().all(|cell| free.contains(cell)) && !self.lies_across_a_fence(&cells) {
                self.start.pieces.insert(Piece { symbol, cells });
                return;
            }
        }
    }

    fn add_pieces(&mut self, random: &mut Random, style: Style) {
        let single: &[Cell] = &[[0, 0]];
        let shapes: [&[Cell]; 3] =
            [&[[0, 0], [0, 1]], &[[0, 0], [1, 0]], &[[0, 0], [1, -1], [1, 0]]];
        let symbols = match style {
            Style::Tray => {
                self.open_cells().len().saturating_sub(random.pick(&[1, 1, 2])).clamp(1, 7)
            }
            Style::Boxes => random.pick(&[2, 2, 2, 3]),
            Style::Cars => random.between(2, 6) as usize,
            Style::Anything | Style::OnePiece => random.between(1, 3) as usize,
        };
        let odd = if style == Style::Anything || style == Style::OnePiece { 75 } else { 12 };
        let common = if random.percent(odd) { rule(random, true) } else { WAZIR };
        for &symbol in &SYMBOLS[..symbols] {
            let is_alone = style == Style::OnePiece && symbol == 'a';
            let joins = if style == Style::Cars { 80 } else { 12 };
            let is_joined = !self.wraps_cols && !is_alone && random.percent(joins);
            let rules = if random.percent(odd) {
                random.several(1, 2, |random| rule(random, is_joined))
            } else if style == Style::Cars {
                vec![Rule { gait: random.pick(&[Gait::Slide, Gait::Slide, Gait::Leap]), ..WAZIR }]
            } else {
                vec![common]
            };
            self.rules.insert(symbol, rules);
            let copies = match style {
                _ if is_joined || is_alone => 1,
                Style::Boxes if symbol == 'a' => 1,
                Style::Boxes | Style::Anything | Style::OnePiece => random.between(1, 3),
                Style::Tray | Style::Cars => random.pick(&[1, 1, 1, 1, 1, 2]),
            };
            for _ in 0..copies {
                let shape = if is_joined { random.pick(&shapes) } else { single };
                self.add(random, symbol, shape);
            }
        }
    }

    fn give_duties(&mut self, random: &mut Random, style: Style) {
        let all = Vec::from_iter(self.rules.keys().copied());
        let mut some =
            |chance| Vec::from_iter(all.iter().copied().filter(|_| random.percent(chance)));
        let hooks: &[Hook] = match style {
            Style::Tray => {
                self.movers.clone_from(&all);
                &[Hook::None]
            }
            Style::Boxes => {
                (self.movers, self.pushes, self.takes) = (vec!['a'], all[1..].into(), some(5));
                &[Hook::None, Hook::FreeSteps, Hook::FreeSteps]
            }
            Style::Cars => {
                (self.movers, self.pushes) = (all.clone(), some(4));
                &[Hook::None, Hook::Lanes, Hook::Lanes]
            }
            Style::Anything => {
                (self.movers, self.pushes) = ([vec!['a'], some(60)].concat(), some(35));
                (self.takes, self.jumps) = (some(25), some(25));
                &[Hook::None, Hook::None, Hook::FreeSteps, Hook::Lanes, Hook::Rests]
            }
            Style::OnePiece => {
                self.movers = vec!['a'];
                &[Hook::None]
            }
        };
        (self.hook, self.chain) = (random.pick(hooks), random.pick(&[1, 1, 1, 2, 9]));
    }

    /// A goal that is mostly that of a position in the `graph`, and so can be reached.
    fn choose_goal(&mut self, random: &mut Random, graph: &Graph) {
        let mut end = random.pick(&graph.positions[graph.positions.len() / 2..]).symbols();
        if random.percent(15) {
            let [one, other] = [(); 2].map(|()| random.pick(&self.open_cells()));
            let swapped = [(one, end.remove(&other)), (other, end.remove(&one))];
            end.extend(swapped.into_iter().filter_map(|(cell, symbol)| Some((cell, symbol?))));
        }
        let mut wanted = BTreeMap::<char, BTreeSet<Cell>>::new();
        end.iter().for_each(|(&cell, &symbol)| _ = wanted.entry(symbol).or_default().insert(cell));
        if self.hook == Hook::FreeSteps || random.percent(30) {
            wanted.remove(&'a');
        }
        wanted.retain(|_, _| random.percent(85));
        for cells in wanted.values_mut() {
            cells.extend(random.maybe(20, &self.open_cells()));
        }
        self.goal = match random.between(0, 9) {
            0..4 => Goal::Map(end),
            _ if !wanted.is_empty() => Goal::Cells(wanted),
            _ => {
                Goal::AtMost(self.start.pieces.len().saturating_sub(random.between(1, 2) as usize))
            }
        };
    }
}

/// A puzzle of at most `most` positions, and all of those.
pub fn puzzle(random: &mut Random, style: Style, most: usize) -> (Puzzle, Graph) {
    loop {
        let mut puzzle = empty_board(random, style);
        puzzle.add_pieces(random, style);
        puzzle.give_duties(random, style);
        let has_a = puzzle.start.pieces.iter().any(|piece| piece.symbol == 'a');
        let graph =
            Graph::of(&puzzle, most).filter(|it| it.positions.len() > 3 || random.percent(5));
        let Some(mut graph) = graph.filter(|_| has_a) else { continue };
        puzzle.choose_goal(random, &graph);
        let all = 0..graph.positions.len();
        graph.goals = all.filter(|&it| puzzle.is_goal(&graph.positions[it])).collect();
        return (puzzle, graph);
    }
}

impl Puzzle {
    pub fn rows<T>(&self, of: impl Fn(Cell) -> T) -> Vec<Vec<T>> {
        let row = |row| (0..self.size[1]).map(|col| of([row, col])).collect();
        (0..self.size[0]).map(row).collect()
    }

    /// A capital is a piece on mud.
    fn map(&self, symbols: &BTreeMap<Cell, char>) -> String {
        let rows = self.rows(|cell| match (symbols.get(&cell), self.ground[&cell]) {
            (Some(symbol), Ground::Mud) => symbol.to_ascii_uppercase(),
            (Some(&symbol), _) => symbol,
            (None, Ground::Floor) => '.',
            (None, Ground::Mud) => '~',
            (None, Ground::Pit) => '_',
            (None, Ground::Wall) => '#',
        });
        rows.iter().map(|row| String::from_iter(row) + "\n").collect()
    }

    /// The config up to its queries, with the pieces as at `start`.
    pub fn board(&self, start: &Position) -> String {
        let (mut legend, mut pieces) = (json!({"'~'": {"cost": 2}, "_": "pit"}), json!({}));
        for (symbol, rules) in &self.rules {
            let is_joined = |it: &Piece| it.symbol == *symbol && it.cells.len() > 1;
            let (name, join) = (format!("piece_{symbol}"), self.start.pieces.iter().any(is_joined));
            legend[symbol.to_string()] = json!({"piece": name, "join": join});
            legend[symbol.to_ascii_uppercase().to_string()] = json!([symbol, "~"]);
            let written = |&Rule { gait, by, cost }: &Rule| {
                let rule = ["leap", "slide", "glide", "hop"][gait as usize];
                json!({"rule": rule, "by": by, "cost": cost})
            };
            pieces[name] = rules.iter().map(written).collect();
        }
        let fenced =
            |side| Vec::from_iter(self.fences.iter().filter(|it| it.1 == side).map(|it| it.0));
        let fences = Map::from_iter(SIDES.map(|(name, side)| (name.into(), json!(fenced(side)))));
        let board = json!({
            "origin": 0,
            "format": "text",
            "map": self.map(&start.symbols()),
            "legend": legend,
            "fences": (!self.fences.is_empty()).then_some(fences),
            "wrap": self.wraps_cols.then_some(["cols"]),
        });
        let rested = json!({"rested": {"max": 1, "start": u8::from(start.has_rested)}});
        let state = (self.hook == Hook::Rests).then_some(rested);
        pairs(&json!({"board": board, "pieces": pieces, "state": state})).join("\n") + "\n"
    }

    pub fn query(&self, ask: &str, has_goal: bool) -> Value {
        let listed = |symbols: &[char]| (!symbols.is_empty()).then(|| json!(symbols));
        let mut query = json!({
            "ask": ask,
            "movers": self.movers,
            "pushes": listed(&self.pushes),
            "chain": (!self.pushes.is_empty()).then_some(self.chain),
            "takes": listed(&self.takes),
            "jumps": listed(&self.jumps),
        });
        match self.hook {
            Hook::None => {}
            Hook::FreeSteps => query["cost"] = json!("there.piece != ''"),
            Hook::Lanes => query["when"] = json!("(move.row == 0) == (mover.rows == 1)"),
            Hook::Rests => {
                query["when"] = json!("here.piece != 'a' or not rested");
                query["set"] = json!({"rested": "here.piece == 'a'"});
            }
        }
        match &self.goal {
            _ if !has_goal => {}
            Goal::Map(symbols) => query["target"] = json!(self.map(symbols)),
            Goal::Cells(cells) => query["target"] = json!(cells),
            Goal::AtMost(count) => query["until"] = json!(format!("pieces() | length <= {count}")),
        }
        query
    }
}
