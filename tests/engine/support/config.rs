//! Writes the oracle's worlds and queries as TOML.

use serde_json::{Map, Value, json};

use super::with;
use crate::oracle::{
    Ask, Lattice, Leg, Line, Movement, Rule, SQRT2, TerrainKey, Tile, World, number,
};

/// How a config gives its board, which decides how the engine stores it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Storage {
    Map,
    /// The map, in the corner of a board of walls that is too large to allocate.
    WalledIn,
    /// Only the cells that are not floor.
    Listed,
}

/// The lines of a table. A null is left out.
pub fn pairs(table: &Value) -> Vec<String> {
    let pairs = table.as_object().unwrap().iter().filter(|(_, value)| !value.is_null());
    pairs.map(|(key, value)| format!("{key} = {}", inline(value))).collect()
}

fn inline(value: &Value) -> String {
    match value {
        Value::Object(_) => format!("{{ {} }}", pairs(value).join(", ")),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", "))
        }
        Value::String(text) if text.contains('\n') => format!("'''\n{text}'''"),
        _ => value.to_string(),
    }
}

/// The oracle's enums are named as the config's words are.
fn word(variant: impl std::fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

fn cost(cost: u64) -> Value {
    if cost == SQRT2 { json!("sqrt2") } else { json!(number(cost)) }
}

fn tile(tile: Tile) -> Value {
    match tile {
        Tile::Wall | Tile::Pit => json!(word(tile)),
        Tile::Piece(piece, side) => json!({"piece": format!("p{piece}"), "side": word(side)}),
        Tile::Open { tenths, jump, may_end } => {
            let (portal, end) = (jump.map(|_| true), (!may_end).then_some(false));
            json!({"cost": tenths as f64 / 10.0, "portal": portal, "jump": jump.map(cost), "end": end})
        }
    }
}

impl World {
    /// A config without queries. The pieces are `p0`, `p1`... and their moves `m0`, `m1`...
    pub fn config(&self, storage: Storage) -> String {
        let wrap = [(1, "rows"), (2, "cols")].into_iter().filter(|&(axis, _)| self.wrap[axis]);
        let wrap: Vec<_> = wrap.map(|(_, name)| name).collect();
        let (lattice, stagger) = self.lattice.words();
        let mut board = json!({"origin": 0, "lattice": lattice, "stagger": stagger, "wrap": wrap});
        let (mut legend, mut map) = (Vec::new(), String::new());
        let mut symbol = |of: Tile| match of {
            Tile::FLOOR => '.',
            Tile::Wall => '#',
            _ => {
                if !legend.contains(&of) {
                    legend.push(of);
                }
                (b'a' + legend.iter().position(|&known| known == of).unwrap() as u8).into()
            }
        };
        if storage == Storage::Listed {
            board["size"] = self.size.map_or(json!("unbounded"), |size| self.json(size));
            for (&cell, &of) in &self.tiles {
                let cells = &mut board["place"][format!("'{}'", symbol(of))];
                *cells = cells
                    .as_array()
                    .into_iter()
                    .flatten()
                    .cloned()
                    .chain([self.json(cell)])
                    .collect();
            }
        } else {
            let [_, rows, cols] = self.size.unwrap();
            for cell @ [layer, row, col] in self.cells() {
                map.extend((layer > 0 && row == 0 && col == 0).then_some('\n'));
                map.push(symbol(self.tile(cell)));
                map.extend((col + 1 == cols).then_some('\n'));
            }
            board["map"] = json!(map);
            if storage == Storage::WalledIn {
                let side = if self.lattice == Lattice::Cubic { 1_000_000 } else { 1_000_000_000 };
                (board["size"], board["fill"]) =
                    (self.json([side, side + rows, side]), json!("wall"));
            }
        }
        let mut entry = |&(key, of): &(TerrainKey, Tile)| match key {
            TerrainKey::Symbol(key) => (format!("'{}'", symbol(key)), tile(of)),
            TerrainKey::Word(word) => (word.into(), tile(of)),
        };
        let terrains =
            self.pieces.iter().map(|piece| piece.body.terrain.iter().map(&mut entry).collect());
        let terrains: Vec<Map<_, _>> = terrains.collect();
        for (symbol, of) in ('a'..).zip(legend) {
            board["legend"][symbol.to_string()] = tile(of);
        }
        let mut config = format!("[board]\n{}\n", pairs(&board).join("\n"));
        for (index, piece) in self.pieces.iter().enumerate() {
            let named = |(i, movement)| with(&self.movement(movement), "name", format!("m{i}"));
            let piece = json!({
                "cut_corners": (self.lattice == Lattice::Square).then(|| word(piece.corners)),
                "size": piece.body.size,
                "terrain": Some(&terrains[index]).filter(|terrain| !terrain.is_empty()),
                "moves": piece.moves.iter().enumerate().map(named).collect::<Value>(),
            });
            config += &format!("[pieces.p{index}]\n{}\n", pairs(&piece).join("\n"));
        }
        config
    }

    fn movement(&self, movement: &Movement) -> Value {
        let mut table = match &movement.rule {
            Rule::Leap { via } => json!({"rule": "leap", "via": self.list(via)}),
            Rule::Slide { range } => json!({"rule": "slide", "range": range}),
            Rule::Hop { any } => json!({"rule": "hop", "land": if *any { "any" } else { "next" }}),
            Rule::Line(Line::Ride(steps), range) => {
                json!({"rule": "ride", "steps": self.list(steps), "range": range})
            }
            Rule::Line(Line::Bounce(bounces), range) => {
                json!({"rule": "slide", "bounces": bounces.map_or(json!("any"), |count| json!(count)), "range": range})
            }
            Rule::Line(Line::Hop { degrees, any }, range) => {
                json!({"rule": "hop", "angle": degrees, "land": if *any { "any" } else { "next" }, "range": range})
            }
            Rule::Glide => json!({"rule": "glide"}),
            Rule::Bent { legs, angles, ends_anywhere } => {
                let leg = |Leg { by, range, symmetry }: &Leg| json!({"rule": "slide", "by": self.json(*by), "range": range, "symmetry": word(symmetry)});
                let (legs, ends) =
                    (legs.iter().map(leg), if *ends_anywhere { "any" } else { "last" });
                json!({"rule": "bent", "legs": legs.collect::<Value>(), "angle": angles, "ends": ends})
            }
        };
        if table["rule"] != "bent" && table["rule"] != "ride" {
            table["by"] = self.json(movement.by);
        }
        table["symmetry"] = json!(word(movement.symmetry));
        table["mode"] = json!(word(movement.mode));
        with(&table, "cost", cost(movement.cost))
    }

    pub fn query(&self, question: &str, ask: &Ask) -> Value {
        let cells = |cells: &[_]| (!cells.is_empty()).then(|| self.list(cells));
        let exempt = ask.exempt.map(|exempt| {
            let ends = ["start", "goal"].into_iter().zip(exempt);
            ends.filter_map(|(end, is_exempt)| is_exempt.then_some(end)).collect::<Value>()
        });
        json!({
            "ask": question,
            "piece": (!ask.unnamed).then(|| format!("p{}", ask.piece)),
            "side": ask.side.map(word),
            "from": cells(&ask.from),
            "to": cells(&ask.to),
            "avoid": ask.avoid.then_some("attacks"),
            "halt": ask.halt.then_some("attacks"), "attackers": ask.attackers.map(word),
            "exempt": exempt,
            "near": ask.near,
            "closest": ask.closest.then_some(true),
            "within": ask.within.map(number),
        })
    }

    /// A query for `attacks` or `safe`.
    pub fn threat_query(&self, question: &str, by: Option<crate::oracle::Side>) -> Value {
        json!({"ask": question, "attackers": by.map(word)})
    }
}
