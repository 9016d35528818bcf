//! A Python function as the estimate of a search.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFrozenSet, PyTuple};
use serde_json::{Map, Value};

use crate::call::raise;

/// It is given the parts of a state as a dict.
pub(crate) fn estimate(function: Py<PyAny>) -> impl Fn(&Value) -> wazir::Result<f64> + Send + Sync {
    move |state| {
        let call = |py: Python| function.call1(py, (plain(py, state, true)?,))?.extract(py);
        Python::attach(call).map_err(raise)
    }
}

/// A cell is a tuple. A list is a variable's set where it `is_outer`, and otherwise the cells of some pieces.
fn plain<'py>(py: Python<'py>, value: &Value, is_outer: bool) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Null => Ok(py.None().into_bound(py)),
        Value::Bool(truth) => truth.into_bound_py_any(py),
        Value::Number(number) => number.as_i64().into_bound_py_any(py),
        Value::String(text) => text.into_bound_py_any(py),
        Value::Object(parts) => dict(py, parts, is_outer),
        Value::Array(items) => {
            let made =
                items.iter().map(|item| plain(py, item, false)).collect::<PyResult<Vec<_>>>()?;
            if items.first().is_some_and(Value::is_number) {
                PyTuple::new(py, made)?.into_bound_py_any(py)
            } else if is_outer {
                PyFrozenSet::new(py, made)?.into_bound_py_any(py)
            } else {
                made.into_bound_py_any(py)
            }
        }
    }
}

fn dict<'py>(
    py: Python<'py>,
    parts: &Map<String, Value>,
    is_outer: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let dict = PyDict::new(py);
    for (name, part) in parts {
        dict.set_item(name, plain(py, part, is_outer && !part.is_object())?)?;
    }
    Ok(dict.into_any())
}
