//! A dict written as TOML, so that a mistake in it is shown on a line as any other is.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyList, PyMapping, PyString, PyTuple};
use toml_edit::{DocumentMut, InlineTable, Item, Value};

/// Deeper than any config. A dict that holds itself ends here.
const MOST_DEPTH: usize = 64;

/// The text of a config. A key whose value is `None` is left out.
#[pyfunction]
pub(crate) fn toml_text(config: &Bound<PyMapping>) -> PyResult<String> {
    let mut document = DocumentMut::new();
    for (key, value) in table(config, "config", 0)? {
        // Sections put each key on a line of its own.
        let item = match Item::Value(value).into_table() {
            Ok(table) => Item::Table(table),
            Err(item) => item.into_array_of_tables().map_or_else(|item| item, Item::ArrayOfTables),
        };
        document.insert(&key, item);
    }
    Ok(document.to_string())
}

/// One value, as TOML writes it. `place` says whose it is, for an error.
#[pyfunction]
pub(crate) fn toml_value(any: &Bound<PyAny>, place: &str) -> PyResult<String> {
    value(any, place, 0).map(|value| value.to_string())
}

fn table(mapping: &Bound<PyMapping>, place: &str, depth: usize) -> PyResult<InlineTable> {
    let mut table = InlineTable::new();
    for item in mapping.items()? {
        let (key, inner): (Bound<PyAny>, Bound<PyAny>) = item.extract()?;
        let key = key.str()?.to_string();
        if !inner.is_none() {
            table.insert(&key, value(&inner, &format!("{place}[{key:?}]"), depth + 1)?);
        }
    }
    Ok(table)
}

/// `place` is the way to it from the top, for an error.
fn value(any: &Bound<PyAny>, place: &str, depth: usize) -> PyResult<Value> {
    if depth > MOST_DEPTH {
        return Err(PyValueError::new_err("this config holds itself, or is nested too deeply"));
    }
    Ok(if let Ok(truth) = any.cast::<PyBool>() {
        truth.is_true().into()
    } else if any.is_instance_of::<PyInt>() {
        let too_long = |_| PyValueError::new_err(format!("{place} does not fit 64 bits"));
        any.extract::<i64>().map_err(too_long)?.into()
    } else if let Ok(number) = any.cast::<PyFloat>() {
        number.value().into()
    } else if let Ok(text) = any.cast::<PyString>() {
        text.to_str()?.into()
    } else if let Ok(mapping) = any.cast::<PyMapping>() {
        table(mapping, place, depth)?.into()
    } else if any.is_instance_of::<PyList>() || any.is_instance_of::<PyTuple>() {
        any.try_iter()?.map(|item| value(&item?, place, depth + 1)).collect::<PyResult<_>>()?
    } else if let Some(plain) = any.getattr_opt("tolist")?.or(any.getattr_opt("__fspath__")?) {
        // An array or a number of numpy's, or a path.
        value(&plain.call0()?, place, depth + 1)?
    } else {
        let class = any.get_type().name()?;
        let help =
            if class == "Piece" { ": put its moves under `pieces`, and use that name" } else { "" };
        return Err(PyTypeError::new_err(format!(
            "{place} holds a {class}, but a config has only numbers, text, lists and dicts{help}"
        )));
    })
}
