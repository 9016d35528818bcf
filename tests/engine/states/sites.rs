//! A problem with every kind of name, and the places in it where a formula can stand. The fuzzer
//! shares this file.

pub const COUNT: usize = 11;

const INPUT: &str = "2 5 -3  1 1  3 4\nS.aA\n.#b7\nB.9G\n1  2 1 6\n";

/// Solves the problem with `formula` at one of the sites.
pub fn solve(site: usize, formula: &str) -> wazir::Result<String> {
    let formula = serde_json::Value::from(formula).to_string();
    let at = |index: usize, usual: &str| if index == site { formula.clone() } else { usual.into() };
    let problem = format!(
        r#"
input.read = "n xs*n ps:cell*n map:chars m dose:value*m"
output = {{ text = "{{{{ last.cost }}}}", else = "none" }}

[state]
fuel = {{ min = -1, max = 3, start = {} }}
box = {{ cell = "B" }}
keys = {{ symbols = "a-b" }}
seen = {{ cells = "A-B" }}

[board]
size = [3, 4]
legend = {{ a-b = "floor", A-B = "floor", 0-9 = "floor" }}

[pieces.it]
moves = ["W", {{ rule = "slide", by = {}, range = 2 }}, {{ rule = "stay" }}]
when = {}
cost = {}
before = {}
set = {{ fuel = {}, box = {}, keys = {}, seen = {} }}

[[query]]
name = "far"
ask = "distances"
piece = "king"

[[query]]
name = "way"
ask = "path"
piece = "king"

[[query]]
name = "last"
ask = "path"
piece = "it"
to = {}
until = {}
limit = 200
"#,
        at(0, "0"),
        at(1, "[1, 1]"),
        at(2, "true"),
        at(3, "1"),
        at(4, "99"),
        at(5, "'fuel'"),
        at(6, "'box'"),
        at(7, "'keys + there.symbol'"),
        at(8, "'seen + there'"),
        at(9, "'G'"),
        at(10, "true"),
    );
    let folder = std::env::temp_dir().join(format!("wazir-formula-{}", std::process::id()));
    let path = folder.with_extension(format!("{:?}.toml", std::thread::current().id()));
    std::fs::write(&path, problem)?;
    let mut output = Vec::new();
    let solved =
        wazir::Registry::standard().solve(&path.to_string_lossy(), INPUT.as_bytes(), &mut output);
    std::fs::remove_file(&path)?;
    solved.map(|_| String::from_utf8_lossy(&output).trim().into())
}
