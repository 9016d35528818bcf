//! Small random configs. All the queries of one are of one kind, so a strategy fits all or none.

use crate::base::Dice;

const LEGEND: &str = "legend = { _ = 'pit', 3.cost = 3, h.cost = 0.5, 0.cost = 0, o.portal = true, n = 'wazir', \
    k.set.key = 1, d.when = 'key', t.after = 4 }";
/// The symbols that a board's cells are drawn from.
const GROUNDS: [&str; 12] = [
    ".",
    ".......#",
    "....#",
    "....#",
    "..#",
    "....#_",
    "....33#",
    "...3h0#",
    "......#o",
    "..........#n",
    "......#kd",
    ".....#t",
];
const SQUARE_PIECES: [&str; 8] =
    ["'octile'", "'octile'", "'king'", "'knight'", "'queen'", "'WgR'", "'fWrWF'", "'[W?B]W'"];
const PIECES: [&str; 4] = [
    "'wazir'",
    "'wazir'",
    "'rook'",
    "[{ moves = 'wazir', cost = 2 }, { moves = 'rook', cost = 3 }]",
];
/// It ends a runaway search at the same point on every machine.
const LIMIT: u64 = 200_000;

pub(super) fn random_config(dice: &mut Dice) -> String {
    let lattice = dice.pick(&["square", "square", "square", "square", "square", "hex", "cubic"]);
    let widest = dice.pick(&[3, 7, 7, 18]);
    let [rows, cols] = [(); 2].map(|()| 2 + dice.below(widest) as usize);
    let layers = if lattice == "cubic" { 2 } else { 1 };
    let ground = dice.pick(&GROUNDS).as_bytes();
    let mut cells: Vec<u8> = (0..layers * rows * cols).map(|_| dice.pick(ground)).collect();

    let pieces =
        if lattice == "square" && dice.below(3) > 0 { &SQUARE_PIECES[..] } else { &PIECES };
    let (piece, is_flood, most_ends) =
        (dice.pick(pieces), dice.below(5) == 0, dice.pick(&[1, 1, 1, 3]));
    let fears = ["avoid = 'attacks', ", "halt = 'attacks', "];
    let fear = if ground.contains(&b'n') { dice.pick(&fears) } else { "" };
    let mut ends = |dice: &mut Dice| {
        let end = |_| {
            let at = dice.below(cells.len() as u64) as usize;
            cells[at] = b'.';
            [at / cols / rows + 1, at / cols % rows + 1, at % cols + 1][usize::from(layers == 1)..]
                .to_vec()
        };
        (0..most_ends).map(end).collect::<Vec<_>>()
    };
    let query = |_| {
        let aim = if is_flood {
            format!("ask = 'distances', within = {}", dice.pick(&[2, 5, 999]))
        } else {
            let (to, fields) = (ends(dice), dice.pick(&["'cost'", "'cells'"]));
            format!("ask = 'path', to = {to:?}, fields = {fields}")
        };
        format!("  {{ piece = 'it', from = {:?}, {aim}, {fear}limit = {LIMIT} }},\n", ends(dice))
    };
    let queries: String = (0..4).map(query).collect();

    let layer = |layer: &[u8]| {
        layer.chunks(cols).map(String::from_utf8_lossy).collect::<Vec<_>>().join("\\n")
    };
    let map = cells.chunks(rows * cols).map(layer).collect::<Vec<_>>().join("\\n\\n");
    let wrap = dice.pick(&["", "", "", "", ", wrap = 'cols'"]);
    // A tile with hooks makes every search one with conditions, even if no cell has it.
    let has_hooks = ground.iter().any(|symbol| b"kt".contains(symbol));
    let (legend, state) = match LEGEND.split_once(", k.") {
        Some((plain, _)) if !has_hooks => (format!("{plain} }}"), ""),
        _ => (LEGEND.into(), "state.key.max = 1\n"),
    };
    format!(
        "board = {{ lattice = '{lattice}'{wrap}, map = \"{map}\", {legend} }}\n{state}pieces.it = {piece}\nquery = [\n{queries}]"
    )
}
