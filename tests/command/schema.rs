//! The schema, held against every config here by a real validator.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::Folder;

fn each_config(path: &Path, visit: &mut impl FnMut(&Path, Value)) {
    for path in fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            each_config(&path, visit);
        } else if path.extension().is_some_and(|extension| extension == "toml") {
            visit(&path, toml::from_str(&fs::read_to_string(&path).unwrap()).unwrap());
        }
    }
}

#[test]
fn every_config_is_valid_and_a_misspelt_one_is_not() {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:wazir", Folder::new().run("schema").json()).unwrap();
    let schema = compiler.compile("urn:wazir", &mut schemas).unwrap();
    let mut count = 0;
    for folder in ["configs", "docs", "problems", "src", "tests/compat"] {
        each_config(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &mut |path, config| {
            schemas.validate(&config, schema).unwrap_or_else(|error| panic!("{path:?}: {error:#}"));
            count += 1;
        });
    }
    assert!(count > 50);
    let leap = |key: &str| json!({"pieces": {"it": {"rule": "leap", key: [1, 2]}}});
    assert!(schemas.validate(&leap("by"), schema).is_ok());
    assert!(schemas.validate(&leap("bye"), schema).is_err());
}

#[test]
fn the_schema_and_the_parser_take_a_word_in_any_letter_case() {
    let (mut schemas, mut compiler, folder) =
        (boon::Schemas::new(), boon::Compiler::new(), Folder::new());
    compiler.add_resource("urn:wazir", folder.run("schema").json()).unwrap();
    let schema = compiler.compile("urn:wazir", &mut schemas).unwrap();
    let config = r#"
        input = { cases = "Once", read = "h" }
        output = { text = "{{ names | join }}", read = "route:moves", accept = "ANY" }
        [board]
        map = "sGn"
        lattice = "Square"
        format = "Text"
        wrap = "Rows"
        legend = { n = { piece = "knight", side = "BLACK" }, s = { mark = "Start" } }
        [pieces.it]
        cut_corners = "Never"
        names = { Right = "R" }
        moves = ["W", { rule = "Hop", by = [0, 1], land = "Any", symmetry = "None", mode = "Move" }]
        [query]
        ask = "Path"
        piece = "it"
        fields = ["Cost"]
        strategy = "AStar"
        avoid = "Attacks"
        attackers = "Black"
        exempt = ["Goal"]
        ties = "First"
        combine = "Sum"
    "#;
    for (config, status) in [
        (config.into(), 0),
        (config.replace("Path", "Paths"), 2),
        (config.replace("Never", "aNever"), 2),
    ] {
        let verdict = schemas
            .validate(&toml::from_str(&config).unwrap(), schema)
            .map_err(|error| format!("{error:#}"));
        assert_eq!(verdict.is_ok(), status == 0, "{verdict:?}");
        folder.with("a.toml", config).run("check a.toml").ends(status, &[]);
    }
}
