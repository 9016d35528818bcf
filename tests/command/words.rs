//! The type `word` in `read`: reading, checking, drawing and shrinking.

use crate::Folder;

const WALK: &str = r#"
[input]
cases = "count"
read = "n; steps:word"
bounds = { cases = [1, 5], n = [1, 40], steps = "n" }
symbols = { LR = "any", "x-z" = [0, 2] }

[board]
size = [1, 41]

[query]
ask = "path"
piece = "wazir"
from = [1, 1]
to = [1, "1 + [1 for step in steps if step == 'R'] | sum"]

[output]
text = "{{ steps[0] }} {{ cost }}"
"#;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.with("p.toml", WALK);
    folder
}

#[test]
fn each_case_has_its_own_word() {
    let output =
        folder().with("1.in", "3\n2\nRR\n2\nLR\n3\nxLL\n").run("solve p.toml 1.in").answered();
    assert_eq!(output, "R 2\nL 1\nx 0\n");
}

#[test]
fn a_word_is_held_to_its_length_and_its_letters() {
    for (word, fault) in [
        ("RRR", "the length of `steps` is 3, but must be 4"),
        ("RRrR", "`r` is not among the `symbols`"),
        ("xyzR", "the number of `x-z` is 3"),
    ] {
        let ran = folder().with("1.in", format!("1\n4\n{word}\n")).run("validate p.toml 1.in");
        let said = ran.out + &ran.err;
        assert!(ran.status == Some(1) && said.contains(fault) && said.contains("line 3"), "{said}");
    }
    folder()
        .with("1.in", "1\n1\nr\n")
        .run("solve p.toml 1.in")
        .ends(2, &["not among the `symbols`"]);
}

#[test]
fn drawn_words_are_valid() {
    let folder = folder();
    let spelt_out =
        WALK.replace("symbols = {", "require = \"[step in 'LR' for step in steps] | all\"\n# {");
    for problem in [WALK, &spelt_out] {
        for seed in 0..8 {
            let input =
                folder.with("p.toml", problem).run(&format!("gen p.toml --seed {seed}")).answered();
            folder.with("1.in", input).run("validate p.toml 1.in").answered();
        }
    }
}

#[test]
fn a_word_that_shows_a_bug_is_shrunk() {
    let folder = folder();
    folder
        .with("wrong.toml", WALK.replace("{{ cost }}", "{{ cost + (1 if 'RL' in steps else 0) }}"));
    let mut stress = folder.command("stress p.toml --save small.in --");
    crate::Ran::of(stress.args([env!("CARGO_BIN_EXE_wazir"), "solve", "wrong.toml"])).ends(1, &[]);
    assert_eq!(std::fs::read_to_string(folder.0.path().join("small.in")).unwrap(), "1\n2\nRL\n");
}
