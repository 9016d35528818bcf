//! Puts values into the page's own files.

/// Replaces each `{{name}}` in one pass, so that a value is never taken for a template.
pub(super) fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut parts = template.split("{{");
    let mut page = parts.next().unwrap_or_default().to_owned();
    for (name, rest) in parts.filter_map(|part| part.split_once("}}")) {
        page.extend(values.iter().filter(|(key, _)| *key == name).map(|&(_, value)| value));
        page.push_str(rest);
    }
    page
}

/// Files that are modules to the type checker, as one script.
pub(super) fn joined_scripts(modules: &[&str]) -> String {
    let lines = modules.iter().flat_map(|module| module.lines());
    Vec::from_iter(lines.filter(|line| !line.starts_with("import "))).join("\n")
}
