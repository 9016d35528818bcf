//! Bundles problems/ and configs/pieces/ into the crate, so that a new folder or library there
//! needs no other change.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=problems");
    println!("cargo::rerun-if-changed=configs/pieces");
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let mut code = String::from("pub(crate) static PROBLEMS: &[Bundled] = &[\n");
    for folder in
        entries(&root.join("problems")).filter(|folder| folder.join("problem.toml").is_file())
    {
        let (name, config) = (file_name(&folder), folder.join("problem.toml"));
        writeln!(code, "Bundled {{ name: {name:?}, config: include_str!({config:?}), cases: &[")?;
        for file in entries(&folder.join("cases")).filter(|file| file.is_file()) {
            writeln!(code, "({:?}, include_bytes!({file:?})),", file_name(&file))?;
        }
        code.push_str("] },\n");
    }
    code.push_str("];\npub(crate) static LIBRARIES: &[(&str, &str)] = &[\n");
    for file in entries(&root.join("configs/pieces"))
        .filter(|file| file.extension().is_some_and(|extension| extension == "toml"))
    {
        writeln!(code, "(\"pieces/{}\", include_str!({file:?})),", file_name(&file))?;
    }
    code.push_str("];\n");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("bundle.rs"), code)?)
}

/// What a folder holds, in order of name.
fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths.into_iter()
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
