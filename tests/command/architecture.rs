//! Imports run one way: each module uses only those that src/lib.rs lists above it.

use std::fs;
use std::path::Path;

fn code_in(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| code_in(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path.with_extension("rs")).unwrap_or_default(),
    }
}

#[test]
fn imports_run_one_way_and_only_the_command_prints() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = fs::read_to_string(src.join("lib.rs")).unwrap();
    let modules: Vec<&str> = root
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
        .collect();
    assert!(modules.len() > 15);
    for (index, module) in modules.iter().enumerate() {
        let code = code_in(&src.join(module));
        assert!(!code.is_empty(), "{module}");
        for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
            for path in line.split("crate::").skip(1) {
                let used = path.split(|c: char| !c.is_alphanumeric()).next().unwrap();
                assert!(
                    modules[..=index].contains(&used),
                    "{module} imports from below it: {line}"
                );
            }
            let prints = ["println!", "print!", "stdout()", "stderr()"]
                .iter()
                .any(|call| line.contains(call));
            assert!(*module == "cli" || !prints, "{module} prints: {line}");
        }
    }
}
