//! What formulas are worth, as the manual says.

use super::sites::{COUNT, solve};
use crate::support::{rounds, run};

const UNTIL: usize = COUNT - 1;

/// The problem's goal is [3, 4], and its map is `S.aA`, `.#b7`, `B.9G`. It has read `xs` = [5, -3],
/// `ps` = [[1, 1], [3, 4]], and a dose of 6 on [2, 1].
const TRUTHS: &str = "
1 + 2 * 3 == 7 and (1 + 2) * 3 == 9 and 7 - 2 - 1 == 4 and -2 * -3 == 6 and 1_000 == 1000
-7 // 2 == -4 and -7 % 2 == 1 and 7 // -2 == -4 and 7 % -2 == -1
xs[1] // 2 == -2 and xs[1] % here.row == 0 and (fuel - 7) // here.col == -2
1 < 2 < 3 and not 1 < 3 < 2 and 3 >= 3 > 2 != 5 and not not 5
true + true == 2 and (1 < 2) * 4 == 4 and False == 0
(0 or 5) == 5 and (2 or 5) == 2 and (2 and 5) == 5 and (here.value or 8) == 8
(fuel or none) is none and (here.row and none) is none and (none or here.symbol) == 'G'
(1 if fuel else 2) == 2 and (1 if fuel) is none and (none if 0 else 3) == 3
-xs[0] | abs == 5 and xs | min == -3 and xs | max == 5 and xs | length == n and xs[-1] == -3
[fuel, 4, here.row] | max == 4 and [[1, 2], [3, 4, 5]][fuel + 1][2] == 5 and ([1] + [2]) == [1, 2]
5 in xs and 4 not in xs and here in ps and here in [[9, 9], [3, 4]] and fuel in (7, 6, 5, 4, 3, 0)
here == [3, 4] and here == ps[1] and here != ps[fuel] and here[0] == 3 and at(3, 4) == here
here.row == 3 and here.col == 4 and here.rank == 1 and here.file == 4 and at(1, 1).rank == 3
here + up == [2, 4] and here - [1, 1] == at(2, 3) and left + here == [3, 3] and here - box == [0, 3]
up == [-1, 0] and -up == down and 2 * right + up == [-1, 2] and (up + left).col == -1
here.symbol == 'G' and (here + up).symbol == '7' and (here + down).symbol == '' and box.symbol == 'B'
here.open and not at(2, 2).open and not (here + right).open and at(0, 0).value is none
(here + up).value == 7 and at(2, 3).value == 1 and at(2, 1).value == 6 and here.value is none
here.symbol | lower == 'g' and 'ab' | upper == 'AB' and 'abc' | length == 3 and 'abc'[fuel - 1] == 'c'
here.symbol in 'BG' and 'b' < 'c' and 'ab' < 'b' and here.symbol >= 'G' and '10' < '9'
map[1][fuel + 2] == 'b' and map[here.row - 1] == 'B.9G' and map | length == 3 and dose[0] == [2, 1, 6]
cells('a-b') == [[1, 3], [2, 3]] and cells('S', '9')[1] == [3, 3] and cells('0-6') | length == 0
keys + 'a' + 'b' == 'ab' and (keys + 'ab').full and not (keys - 'a').full and (keys + 'A') == keys
keys - keys == [] and 'a' in keys + ['a'] and (keys + 'ab') | length == 2 and keys + 'ab' != ['a', 'A']
(seen + cells('A-B')).full and box in seen + box and here not in seen + here and not seen - seen
far[here] == 3 and far[[1, 1]] == 0 and far[at(2, 2)] is none and far[here + down] is none
far.max == 3 and far.grid[0][fuel + 1] == 1 and way.cost == 3 and way.cells[-1] == here
way.status == 'found' and none == none and here.value != 0 and facing != [7, 7]
n is even
xs | sum == 2
";

#[test]
fn the_manual_s_values_hold() {
    for truth in TRUTHS.trim().lines() {
        assert_eq!(solve(UNTIL, truth).unwrap_or_else(|error| panic!("{error}")), "2", "{truth}");
        assert_eq!(
            solve(UNTIL, &format!("here.row > 0 and not ({truth})")).unwrap_or("none".into()),
            "none",
            "{truth}"
        );
    }
}

#[test]
fn what_is_not_worked_out_cannot_fail() {
    for formula in [
        "fuel == 0 or 1 // fuel",
        "not (fuel and 1 // fuel)",
        "1 if here.value is none else here.value + 1",
        "n < 5 or xs[5]",
        "[1 // fuel, 1][fuel + 1]",
    ] {
        assert_eq!(solve(UNTIL, formula).unwrap(), "2", "{formula}");
    }
}

#[test]
fn ranks_and_files_are_the_mover_s() {
    let config = "board.size = [3, 4]\npieces.it = { moves = 'K', when = 'there.rank == 3 and there.file <= 2' }\n\
        query = { ask = 'moves', piece = 'it', from = [2, 2], side = 'white' }";
    let cells =
        |config: &str| run(&wazir::Registry::standard(), config).unwrap()[0]["cells"].to_string();
    assert_eq!(cells(config), "[[1,1],[1,2]]");
    assert_eq!(cells(&config.replace("white", "black")), "[[3,3]]");
}

#[test]
fn no_run_of_words_panics() {
    let words: Vec<&str> = include_str!("../../fuzz/formula.dict")
        .lines()
        .map(|line| line.trim_matches('"'))
        .collect();
    let words = [&words[..], &["(", ")", "[", "]", ",", "+", "-", "*", "0", "1", "<"]].concat();
    let truths: Vec<&str> = TRUTHS.split(['\n']).flat_map(|line| line.split(" and ")).collect();
    for mut random in rounds(1500) {
        let mut parts: Vec<&str> =
            random.pick(&truths).split_inclusive([' ', '.', '[', '(']).collect();
        for _ in 0..random.between(0, 2).min(parts.len() as i64) {
            let at = random.between(0, parts.len() as i64 - 1) as usize;
            parts[at] = random.pick(&words);
        }
        let formula = parts.concat();
        if let Err(error) = solve(random.between(0, COUNT as i64 - 1) as usize, &formula) {
            assert!(error.to_string().contains(".toml:"), "{formula} has no place: {error}");
        }
    }
}
